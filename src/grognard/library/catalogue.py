"""Every rule that can be switched on, with the tactics and traits that they declare."""

import pkgutil
from functools import cache
from importlib import import_module
from inspect import isclass
from types import ModuleType
from typing import Any

import grognard.rules
from grognard.engine import Rule, Tactic, Trait
from grognard.engine.rule import declared


def rules_in(module: ModuleType) -> list[type[Rule]]:
    """The rules that a module itself defines."""
    classes = [value for value in vars(module).values() if isclass(value) and value.__module__ == module.__name__]
    return [rule for rule in classes if issubclass(rule, Rule)]


@cache
def all_rules() -> dict[str, type[Rule]]:
    """By name, the base rule first."""
    modules = pkgutil.iter_modules(grognard.rules.__path__, "grognard.rules.")
    found = [rule for module in modules for rule in rules_in(import_module(module.name))]
    return {rule.name: rule for rule in sorted(found, key=lambda rule: (not rule.base, rule.name))}


def all_tactics() -> dict[str, Tactic]:
    return {tactic.name: tactic for rule in all_rules().values() for tactic in declared(rule, Tactic)}


def all_traits() -> dict[str, Trait[Any]]:
    return {trait.name: trait for rule in all_rules().values() for trait in declared(rule, Trait)}
