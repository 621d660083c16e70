"""The limits that no other test steps just past."""

import pytest
from arena import scenario

from grognard import GrognardError, compare, dice_odds, fight_odds, limits, load_scenario, route_odds
from grognard.dice import Dice
from grognard.engine.referee import every_way
from grognard.library.rulesets import read_ruleset
from grognard.travel.survey import read_survey

SIDE = scenario()["side"][0]
QUESTION = '[[question]]\nid = "q{}"\ntopic = "T"\nask = "?"\nkind = "one"\nchoices = ["a", "b"]\n'


@pytest.mark.parametrize(
    ("build", "most"),
    [
        (lambda n: load_scenario({"side": [SIDE] * n}), 8),
        (lambda n: load_scenario(scenario({"count": n - 1})), 1000),
        (lambda n: load_scenario(scenario([{}] * (n - 1))), 100),
        (lambda n: load_scenario(scenario({"hp": n})), 10_000),
        (lambda n: load_scenario(scenario({"damage": n})), 1000),
        (lambda n: load_scenario(scenario({"attacks": [{"damage": 1}] * n})), 20),
        (lambda n: load_scenario(scenario({"attacks": [{"damage": 1, "count": n}]})), 20),
        (lambda n: compare("duel", ["classic"] * n, fights=1), 12),
        (lambda n: fight_odds("duel", fights=1, threads=n), 256),
        (lambda n: route_odds("clear", versus=["woods"] * (n - 1)), 6),
        (lambda n: read_survey('title = "T"\n' + "".join(map(QUESTION.format, range(n)))), 30),
    ],
    ids=[
        "sides",
        "fighters",
        "kinds",
        "hp",
        "damage",
        "attacks",
        "strikes",
        "rulesets",
        "threads",
        "routes",
        "questions",
    ],
)
def test_input_at_a_limit_is_taken_and_one_more_is_refused(build, most):
    assert build(most)
    with pytest.raises(GrognardError, match=f"{most:,}|{most}"):
        build(most + 1)


def test_rulesets_extend_each_other_five_deep(tmp_path):
    for depth in range(1, 7):
        (tmp_path / f"{depth}.toml").write_text(f'extends = "{depth - 1}.toml"' if depth > 1 else 'rules = "echo"')
    assert read_ruleset("5.toml", tmp_path).names == ("echo",)
    with pytest.raises(GrognardError, match="at most 5 deep"):
        read_ruleset("6.toml", tmp_path)


def test_a_distribution_has_at_most_200_000_totals():
    assert len(dice_odds("d200*1000+d1000").distribution) == 200_000
    with pytest.raises(GrognardError, match="too many outcomes"):
        dice_odds("d201*1000+d1000")


def test_the_dice_of_one_step_fall_in_at_most_100_000_ways():
    def ways(*dice):
        return sum(1 for _ in every_way(lambda referee: [referee.roll(one, "", 0) for one in dice]))

    assert ways(Dice("d1000"), Dice("d100")) == 100_000
    with pytest.raises(GrognardError, match="100,000 ways"):
        ways(Dice("d9091"), Dice("d11"))


def test_a_fight_that_needs_too_many_tables_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 3)
    with pytest.raises(GrognardError, match="too many different situations"):
        fight_odds("skirmish", fights=10)
