import pytest
from arena import fighter, opening, scenario, story
from pytest import approx

from grognard import GrognardError, fight_odds

ROUND = {"rules": ["surprise"]}
SEGMENTS = ROUND | {"options": {"surprise": {"segments": True}}}
SURE = {"hp": 1, "thac0": 1}


def attackers(played, round):
    return [line.actor for line in played.lines if line.round == round and " attacks " in line.text]


@pytest.mark.parametrize(
    ("rolls", "acting"), [([2, 3], ["Blue"]), ([3, 1], ["Red"]), ([3, 6], ["Red", "Blue"]), ([1, 2], [])]
)
def test_a_side_that_rolls_1_or_2_loses_the_first_round_and_no_more(rolls, acting):
    played = opening(scenario(**ROUND), [*rolls, 6, 1, *[1] * len(acting), 6, 1, 1, 1])
    assert (attackers(played, 1), attackers(played, 2)) == (acting, ["Red", "Blue"])


def test_an_alert_side_is_never_surprised():
    # With a free blow that misses once in 20, Red wins 39 in 40 of the third of fights in which it has one.
    odds = fight_odds(scenario(SURE | {"alert": True}, SURE, **ROUND))
    assert odds.sides[0].win == approx(1 / 3 * 39 / 40 + 2 / 3 / 2)


def test_marking_a_side_surprised_needs_no_rule_and_no_roll():
    assert fight_odds(scenario(SURE, SURE | {"surprised": True})).sides[0].win == approx(39 / 40)


def test_a_side_cannot_be_both_surprised_and_alert():
    with pytest.raises(GrognardError, match="Red is marked both"):
        fight_odds(scenario([{"surprised": True}, {"alert": True}], **ROUND))


@pytest.mark.parametrize(("rolls", "acting"), [([6, 2], ["Red"] * 2), ([1, 2], ["Red"]), ([2, 2], [])])
def test_the_other_side_gets_an_action_in_each_segment_of_surprise(rolls, acting):
    played = opening(scenario(**SEGMENTS), [*rolls, *[1] * len(acting), 6, 1, 1, 1])
    assert (attackers(played, 0), attackers(played, 1)) == (acting, ["Red", "Blue"])


def test_everyone_acts_in_one_segment_before_the_next():
    played = opening(scenario({"count": 2}, **SEGMENTS), [6, 2, 1, 1, 1, 1])
    assert attackers(played, 0) == ["Red 1", "Red 2"] * 2


@pytest.mark.parametrize(("surprises_on", "roll", "segments"), [(4, 4, 4), (4, 5, 0), (6, 6, 5)])
def test_a_stealthy_creature_surprises_on_more_for_at_most_5_segments(surprises_on, roll, segments):
    played = opening(scenario({"surprises_on": surprises_on}, **SEGMENTS), [6, roll, *[1] * segments])
    assert len(attackers(played, 0)) == segments


def test_a_side_is_as_stealthy_as_its_noisiest_member():
    assert "Blue: 3, ready" in story(opening(scenario([{"surprises_on": 4}, {}], **ROUND), [6, 3]))


def test_two_surprised_sides_do_not_give_a_third_the_same_segment_twice():
    fight = scenario(**SEGMENTS)
    fight["side"].append({"name": "Green", "targeting": "first", "fighter": [fighter("Green")]})
    assert attackers(opening(fight, [2, 2, 6, 1, 1]), 0) == ["Green"] * 2


def test_a_surprised_fighter_cannot_take_cover():
    gunner = {"weapon": {"scatter": True, "range": "medium"}}
    fight = scenario({"attacks": [], "hp": 50, "surprised": True}, gunner, rules=["cover"])
    played = opening(fight, [6, 1])
    assert ("takes cover" in story(played, round=1), "takes cover" in story(played, round=2)) == (False, True)
