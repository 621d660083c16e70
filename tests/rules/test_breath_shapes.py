import re

import pytest
from arena import opening, scenario, story

RED_FIRST = [6, 1]
RULES = ["range-bands", "breath-shapes"]
NONE, ONE, ALL = [], ["Blue 1"], ["Blue 1", "Blue 2"]
STATUES = {"count": 2, "hp": 30, "attacks": [], "saves": {"breath": 1}}


def dragon(shape, **fields):
    return {"hp": 20, "breath": {"shape": shape}, **fields}


@pytest.mark.parametrize(
    ("shape", "band", "caught", "in_cover"),
    [
        ("stream", "melee", ONE, True),
        ("stream", "short", ONE, True),
        ("stream", "medium", ALL, False),
        ("cloud", "melee", ALL, False),
        ("cloud", "short", ALL, True),
        ("cloud", "medium", NONE, False),
        ("cone", "melee", ONE, False),
        ("cone", "short", ALL, False),
        ("cone", "medium", ALL, False),
        ("cone", "long", NONE, False),
    ],
)
def test_whom_a_breath_catches_depends_on_its_shape_and_their_band(shape, band, caught, in_cover):
    breather = dragon(shape, movement=0, tactics={"breathe": "at-once"})
    told = story(opening(scenario(breather, STATUES, rules=RULES, range=band), RED_FIRST), 1)
    assert re.findall(r"(Blue \d) saves", told) == caught
    assert re.findall(r"(Blue \d) takes 10", told) == ([] if in_cover else caught)


def test_each_foe_is_judged_by_its_own_band():
    foes = [{"name": "Knight", "count": 2, "hp": 30}, {"name": "Page", "movement": 0}]
    played = opening(scenario(dragon("cone"), foes, rules=RULES), [1, 6, 2, 2])
    assert re.findall(r"catches (.*)\.", story(played, 1)) == ["Knight 1 in melee", "Page at medium range"]


@pytest.mark.parametrize(("shape", "charges"), [("cloud", True), ("cone", False), ("stream", False)])
def test_a_dragon_breathes_from_where_its_shape_does_most(shape, charges):
    told = story(opening(scenario(dragon(shape), STATUES, rules=RULES), RED_FIRST), 1)
    assert ("charges" in told, "breathes" in told, "attacks" in told) == (charges, True, False)


def test_the_table_of_shapes_is_an_option():
    fight = scenario(dragon("cone"), STATUES, rules=["breath-shapes"], options={"breath-shapes": {"cone": ["All"]}})
    assert story(opening(fight, RED_FIRST), 1).count("catches") == 2
