import pytest
from arena import attack, opening, scenario, story
from pytest import approx

from grognard import GrognardError

RED_FIRST, BLUE_FIRST = [6, 1], [1, 6]
FAIL, SAVE = 1, 20
DRAGON = {"hp": 21, "breath": {}}
WALL = {"hp": 200, "attacks": [], "saves": {"breath": 16}}


def test_breath_needs_no_house_rule_and_a_save_halves_it():
    assert attack(DRAGON, WALL).damage == approx({21: 0.75, 10: 0.25})


def test_a_wounded_dragon_breathes_for_what_it_has_left():
    played = opening(scenario(DRAGON, {"hp": 50}), [*BLUE_FIRST, 15, 6, FAIL])
    assert "Blue takes 15" in story(played, 1)


def test_it_reaches_every_foe_even_after_one_saves_and_no_ally():
    played = opening(scenario([DRAGON, {"name": "Kobold"}], WALL | {"count": 3}), [*RED_FIRST, SAVE, FAIL, SAVE])
    assert all(line in story(played, 1) for line in ("Blue 1 takes 10", "Blue 2 takes 21", "Blue 3 takes 10"))
    assert "Kobold takes" not in story(played)


@pytest.mark.parametrize(("breath", "options", "uses"), [({}, {}, 3), ({"uses": 1}, {}, 1), ({}, {"uses": 2}, 2)])
def test_it_is_used_three_times_a_day(breath, options, uses):
    played = opening(scenario(DRAGON | {"breath": breath}, WALL, options={"breath": options}), [])
    assert story(played).count("breathes") == uses


@pytest.mark.parametrize(("saves", "reached"), [([FAIL, FAIL], 2), ([SAVE], 1)])
def test_a_lesser_beast_has_dice_and_a_splash_value(saves, reached):
    hound = {"breath": {"damage": "1d6", "splash": 2}}
    dice = [die for save in saves for die in (save, 4)]
    played = opening(scenario(hound, WALL | {"count": 3}), [*RED_FIRST, *dice])
    assert story(played, 1).count("against breath") == reached


@pytest.mark.parametrize(("tactic", "breathes"), [("at-its-best", False), ("at-once", True), ("never", False)])
def test_a_dragon_near_death_does_better_with_its_teeth(tactic, breathes):
    dragon = DRAGON | {"hp": 2, "damage": "3d8", "tactics": {"breathe": tactic}}
    assert ("breathes" in story(opening(scenario(dragon, WALL), []))) == breathes


def test_with_range_bands_it_closes_to_within_its_range():
    played = opening(scenario(DRAGON | {"movement": 2}, WALL, rules=["range-bands"], range="long"), [])
    assert "breathes" not in story(played, 1)
    assert "breathes" in story(played, 2)


def test_an_unknown_shape_is_refused():
    with pytest.raises(GrognardError, match="shape"):
        attack({"breath": {"shape": "cube"}})
