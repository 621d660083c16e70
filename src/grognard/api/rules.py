"""Looking rules up."""

from collections.abc import Iterable

from grognard.library.catalogue import all_rules
from grognard.library.rulesets import configured, parse_settings, presets, read_ruleset
from grognard.results.rules import Explanation, RuleList, explained


def list_rules() -> RuleList:
    """Every rule, with its default options, and every preset."""
    rules = tuple(explained(configured(rule, {})) for rule in all_rules().values())
    return RuleList(rules, {name: read_ruleset(name).names for name in presets()})


def explain_rules(rules: str, *, settings: Iterable[str] = ()) -> tuple[Explanation, ...]:
    """A rule, or each rule of a preset or ruleset, in plain words with its current options."""
    ruleset = read_ruleset(rules).with_options(parse_settings(settings))
    names = [
        name
        for name, rule in all_rules().items()
        if name in ruleset.names or name in ruleset.options or (rule.base and not ruleset.names)
    ]
    return tuple(explained(configured(all_rules()[name], ruleset.options.get(name, {}))) for name in names)
