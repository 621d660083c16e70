"""Starting, resuming and playing a fight."""

from collections.abc import Sequence

from grognard.dice import DiceSource
from grognard.engine import Status
from grognard.errors import GrognardError
from grognard.table import limits
from grognard.table.asking import Waiting, read_answers
from grognard.table.attempt import Attempt
from grognard.table.draft import Draft
from grognard.table.model import PARTY, Answer, Campaign, Fight, Group, Member, Move, Pending, Told, member_id
from grognard.table.muster import check_opposed, profile_of
from grognard.table.secrecy import gives_away
from grognard.table.sitting import Sitting


def fight_of(draft: Draft, own: str) -> Fight:
    """The fight of the encounter in play."""
    if (fight := draft.encounter(own).fight) is None:
        raise GrognardError("This fight has not begun.")
    if draft.campaign.current != own:
        raise GrognardError("This fight is paused. Resume it first.")
    return fight


def idle_fight(draft: Draft, own: str) -> Fight:
    """The same, between two turns."""
    if (fight := fight_of(draft, own)).pending:
        raise GrognardError("A turn is waiting for a roll or a decision. Answer it or undo it first.")
    return fight


def start(draft: Draft, own: str, dice: DiceSource) -> None:
    """Any other fight in play is paused."""
    campaign, encounter = draft.campaign, draft.encounter(own)
    if encounter.fight:
        raise GrognardError("This fight has begun already. Resume it, or make a copy to fight it again.")
    fight = Fight(
        rules=campaign.rules.model_copy(deep=True),
        sides=[campaign.party_name, *encounter.sides],
        groups=[],
        members=[],
        range=encounter.range,
        surprised=encounter.surprised,
    )
    enlist(fight, campaign, [*campaign.party, *encounter.groups])
    check_opposed(fight.groups)
    encounter.fight, campaign.current, draft.label = fight, own, f"Start {encounter.name}"
    for group in {group.side: group for group in fight.groups if group.side in (fight.surprised or ())}.values():
        about = [member.id for member in fight.members if member.group == group.id][:1]
        tell(draft, own, Told(text=f"Surprised: {fight.sides[group.side]}.", about=about))
    play_on(draft, own, Move(kind="settle"), [], dice)


def enlist(fight: Fight, campaign: Campaign, groups: Sequence[Group]) -> None:
    """Add the groups' members, each under a name of its own. Characters who are dead or down stay behind."""
    taken, kinds = {member.name for member in fight.members}, [profile_of(group).name for group in groups]
    kinds += [profile_of(group).name for group in fight.groups]
    for group in groups:
        profile, number, joined = profile_of(group), 0, []
        for place in range(profile.count):
            name = profile.name if profile.count == kinds.count(profile.name) == 1 else ""
            while not name or name in taken:
                name = f"{profile.name} {(number := number + 1)}"
            taken.add(name)
            wounds, ours = campaign.wounds.get(own := member_id(group, place)), group.side == PARTY
            if wounds is None or wounds.fit:
                member = Member(id=own, group=group.id, name=name, hidden=group.hidden, asks=ours)
                member.real_dice = campaign.rolls_real_dice(group.side)
                member.full = wounds.full if wounds else 0
                joined.append(member)
        fight.groups += [group.model_copy(deep=True)] if joined else []
        fight.members += joined
    if len(fight.members) > limits.FIGHTERS:
        raise GrognardError(f"A fight at the table may have at most {limits.FIGHTERS} fighters.")


def resume(draft: Draft, own: str, dice: DiceSource) -> None:
    """The fight is as it was left, except that the party has the wounds that it has now."""
    campaign, encounter = draft.campaign, draft.encounter(own)
    campaign.current, draft.label = own, f"Resume {encounter.name}"
    if (fight := fight_of(draft, own)).state is None:
        return
    sitting = Sitting(fight)
    before = [sitting.hp(fighter) for fighter in range(sitting.battle.size)]
    sitting.wear(campaign.wounds)
    for fighter, member in enumerate(sitting.members):
        if (now := sitting.hp(fighter)) != before[fighter]:
            tell(draft, own, Told(text=f"{member.name} returns with {now} hp.", round=sitting.round))
    sitting.save()
    if not fight.pending:
        play_on(draft, own, Move(kind="settle"), [], dice)


