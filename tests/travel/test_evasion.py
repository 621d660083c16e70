import json
from math import prod

import pytest
from icepool import d10

from grognard.travel.evasion import chance_of, evasion_odds, evasion_target


def test_six_chased_by_twenty_in_woods_need_fourteen_which_is_79_per_cent(run):
    _, out, _ = run("evade", "--party", 6, "--pursuers", 20, "--terrain", "woods", "--json")
    assert (json.loads(out)["target"], json.loads(out)["chance"]) == (14, 0.79)


def test_the_chance_is_that_of_2d10():
    for target in range(25):
        assert chance_of(target) == pytest.approx(float((2 @ d10).probability("<=", target)))


@pytest.mark.parametrize(("party", "target"), [(1, 13), (4, 13), (5, 11), (12, 11), (13, 9), (24, 9), (25, 7)])
def test_the_ladder_starts_by_the_size_of_the_party(party, target):
    assert evasion_target(party, party, 1) == target


def test_more_pursuers_are_a_step_up_and_fewer_a_step_down():
    assert [evasion_target(4, 5, 1), evasion_target(25, 24, 1), evasion_target(6, 7, 1)] == [15, 5, 13]
    assert [evasion_target(6, pursuers, 1, size_classes=True) for pursuers in (4, 7, 13)] == [9, 11, 13]


def test_splitting_up_may_help_everyone_or_only_each():
    assert evasion_odds(6, 20, "woods").splits[0].everyone == pytest.approx(0.9 * 0.9)
    assert evasion_odds(6, 20, "woods").splitting_helps
    assert not evasion_odds(4, 20).splitting_helps
    assert "does not help" in str(evasion_odds(1, 1))


def partitions(members, largest):
    if not members:
        yield ()
    for size in range(1, min(members, largest) + 1):
        yield from ((size, *rest) for rest in partitions(members - size, size))


@pytest.mark.parametrize(("party", "pursuers"), [(6, 3), (13, 12), (17, 30), (26, 9)])
def test_no_division_is_better_than_the_one_advised(party, pursuers):
    best = max(
        prod(chance_of(evasion_target(size, pursuers, 1)) for size in groups) for groups in partitions(party, party - 1)
    )
    assert evasion_odds(party, pursuers).splits[0].everyone == pytest.approx(best)


def test_split_pursuers_must_each_be_evaded():
    assert evasion_odds(6, 11, pursuing_groups=2).chance == pytest.approx(0.55 * 0.36)


@pytest.mark.parametrize("more", [("--party", 0), ("--party", 1_001), ("--party", 3, "--pursuing-groups", 3)])
def test_impossible_numbers_are_refused(run, more):
    code, _, err = run("evade", "--pursuers", 2, *more)
    assert (code, "from 1 to" in err) == (2, True)
