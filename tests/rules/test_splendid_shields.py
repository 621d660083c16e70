import pytest
from arena import attack, opening, scenario, story
from pytest import approx

from grognard import GrognardError

RULES = ["splendid-shields"]


@pytest.mark.parametrize(
    ("kit", "bonus", "penalty"),
    [
        ({"armour": "heavy", "shield": "buckler"}, 8, -9),
        ({"armour": "light", "shield": "tower"}, 8, -4),
        ({"armour": "medium", "shield": "heater"}, 6, -6),
        ({"armour": "medium", "shield": True}, 6, -6),
        ({"armour": "medium", "shield": "buckler"}, 6, -6),
        ({"armour": "medium", "shield": "off-hand"}, 5, -6),
        ({"armour": "light"}, 2, -1),
        ({"armour": "heavy"}, 8, -8),
        ({"armour": "medium", "suit": "Scale"}, 4, -4),
        ({"shield": "off-hand"}, 1, 0),
        ({"shield": "buckler"}, 2, 0),
        ({"shield": "targe"}, 3, -1),
        ({"shield": "scutum"}, 4, -1),
        ({"shield": "heater"}, 5, -1),
        ({"shield": "kite"}, 6, -2),
        ({"shield": "hoplon"}, 7, -2),
        ({"shield": "tower"}, 8, -3),
    ],
)
def test_armour_and_shield_give_the_better_bonus_and_the_harsher_penalty(kit, bonus, penalty):
    assert attack({}, kit, rules=RULES).hit == approx((11 - bonus) / 20)
    assert f"{bonus:+} AC and {penalty:+} to checks" in story(opening(scenario({}, kit, rules=RULES), []))


def test_a_monster_keeps_its_printed_ac():
    assert attack({}, {"ac": 2, "hide": "heavy"}, rules=RULES).hit == approx(4 / 20)


def test_magic_armour_still_adds_its_plus():
    assert attack({}, {"armour": "light", "shield": "kite", "armour_magic": 1}, rules=RULES).hit == approx(4 / 20)


def test_it_is_a_system_of_armour_and_is_refused_with_another():
    with pytest.raises(GrognardError, match="'armour-dice' and 'splendid-shields'"):
        attack(rules=[*RULES, "armour-dice"])
