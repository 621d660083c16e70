"""Grognard: what a house rule does to a fight, exactly or from millions of them.

The names here, and those in `grognard.engine` for writing rules, are the public API. Each is imported on
first use, so that rolling a die does not wait for NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grognard.api.creatures import armoury as armoury
    from grognard.api.creatures import bestiary as bestiary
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
    from grognard.lab.balance import balance as balance
    from grognard.lab.balance_result import Balance as Balance
    from grognard.lab.career import career as career
    from grognard.lab.career_result import Career as Career
    from grognard.lab.route_odds import route_odds as route_odds
    from grognard.lab.route_result import RouteOdds as RouteOdds
    from grognard.lab.study import Study as Study
    from grognard.lab.study import study as study
    from grognard.lab.sweep import sweep as sweep
    from grognard.lab.sweep_result import Sweep as Sweep
    from grognard.library.catalogue import register as register
    from grognard.library.plugins import load_plugin as load_plugin
    from grognard.library.readers import Readings as Readings
    from grognard.library.readers import read_file as read_file
    from grognard.library.readers import read_text as read_text
    from grognard.library.scenario import Scenario as Scenario
    from grognard.library.scenario import load_scenario as load_scenario
    from grognard.odds.progress import Progress as Progress
    from grognard.report.handout import handout as handout
    from grognard.report.page import report_html as report_html
    from grognard.results.attack import AttackOdds as AttackOdds
    from grognard.results.creatures import Armoury as Armoury
    from grognard.results.creatures import Bestiary as Bestiary
    from grognard.results.dice import DiceOdds as DiceOdds
    from grognard.results.dice import DiceRoll as DiceRoll
    from grognard.results.fight import Fight as Fight
    from grognard.results.odds import Comparison as Comparison
    from grognard.results.odds import Odds as Odds
    from grognard.results.rules import Explanation as Explanation
    from grognard.results.rules import RuleList as RuleList
    from grognard.travel.api import play_journey as play_journey
    from grognard.travel.customs import Customs as Customs
    from grognard.travel.evasion import Evasion as Evasion
    from grognard.travel.evasion import evasion_odds as evasion_odds
    from grognard.travel.journal import Journal as Journal

_EXPORTS = {
    "api.creatures": ("armoury", "bestiary"),
    "api.dice": ("dice_odds", "roll"),
    "api.fight": ("attack_odds", "play_fight"),
    "api.odds": ("compare", "fight_odds"),
    "api.rules": ("explain_rules", "list_rules"),
    "errors": ("GrognardError", "RuleError"),
    "lab.balance": ("balance",),
    "lab.balance_result": ("Balance",),
    "lab.career": ("career",),
    "lab.career_result": ("Career",),
    "lab.route_odds": ("route_odds",),
    "lab.route_result": ("RouteOdds",),
    "lab.study": ("Study", "study"),
    "lab.sweep": ("sweep",),
    "lab.sweep_result": ("Sweep",),
    "library.catalogue": ("register",),
    "library.plugins": ("load_plugin",),
    "library.readers": ("Readings", "read_file", "read_text"),
    "library.scenario": ("Scenario", "load_scenario"),
    "odds.progress": ("Progress",),
    "report.handout": ("handout",),
    "report.page": ("report_html",),
    "results.attack": ("AttackOdds",),
    "results.creatures": ("Armoury", "Bestiary"),
    "results.dice": ("DiceOdds", "DiceRoll"),
    "results.fight": ("Fight",),
    "results.odds": ("Comparison", "Odds"),
    "results.rules": ("Explanation", "RuleList"),
    "travel.api": ("play_journey",),
    "travel.customs": ("Customs",),
    "travel.evasion": ("Evasion", "evasion_odds"),
    "travel.journal": ("Journal",),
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
