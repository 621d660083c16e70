import pytest
from arena import attack, fates, opening, replay, scenario, story
from pytest import approx

RULES = ["splintered-shields"]
RED_FIRST = [6, 1]
BEARER = {"shield": True, "hp": 4}


@pytest.mark.parametrize(
    ("tactic", "taken"), [("to-stay-up", [1, 2, 3]), ("first-wound", []), ("never", [1, 2, 3, 4, 5, 6])]
)
def test_the_tactic_decides_which_blows_the_shield_takes(tactic, taken):
    odds = attack({}, BEARER | {"tactics": {"splinter": tactic}}, rules=RULES)
    assert odds.damage == approx({0: 1 - len(taken) / 12} | dict.fromkeys(taken, 1 / 12))


def test_a_splintered_shield_neither_improves_ac_nor_splinters_again():
    played = replay(scenario({}, BEARER, rules=RULES), [*RED_FIRST, 11, 6, 1, *RED_FIRST, 10, 4])
    assert fates(played)["Blue"] == (0, "dead")


def test_only_one_who_bears_a_shield_can_splinter_it():
    assert attack({"shield": True}, {"hp": 4}, rules=RULES).slain == approx(0.55 / 2)


def test_a_shield_is_not_spent_on_a_blow_that_the_armour_stops():
    bearer = BEARER | {"armour": "heavy", "tactics": {"splinter": "first-wound"}}
    played = opening(scenario({}, bearer, rules=[*RULES, "damage-reduction"]), [*RED_FIRST, 15, 6])
    assert "splinters" not in story(played, round=1)
