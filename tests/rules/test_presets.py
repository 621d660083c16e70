import pytest
from arena import scenario
from pytest import approx

from grognard import explain_rules, fight_odds

FIRST_EDITION = {"attack-matrix", "weapon-vs-armour", "speed-factor", "surprise", "deaths-door"}
WEAPON_TYPES = {"slashing", "piercing", "bludgeoning"}
PRESETS = {
    "sword-and-sorcery": {"splendid-shields", "splintered-shields", "individual-initiative"},
    "soak": {"damage-reduction", "called-shots", "threat-criticals"},
    "weapon-types": WEAPON_TYPES,
    "cyclopedia": {"armour-dice", "endurance", "aimed-hits", "echo"} | WEAPON_TYPES,
    "gygax": FIRST_EDITION,
    "midlands": FIRST_EDITION | {"weapon-length", "margin-criticals", "threat-criticals", "blood-roll"},
}
SWORD = {"weapon": "long sword", "armour": "medium", "shield": True, "strength": 1}
SPEAR = {"weapon": "spear", "armour": "light", "shield": True}
MACE = {"weapon": "mace", "armour": "heavy", "strength": 2}
DAGGER = {"weapon": "dagger", "sneak": True}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_its_authors_rules(preset):
    assert {rule.name for rule in explain_rules(preset)} == PRESETS[preset]


@pytest.mark.parametrize(("preset", "mode"), [("gygax", "tied"), ("midlands", "cyclic")])
def test_the_first_edition_presets_count_segments_in_their_own_ways(preset, mode):
    options = {(rule.name, one.name): one.value for rule in explain_rules(preset) for one in rule.options}
    assert (options["speed-factor", "mode"], options["surprise", "segments"]) == (mode, True)


@pytest.mark.parametrize("preset", PRESETS)
def test_an_even_duel_at_8_hp_is_solved_exactly_and_is_fair(preset):
    odds = fight_odds(scenario(SWORD, SWORD, rules=preset))
    assert odds.method == "exact"
    assert [side.win for side in odds.sides] == approx([(1 - odds.draw) / 2] * 2)


@pytest.mark.long
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    ("red", "blue"),
    [(SPEAR, MACE), (SPEAR, SPEAR), (DAGGER, SWORD), (SPEAR | {"hp": "2d8"}, MACE | {"hp": "1d8+4"})],
    ids=["spear-mace", "spears", "dagger-sword", "rolled-hp"],
)
def test_duels_at_about_8_hp_are_solved_exactly_whatever_the_kit(preset, red, blue):
    odds = fight_odds(scenario(red, blue, rules=preset))
    assert odds.method == "exact"
    assert odds.draw + sum(side.win for side in odds.sides) == approx(1)
