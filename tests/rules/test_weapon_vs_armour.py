import pytest
from arena import attack
from pytest import approx

RULES = ["weapon-vs-armour"]
TELLTALE = {"weapon": {"vs_armour": list(range(2, 11))}, "thac0": 20}
"""Its adjustment against each type is that type's number."""


def adjustment(red, blue, **more):
    return 20 * (attack(red, blue, rules=RULES, **more).hit - attack(red, blue).hit)


def test_a_long_sword_has_no_adjustment_against_type_5():
    assert adjustment({"weapon": "long sword"}, {"armour": "medium"}) == approx(0)
    assert adjustment({"weapon": "long sword"}, {}) == approx(2)


@pytest.mark.parametrize(("armour", "armour_type"), [("none", 10), ("light", 8), ("medium", 5), ("heavy", 3)])
@pytest.mark.parametrize("shield", [False, True])
def test_the_types_are_10_8_5_and_3_less_1_with_a_shield(armour, armour_type, shield):
    blue = {"armour": armour, "shield": shield, "ac": 2}
    assert adjustment(TELLTALE, blue) == approx(armour_type - shield)


def test_magic_and_dexterity_do_not_change_the_type():
    assert adjustment(TELLTALE, {"armour": "light", "armour_magic": 2, "dexterity": 2}) == approx(8)


@pytest.mark.parametrize(("counts", "armour_type"), [(True, 3), (False, 10)])
def test_a_hide_has_a_type_unless_an_option_says_not(counts, armour_type):
    options = {"weapon-vs-armour": {"hide_counts": counts}}
    assert adjustment(TELLTALE, {"hide": "heavy"}, options=options) == approx(armour_type)
