"""A ruleset as a handout for the players."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grognard.engine import Profile, Rule
from grognard.errors import GrognardError
from grognard.library.bestiary import creature_name
from grognard.library.catalogue import all_rules
from grognard.library.fighters import read_fighter
from grognard.library.files import read_toml, within
from grognard.library.rulesets import Ruleset, configured, parse_settings, read_ruleset
from grognard.library.scenario import Scenario, examples, load_scenario
from grognard.library.words import read_side, split_sides
from grognard.report.markdown import Heading, Paragraph, Part, brewed, plain
from grognard.report.options import option_parts, titled
from grognard.report.stat_blocks import stat_block
from grognard.results.rules import explained

TITLE_LETTERS = 100


def handout(
    rules: str | Sequence[str] | Ruleset,
    *,
    settings: Iterable[str] = (),
    stat_blocks: Iterable[str | Scenario] = (),
    title: str | None = None,
    homebrewery: bool = False,
) -> str:
    """The rules with their actual options and tables, in markdown.

    Each of `stat_blocks` is a scenario, a party file, or words such as "fighter:2, 6 orc".
    """
    if title is not None and not 1 <= len(title.strip()) <= TITLE_LETTERS:
        raise GrognardError(f"A title may have from 1 to {TITLE_LETTERS} characters.")
    options = parse_settings([settings] if isinstance(settings, str) else settings)
    ruleset = (rules if isinstance(rules, Ruleset) else read_ruleset(rules)).with_options(options)
    sources = [stat_blocks] if isinstance(stat_blocks, str) else stat_blocks
    profiles = [profile for source in sources for profile in _profiles(source)]
    shown = _rules_shown(ruleset, profiles)
    if idle := options.keys() - {rule.name for rule in shown}:
        raise GrognardError(f"An option is set for '{min(idle)}', but that rule is not on. Add it to the rules.")

    parts: list[Part] = []
    if ruleset.names:
        parts.append(Paragraph("These house rules change the classic game. What they do not mention is as usual."))
    if any(ruleset.options.get(rule.name) for rule in shown):
        parts.append(
            Paragraph("Each rule is told in its usual form. Where the numbers under it differ, they are right.")
        )
    parts += [part for rule in shown for part in _rule_parts(rule)]
    if profiles:
        note = (
            "AC and soak are as these rules make them. Damage is the weapon's own. Ascending numbers are in brackets."
        )
        parts += [Heading(2, "Stat blocks"), Paragraph(note), *(stat_block(one, ruleset) for one in profiles)]
    usual = (
        "House rules" if len(ruleset.label) > TITLE_LETTERS // 2 else f"House rules: {ruleset.label.replace('+', ', ')}"
    )
    return (brewed if homebrewery else plain)(title or usual, parts)


def _rules_shown(ruleset: Ruleset, profiles: Sequence[Profile]) -> list[Rule]:
    """The base rule is shown only if it is alone or has been changed."""
    if len(ruleset.names) > 1:
        ruleset.rulebook(profiles)  # refuses rules that cannot be played together
    return [
        configured(rule, ruleset.options.get(name, {}))
        for name, rule in all_rules().items()
        if name in ruleset.names
        or (rule.base and not ruleset.names)
        or (name in ruleset.options and (rule.base or _comes_by_nature(rule)))
        or any(map(rule.applies, profiles))
    ]


def _comes_by_nature(rule: type[Rule]) -> bool:
    return any("applies" in vars(owner) for owner in rule.__mro__ if owner is not Rule)


def _rule_parts(rule: Rule) -> Iterator[Part]:
    told = explained(rule)
    yield Heading(2, titled(rule.name))
    if told.credit:
        yield Paragraph(told.credit, aside=True)
    # How to write a ruleset file is nothing to a player.
    yield from (Paragraph(text) for text in (told.summary, *told.paragraphs, *told.ours) if "ruleset file" not in text)
    yield from option_parts(rule)


def _profiles(source: str | Scenario) -> Sequence[Profile]:
    if isinstance(source, Scenario):
        return source.profiles
    with within("stat blocks"):
        if os.path.isfile(source):  # noqa: PTH113 (never raises)
            with within(source):
                whole_fight = "side" in map(str.lower, read_toml(Path(source)))
        else:
            # "ogre" is an example and a creature, and a stat block is more likely to be wanted for the creature.
            whole_fight = len(split_sides(source)) > 1 or (source in examples() and not creature_name(source))
        return load_scenario(source).profiles if whole_fight else list(map(read_fighter, read_side(source)))