def make_move(draft: Draft, own: str, move: Move, dice: DiceSource) -> None:
    fight = idle_fight(draft, own)
    sitting = Sitting(fight)
    if sitting.acting is None:
        raise GrognardError("This fight is over.")
    if move.actor:
        sitting.let_go_first(sitting.number(move.actor))
    if move.target:
        target = sitting.number(move.target)
        allied = sitting.muster.sides[target] == sitting.muster.sides[sitting.acting]
        if allied or sitting.status(target) != Status.FIGHTING:
            raise GrognardError(f"{sitting.members[target].name} is not a foe who is still fighting.")
    if move.kind == "monsters" and sitting.with_party(sitting.acting):
        raise GrognardError("It is not the monsters' turn.")
    draft.label = "The monsters' turn" if move.kind == "monsters" else f"{sitting.members[sitting.acting].name}'s turn"
    play_on(draft, own, move, [], dice)


def answer(draft: Draft, own: str, typed: str | None, dice: DiceSource, *, rest: bool = False) -> None:
    """Answer the prompt. With None the app rolls that die, and with `rest` every other in this move as well."""
    if (pending := fight_of(draft, own).pending) is None:
        raise GrognardError("Nothing is waiting for an answer.")
    prompt, move = pending.prompt, pending.move
    if typed is None and prompt.faces:
        typed = " ".join(str(dice.throw(prompt.die, prompt.faces, "", "")) for _ in range(prompt.to_come))
    given = read_answers(prompt, typed or "")
    draft.label = f"{prompt.die or prompt.text} {'showing ' * bool(prompt.die)}{typed}"
    play_on(draft, own, move.model_copy(update={"dice": "rest"}) if rest else move, [*pending.answers, *given], dice)


def play_on(draft: Draft, own: str, move: Move, answers: Sequence[Answer], dice: DiceSource) -> None:
    """Play the move a turn at a time, until it is done or has to wait."""
    fight = fight_of(draft, own)
    fight.pending = None
    if move.kind != "settle":
        fight.round_end = []
    while True:
        attempt = Attempt(fight, move, answers, dice)
        sitting = attempt.sitting
        try:
            attempt.play(draft.campaign.wounds)
        except Waiting as waiting:
            fight.pending = Pending(move=move, answers=attempt.asker.answers, prompt=waiting.prompt, told=sitting.told)
            return
        keep(draft, own, sitting)
        if attempt.ended_a_round:
            fight.round_end = attempt.round_end
            for spent in [one for one in fight.reminders if one.spent(sitting.round - 1)]:
                fight.reminders.remove(spent)
                tell(draft, own, Told(text="", aside=f"{spent.text} has run out.", round=sitting.round))
            return
        if move.kind != "monsters" or sitting.acting is None or sitting.with_party(sitting.acting):
            return
        answers = []


def keep(draft: Draft, own: str, sitting: Sitting) -> None:
    """Save the fight, its narration and the party's wounds."""
    sitting.save()
    for line in sitting.told:
        tell(draft, own, line)
    campaign = draft.campaign
    party = {group.id for group in campaign.party}
    for fighter, member in enumerate(sitting.members):
        if member.group in party and not member.removed:
            now = sitting.wounds(fighter)
            if before := campaign.wounds.get(member.id):
                now.counters = before.counters | now.counters
            campaign.wounds[member.id] = now


def tell(draft: Draft, own: str, line: Told) -> None:
    """What happened out of the players' sight stays secret even when the monster is revealed."""
    draft.tell(own, line.model_copy(update={"secret": gives_away(fight_of(draft, own), line)}))
