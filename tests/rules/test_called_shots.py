import pytest
from arena import attack
from pytest import approx

from grognard import GrognardError

RULES = ["called-shots", "damage-reduction"]


def test_a_called_shot_is_4_harder_and_ignores_all_soak():
    odds = attack({}, {"armour": "heavy"}, rules=RULES)
    assert odds.damage == approx({0: 0.65} | dict.fromkeys(range(1, 7), 0.35 / 6))


@pytest.mark.parametrize(
    ("tactic", "armour", "hit"),
    [
        ("when-it-pays", "light", 0.55),  # 11 * 55/12 beats 7 * 6.5
        ("when-it-pays", "medium", 0.35),  # 11 * 36/12 does not
        ("always", "light", 0.35),
        ("always", "none", 0.55),
        ("never", "heavy", 0.55),
    ],
)
def test_the_tactic_decides_when_to_call_a_shot(tactic, armour, hit):
    red = {"damage": "1d12", "tactics": {"call_shot": tactic}}
    assert attack(red, {"armour": armour}, rules=RULES).hit == approx(hit)


def test_called_shots_need_a_rule_that_soaks():
    with pytest.raises(GrognardError, match=r"'called-shots' needs soak.*'damage-reduction'"):
        attack(rules=["called-shots"])
