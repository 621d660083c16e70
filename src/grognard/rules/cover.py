from typing import Annotated, Literal

from grognard.engine import Blow, Deed, Harm, Profile, Rule, Stage, Tactic, Trait, Urge, Word, on


class Cover(Rule):
    """Cover is a state, and it changes what a blast does.

    In cover, a failed save against artillery, breath, a bomb or a shotgun takes the listed damage, and a
    successful one takes nothing. In the open, breath, bombs and shotguns do half on a successful save.

    Taking cover ends all movement, and acting breaks it, except to fire a gun or crossbow. A surprised fighter
    cannot take cover. Huge or armoured creatures may have it always.
    """

    name = "cover"
    credit = "Gus L., 'Dragon Breath and Artillery', 6 June 2014."
    sets = ("in_cover",)
    reads = ("weapon.scatter", "weapon.mechanical")
    ours = (
        "Taking cover is the fighter's action for the round.",
        "A shotgun or automatic fire does half damage to one who saves in the open.",
    )
    showcase = {"weapon": {"scatter": True, "mechanical": True, "range": "medium"}, "cover": "at-start"}

    cover = Trait[str](Annotated[Literal["at-start", "always"], Word], 'In cover "at-start" or "always".')
    take_cover = Tactic(
        "When to take cover",
        {
            "to-shoot": "under blasts, if it can shoot from cover or has no way to strike",
            "when-shelled": "under blasts, once it is at short range of the foe",
            "never": "never",
        },
    )

    @on(Stage.SETUP, when=cover.of)
    def start_in_cover(self, blow: Blow) -> None:
        blow.actor.in_cover = self.cover.of(blow.actor) is not None

    @on(Stage.TURN)
    def offer_cover(self, blow: Blow) -> None:
        actor = blow.actor

        def take() -> None:
            actor.in_cover = True
            blow.say(f"{actor} takes cover.")

        if not actor.in_cover and not actor.surprised:
            blow.offer("Take cover", Urge.BETTER if self.wants_cover(blow) else Urge.UNWISE, take)

    def wants_cover(self, blow: Blow) -> bool:
        actor, tactic = blow.actor, self.take_cover.of(blow.actor)
        if tactic == "never" or not any(map(blow.rules.blasts, actor.foes)):
            return False
        if tactic == "when-shelled":
            return blow.distance == 1
        weapons = actor.profile.weapons
        return not weapons or (any(weapon.mechanical for weapon in weapons) and not actor.engaged)

    @on(Stage.ACT)
    def acting_breaks_cover(self, blow: Blow) -> None:
        actor = blow.actor
        if blow.deed not in (Deed.FIRE, Deed.REST) and self.cover.of(actor) != "always" and actor.in_cover:
            actor.in_cover = False
            blow.say(f"{actor} breaks cover.")

    def blasts(self, profile: Profile) -> bool:
        return any(weapon.scatter for weapon in profile.weapons)

    @on(Stage.TARGET)
    def scatter_shot(self, blow: Blow) -> None:
        if blow.weapon.scatter:
            blow.blast, blow.save_against, blow.dice = True, "wands", blow.weapon.damage
            blow.say(f"{blow.actor} fires at {blow.target} ({blow.weapon.name}).")
            blow.go(Stage.SHELTER)

    @on(Stage.SHELTER)
    def shelter(self, blow: Blow) -> None:
        if blow.target.in_cover:
            blow.on_fail, blow.on_save = Harm.FULL, Harm.NOTHING
            blow.say(f"{blow.target} is in cover.")
