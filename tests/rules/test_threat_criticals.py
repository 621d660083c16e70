import pytest
from arena import attack
from pytest import approx

RULES = ["threat-criticals"]


@pytest.mark.parametrize(
    ("weapon", "threats", "multiplier"),
    [("long sword", 2, 2), ("scimitar", 3, 2), ("spear", 1, 3), ("pick", 1, 4), ({}, 1, 2)],
)
def test_a_threat_multiplies_the_damage_with_its_bonuses(weapon, threats, multiplier):
    odds = attack({"weapon": weapon, "damage": "4", "strength": 1}, rules=RULES)
    assert odds.damage == approx({0: 0.4, 5: (12 - threats) / 20, 5 * multiplier: threats / 20})


def test_a_roll_in_the_threat_range_must_still_hit():
    odds = attack({"weapon": {"damage": "4", "threat": 18}}, {"ac": 0}, rules=RULES)
    assert odds.damage == approx({0: 0.9, 8: 0.1})


def test_an_option_widens_every_threat_range():
    odds = attack({"damage": "4"}, rules=RULES, options={"threat-criticals": {"widen": 2}})
    assert odds.damage[8] == approx(3 / 20)
