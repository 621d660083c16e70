import pytest
from arena import opening, scenario, story
from pytest import approx

from grognard import fight_odds

RULES = ["weapon-length"]
RED_FIRST, BLUE_FIRST = [6, 1], [1, 6]
KNIFE, PIKE = ({"hp": 50, "weapon": {"length": feet}} for feet in (1, 12))


def rounds(dice, red=KNIFE, blue=PIKE):
    played = opening(scenario(red, blue, rules=RULES), dice)
    return story(played, round=1), story(played, round=2)


@pytest.mark.parametrize("initiative", [RED_FIRST, BLUE_FIRST])
def test_if_the_longer_weapon_hits_it_does_its_damage_and_the_other_stays_out(initiative):
    first, second = rounds([*initiative, 10, 3, 19, *RED_FIRST])
    assert "Red takes 3" in first
    assert "Red stays out" in first
    assert (first.count("Blue attacks"), "Blue takes" in first) == (1, False)
    assert "Red tries to close" in second


@pytest.mark.parametrize("initiative", [RED_FIRST, BLUE_FIRST])
def test_if_it_misses_and_the_shorter_hits_that_one_is_inside_with_no_damage(initiative):
    first, second = rounds([*initiative, 9, 10, *RED_FIRST, 10, 4, 10])
    assert "Red is inside" in first
    assert "takes" not in first
    assert "Blue takes 4" in second
    assert "10, -1 foe is inside = 9, needing 10" in second


def test_if_both_miss_the_shorter_must_try_again():
    first, second = rounds([*RED_FIRST, 9, 9, *RED_FIRST])
    assert "inside" not in first
    assert "Red tries to close" in second


def test_the_odds_of_a_knife_against_a_pike():
    # Any wound kills. Inside, the knife hits 11 times in 20 and the pike 10, and either may go first.
    inside = (0.55 + 0.5 * 0.55) / 2 / (1 - 0.45 * 0.5)
    closes = 0.45 * 0.55 / (1 - 0.45 * 0.45)
    odds = fight_odds(scenario(KNIFE | {"hp": 1}, PIKE | {"hp": 1}, rules=RULES))
    assert odds.sides[0].win == approx(closes * inside)


@pytest.mark.parametrize(
    ("weapon", "closes"),
    [
        ({"length": 11}, True),
        ({"length": 11.25}, False),
        ({"length": 1, "natural": True}, False),
        ({"length": 1, "range": "long"}, False),
        ({}, False),
    ],
)
def test_small_differences_natural_weapons_and_missiles_are_exempt(weapon, closes):
    assert ("tries to close" in rounds(RED_FIRST, red={"weapon": weapon})[0]) == closes


def test_a_sneak_attacker_starts_inside():
    assert "Blue takes 6" in rounds([*RED_FIRST, 10, 3], red=KNIFE | {"sneak": True})[0]


def test_the_longer_weapon_strikes_only_once_a_round_however_many_close():
    first, _ = rounds([*RED_FIRST, 10, 3, 10, 10], red=KNIFE | {"count": 2})
    assert first.count("Blue attacks") == 1
    assert "Red 1 stays out" in first
    assert "Red 2 is inside" in first


def test_the_longer_weapon_strikes_before_any_blow_of_a_routine():
    first, _ = rounds([*RED_FIRST, 9, 10, 10, 5], red={"hp": 50, "weapon": {"length": 1, "count": 2}})
    assert first.index("Blue attacks") < first.index("Red is inside") < first.index("Blue takes 5")


def test_a_formation_lets_the_foe_in_on_a_miss_but_both_neighbours_strike_too():
    line = [PIKE | {"name": name, "formation": True} for name in ("Left", "Middle", "Right", "Far")]
    fight = scenario(KNIFE, line, rules=RULES, targeting="random")
    played = opening(fight, [*RED_FIRST, 2, 9, 10, 2, 10, 3])
    blows = [line.actor for line in played.lines if line.round == 1 and " attacks " in line.text]
    assert blows == ["Middle", "Left", "Right", "Left", "Right", "Far"]
    assert "Red is inside Middle's guard" in story(played, round=1)
