"""Grognard: what a house rule does to a fight, exactly or from millions of them.

The names here, and those in `grognard.engine` for writing rules, are the public API. Each is imported on
first use, so that rolling a die does not wait for NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grognard.api.dice import dice_odds as dice_odds
    from grognard.api.dice import roll as roll
    from grognard.api.fight import attack_odds as attack_odds
    from grognard.api.fight import play_fight as play_fight
    from grognard.api.odds import compare as compare
    from grognard.api.odds import fight_odds as fight_odds
    from grognard.api.rules import explain_rules as explain_rules
    from grognard.api.rules import list_rules as list_rules
    from grognard.errors import GrognardError as GrognardError
    from grognard.errors import RuleError as RuleError
    from grognard.library.catalogue import register as register
    from grognard.library.plugins import load_plugin as load_plugin
    from grognard.library.scenario import Scenario as Scenario
    from grognard.library.scenario import load_scenario as load_scenario
    from grognard.odds.progress import Progress as Progress
    from grognard.results.attack import AttackOdds as AttackOdds
    from grognard.results.dice import DiceOdds as DiceOdds
    from grognard.results.dice import DiceRoll as DiceRoll
    from grognard.results.fight import Fight as Fight
    from grognard.results.odds import Comparison as Comparison
    from grognard.results.odds import Odds as Odds
    from grognard.results.rules import Explanation as Explanation
    from grognard.results.rules import RuleList as RuleList

_EXPORTS = {
    "api.dice": ("dice_odds", "roll"),
    "api.fight": ("attack_odds", "play_fight"),
    "api.odds": ("compare", "fight_odds"),
    "api.rules": ("explain_rules", "list_rules"),
    "errors": ("GrognardError", "RuleError"),
    "library.catalogue": ("register",),
    "library.plugins": ("load_plugin",),
    "library.scenario": ("Scenario", "load_scenario"),
    "odds.progress": ("Progress",),
    "results.attack": ("AttackOdds",),
    "results.dice": ("DiceOdds", "DiceRoll"),
    "results.fight": ("Fight",),
    "results.odds": ("Comparison", "Odds"),
    "results.rules": ("Explanation", "RuleList"),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'grognard' has no attribute '{name}'")
        return getattr(import_module(f"grognard.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
