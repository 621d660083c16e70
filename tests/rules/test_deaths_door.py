import pytest
from arena import fates, opening, replay, scenario, story

RULES = ["deaths-door"]
RED_FIRST = [6, 1]
ALL_MISS = [*RED_FIRST, 1, 1]
RED = {"damage": "1d20", "hp": 1}


def party(tactic="in-time", fallen=1):
    return [{"name": "Ann", "hp": 1, "count": fallen}, {"name": "Bo", "tactics": {"bind_wounds": tactic}}]


def test_a_fighter_at_0_hp_loses_1_a_round_and_dies_at_minus_10():
    played = opening(scenario(RED, party("afterwards"), rules=RULES), [*RED_FIRST, 10, 1, 1, *ALL_MISS * 9])
    assert "Ann is dying" in story(played, round=1)
    assert "Ann dies" in story(played, round=10)
    assert fates(played)["Ann"] == (-10, "dead")


@pytest.mark.parametrize(("damage", "fate"), [(10, (-9, "out")), (11, (-10, "dead"))])
def test_the_winners_bind_their_fallen_unless_the_blow_reached_minus_10(damage, fate):
    played = replay(scenario(RED, party("afterwards"), rules=RULES), [*RED_FIRST, 10, damage, 10, 1])
    assert fates(played)["Ann"] == fate


@pytest.mark.parametrize(("losers", "fate"), [("die", "dead"), ("are-spared", "out")])
def test_the_losers_have_nobody_to_bind_them(losers, fate):
    fight = scenario({}, {"hp": 1}, rules=RULES, options={"deaths-door": {"losers": losers}})
    assert fates(replay(fight, [*RED_FIRST, 10, 1]))["Blue"][1] == fate


def test_an_ally_spends_its_action_to_stop_the_loss():
    dice = [*RED_FIRST, 10, 3, *ALL_MISS * 2, *RED_FIRST, 1, 10, 1]
    played = replay(scenario(RED, party("at-once"), rules=RULES), dice)
    assert story(played, round=1).endswith("Bo binds Ann's wounds.")
    assert fates(played)["Ann"] == (-2, "out")


def test_by_default_an_ally_fights_on_until_two_rounds_are_left():
    played = opening(scenario(RED, party(), rules=RULES), [*RED_FIRST, 10, 7, 1, *ALL_MISS, *RED_FIRST, 1])
    assert "Bo binds Ann's wounds" in story(played, round=3)
    assert fates(played)["Ann"][0] == -8


def test_one_action_binds_one_ally_and_the_most_urgent_first():
    fight = scenario(RED | {"count": 2}, party("at-once", fallen=2), rules=RULES)
    played = opening(fight, [*RED_FIRST, 10, 1, 10, 10, *ALL_MISS])
    assert [(line.round, line.target) for line in played.lines if " binds " in line.text] == [
        (1, "Ann 2"),
        (2, "Ann 1"),
    ]


def test_no_action_is_lost_on_an_ally_who_has_died_meanwhile():
    played = opening(scenario(RED, party(), rules=RULES), [1, 6, 1, 1, 10, 10, 1, 6, 1])
    assert "Ann dies" in story(played, round=1)
    assert story(played, round=2).count("Bo attacks") == 1


def test_one_who_falls_in_a_simultaneous_segment_strikes_back_and_does_not_bind_itself():
    fight = scenario(RED, {"hp": 1}, rules=[*RULES, "speed-factor"])
    assert replay(fight, [4, 4, 10, 10, 10, 1]).winner is None
