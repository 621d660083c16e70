import icepool
import pytest
from arena import attack, opening, scenario, story
from pytest import approx

RULES = ["armour-dice", "echo"]
RED_FIRST = [6, 1]
GREAT_SWORD = {"weapon": {"two_handed": True}}


def echoing(sides, soak):
    smaller = {12: 10, 10: 8, 8: 6, 6: 4}.get(sides)
    return icepool.d(sides).map(
        lambda roll: max(roll - soak, 0) + (echoing(smaller, soak) if smaller and roll == sides else 0)
    )


def after_an_attack_roll(damage, hit):
    chances = {total: hit * float(damage.probability(total)) for total in damage}
    return chances | {0: chances.get(0, 0) + 1 - hit}


def test_a_two_handed_sword_against_light_armour_does_at_most_12():
    assert max(attack(GREAT_SWORD, {"armour": "light"}, rules=RULES).damage) == 6 + 4 + 2


def test_of_a_pair_only_the_kept_die_echoes():
    fight = scenario(GREAT_SWORD, {"armour": "light", "hp": 50}, rules=RULES)
    assert "Blue takes 9." in story(opening(fight, [*RED_FIRST, 15, 8, 8, 5, 1]), round=1)
    fight = scenario({"weapon": {"size": "small"}}, {"armour": "light"}, rules=RULES)
    assert "echo" not in story(opening(fight, [*RED_FIRST, 15, 8, 7, 1]), round=1)


def test_each_added_die_meets_the_soak_on_its_own():
    odds = attack({}, {"armour": "heavy"}, rules=RULES)
    assert odds.damage == approx(after_an_attack_roll(echoing(12, 6), 0.4))


def test_a_d4_ends_it():
    assert max(attack({"damage": "1d4"}, rules=["echo"]).damage) == 4
    assert max(attack({"damage": "1d20"}, rules=["echo"]).damage) == 20 + 12 + 10 + 8 + 6 + 4


def test_every_die_of_a_handful_echoes():
    odds = attack({"damage": "10d6"}, rules=["echo"])
    assert odds.damage == approx(after_an_attack_roll(10 @ echoing(6, 0), 0.55))


@pytest.mark.parametrize(("armour", "soak"), [("light", 2), ("medium", 4), ("heavy", 6)])
def test_a_handful_of_echoes_meet_the_soak_one_by_one(armour, soak):
    def damage(*rolls):
        return max(sum(rolls) - soak, 0) + rolls.count(8) @ echoing(6, soak)

    odds = attack({"damage": "3d8"}, {"armour": armour}, rules=["echo", "damage-reduction"])
    assert odds.damage == approx(after_an_attack_roll(icepool.map(damage, *[icepool.d8] * 3), 0.55))


def test_echoes_pass_a_soak_of_12_only_together():
    assert max(attack({}, {"hide": 12}, rules=RULES).damage) == 0
    together = attack({}, {"hide": 12}, rules=RULES, options={"echo": {"meets_soak": "together"}})
    assert max(together.damage) == 10 + 8 + 6 + 4
