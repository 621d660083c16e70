import pytest
from arena import attack, opening, scenario, story
from pytest import approx

RULES = ["attack-matrix"]


def needs(red, ac):
    told = story(opening(scenario(red, {"ac": ac}, rules=RULES), [6, 1, 1]), round=1)
    return int(told.split("needing ")[1].split()[0])


def test_a_level_6_fighter_needs_11_against_ac_5():
    assert needs({"character_class": "fighter", "hd": 6}, 5) == 11


def test_20_repeats_six_times():
    row = [needs({"character_class": "fighter"}, ac) for ac in range(2, -8, -1)]
    assert row == [18, 19, 20, 20, 20, 20, 20, 20, 21, 22]


def test_a_bonus_reaches_the_repeated_twenties():
    assert attack({"thac0": 20, "strength": 2}, {"ac": -5}, rules=RULES).hit == approx(3 / 20)


@pytest.mark.parametrize(
    ("calling", "level", "needed"),
    [
        ("fighter", 0, 11),
        ("fighter", 17, -6),
        ("dwarf", 3, 8),
        ("cleric", 3, 10),
        ("cleric", 19, -1),
        ("thief", 9, 6),
        ("magic-user", 5, 11),
        ("magic-user", 16, 3),
    ],
)
def test_each_class_has_its_own_rows(calling, level, needed):
    assert needs({"character_class": calling, "hd": level}, 10) == needed


@pytest.mark.parametrize(("thac0", "row"), [(19, 19), (17, 16), (25, 21), (1, 4)])
def test_a_fighter_with_no_class_uses_the_row_nearest_its_thac0(thac0, row):
    assert needs({"thac0": thac0}, 5) == row - 5


def test_a_referee_may_bring_other_rows():
    options = {"attack-matrix": {"fighter": [[1, 20], [2, 19], [3, 18]]}}
    assert attack({"character_class": "fighter", "hd": 2}, rules=RULES, options=options).hit == approx(0.55)
