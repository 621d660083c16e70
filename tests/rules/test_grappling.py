import re

import pytest
from arena import fates, opening, replay, scenario, story
from conformance import check_conformance

from grognard import GrognardError, load_scenario, play_fight

RED_FIRST = [6, 1]
HIT, STILL_HELD = 10, 5
RULES = ["range-bands", "grappling"]
THIEF = {"name": "Thief", "weapon": {"name": "dagger", "damage": "1d4", "close": True}}


def brawl(red=THIEF, blue=None, **more):
    return scenario(red, blue, rules=RULES, **{"range": "melee"} | more)


def test_a_hit_starts_a_grapple_in_which_a_dagger_needs_no_roll_and_a_sword_is_useless():
    played = replay(brawl(), [*RED_FIRST, HIT, STILL_HELD, *RED_FIRST, 4, STILL_HELD, *RED_FIRST, 4])
    assert fates(played) == {"Thief": (8, "fighting"), "Blue": (0, "dead")}
    assert "Blue attacks" not in story(played)


def test_nobody_grapples_in_order_to_use_a_weapon_that_can_only_be_shot():
    gunman = {"weapon": {"name": "pistol", "damage": "1d6", "close": True, "range": "short"}}
    assert "(grapple)" not in story(opening(brawl(gunman), RED_FIRST))


def test_a_miss_starts_nothing():
    assert "Blue attacks" in story(opening(brawl(), [*RED_FIRST, 9]), 1)


def test_a_successful_hindered_move_breaks_it():
    played = opening(brawl(), [*RED_FIRST, HIT, 4, 1, 6])
    assert "Blue breaks free" in story(played, 1)
    assert "Blue attacks" in story(played, 2)


def test_the_grapple_ends_when_one_of_them_falls():
    played = opening(brawl(blue=[{"hp": 1}, {"name": "Guard", "attacks": []}]), [*RED_FIRST, HIT, STILL_HELD])
    assert "Thief attacks Guard (grapple)" in story(played, 3)


@pytest.mark.parametrize(("natural", "victim"), [(5, ["Thief"]), (6, []), (10, ["Blue"])])
def test_a_blow_from_outside_hits_the_wrong_one_on_5_or_less(natural, victim):
    played = opening(brawl([THIEF, {"name": "Friend"}]), [*RED_FIRST, HIT, natural, 2])
    assert re.findall(r"(\w+) takes", story(played, 1))[:1] == victim


@pytest.mark.parametrize(("lot", "victim"), [(1, "Blue"), (2, "Thief")])
def test_a_missile_finds_either_grappler(lot, victim):
    archer = {"name": "Archer", "weapon": {"range": "medium"}}
    played = opening(brawl([THIEF, archer], range="short"), [*RED_FIRST, HIT, lot, HIT, 3])
    assert f"{victim} takes 3" in story(played, 1)


@pytest.mark.parametrize(
    "foe",
    [{"weapon": {"close": True}}, {"weapon": {"natural": True}}, {"size": "huge"}],
    ids=["dagger", "claws", "ogre"],
)
def test_by_default_nobody_grapples_a_foe_that_would_gain_by_it(foe):
    assert "Thief attacks Blue (dagger)" in story(opening(brawl(blue=foe), RED_FIRST), 1)


def test_a_fighter_may_pin_a_foe_for_its_allies():
    wrestler = {"name": "Wrestler", "tactics": {"grapple": "to-pin"}}
    played = opening(brawl([wrestler, {"attacks": []}]), [*RED_FIRST, HIT, STILL_HELD, *RED_FIRST])
    assert "Wrestler holds Blue fast" in story(played, 2)
    assert "grapple" not in story(opening(brawl(wrestler), []))


def test_grappling_needs_range_bands():
    with pytest.raises(GrognardError, match="Add 'range-bands'"):
        play_fight(scenario(rules=["grappling"]))


def test_a_brawl_with_simultaneous_turns_plays_solves_and_samples_alike():
    fight = brawl([THIEF | {"hp": 3}, {"hp": 3}], {"hp": 6}, options={"classic": {"ties": "simultaneous"}})
    check_conformance(load_scenario(fight), must_fire=["grappling"], plays=100)
