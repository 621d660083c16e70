from typing import Annotated

from pydantic import BeforeValidator, Field

from grognard.engine import Blow, Profile, Rule, Stage, Status, Trait, Word, on, option
from grognard.engine.fields import Name

_ELEMENTS = ("acid", "cold", "fire", "lightning")
_Kinds = Annotated[
    tuple[Annotated[Name, Word], ...],
    BeforeValidator(lambda given: given.split(",") if isinstance(given, str) else given),
    Field(max_length=20),
]


class Immunity(Rule):
    """Some creatures are harmed only by silver, magic or fire, and some never by fire or cold.

    A blow is of every kind that fits it: "silver", "magic" (a spell, or a weapon with a plus), and its element.
    One that is of no kind in the target's `harmed_by` does nothing, and nor does an element in its `immune`.
    Immunity to "normal fire" is no help against a spell. What it `resists` does half.
    """

    name = "immunity"
    credit = "The Basic and Expert rules of 1981."
    reads = ("weapon.silver", *(f"weapon.effects.{element}" for element in _ELEMENTS))
    ours = (
        "A resisted blow does at least 1, and is not halved again after a save.",
        "Fighters do not change weapon or run when they find that they can do no harm.",
    )
    showcase = {"resists": ["silver"], "weapon": {"silver": True}}

    mighty_hd: int = option(
        5,
        "A monster with this many hit dice strikes as if with magic, as does one that only silver or magic harms.",
        ge=1,
        le=101,
    )

    harmed_by = Trait[tuple[str, ...]](_Kinds, 'The only kinds of blow that harm it, such as ["silver", "magic"].')
    resists = Trait[tuple[str, ...]](_Kinds, "The kinds of blow that do half damage to it.")

    @classmethod
    def applies(cls, profile: Profile) -> bool:
        warded = {tag.removeprefix("immune-to-").removeprefix("normal-") for tag in profile.tags} - set(profile.tags)
        conditions = {"poison", "paralysis", "petrification", "level-drain", "sleep"}
        return bool(cls.harmed_by.of(profile) or cls.resists.of(profile) or warded - conditions)

    def kinds(self, blow: Blow) -> set[str]:
        kinds = {blow.element, *(effect for effect in blow.weapon.effects if effect in _ELEMENTS)} - {""}
        if blow.weapon.silver:
            kinds.add("silver")
        if blow.magical or blow.weapon.magic > 0:
            kinds.add("magic")
        return kinds

    def is_mighty(self, blow: Blow) -> bool:
        """A cannon is no more magical for being fired by a giant."""
        attacker = blow.actor.profile
        if attacker.character_class or "person" in attacker.tags or not (blow.hit or blow.element):
            return False
        return attacker.hd >= self.mighty_hd or "magic" in (self.harmed_by.of(attacker) or ())

    @on(Stage.RESIST)
    def shrug_off(self, blow: Blow) -> None:
        target, kinds = blow.target, self.kinds(blow)
        only, resisted = set(self.harmed_by.of(target) or ()), set(self.resists.of(target) or ())
        wards = {f"immune-to-{kind}" for kind in kinds}
        if "magic" not in kinds:
            wards |= {f"immune-to-normal-{kind}" for kind in kinds}
        ways = only & (kinds | {"magic"} if self.is_mighty(blow) else kinds)
        if ward := wards & set(target.profile.tags):
            self.turn_aside(blow, f"{target} is {min(ward).replace('-', ' ')}.")
        elif only and not ways:
            self.turn_aside(blow, f"{target} is harmed only by {' or '.join(sorted(only))}.")
        elif (ways <= resisted if only else kinds & resisted) and blow.damage and not blow.saved:
            blow.damage = max(blow.damage // 2, 1)
            blow.say(f"{target} takes only half: {blow.damage}.")

    def turn_aside(self, blow: Blow, why: str) -> None:
        """A weapon's killing stroke, such as a blood roll, kills whatever it strikes. A blast's does not."""
        blow.damage, blow.strain, blow.hit = 0, 0, False
        if blow.blast or blow.doom != Status.DEAD:
            blow.doom = Status.FIGHTING
        blow.say(why)
