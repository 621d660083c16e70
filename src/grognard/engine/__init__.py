"""The engine. These names are all that a rule needs."""

from grognard.engine.battle import Battle
from grognard.engine.blow import Blow
from grognard.engine.declarations import Counter, Flag, Note, Scope, Tactic, Trait
from grognard.engine.fields import Armour, Band, ByArmour, Damage, Record, Word, band_name, for_armour
from grognard.engine.fighter import Fighter
from grognard.engine.profile import Profile, Weapon
from grognard.engine.rule import Rule, TurnOrder, on, option, slot
from grognard.engine.stages import Deed, Harm, Reach, Role, Stage, Status, Urge

__all__ = [
    "Armour",
    "Band",
    "Battle",
    "Blow",
    "ByArmour",
    "Counter",
    "Damage",
    "Deed",
    "Fighter",
    "Flag",
    "Harm",
    "Note",
    "Profile",
    "Reach",
    "Record",
    "Role",
    "Rule",
    "Scope",
    "Stage",
    "Status",
    "Tactic",
    "Trait",
    "TurnOrder",
    "Urge",
    "Weapon",
    "Word",
    "band_name",
    "for_armour",
    "on",
    "option",
    "slot",
]
