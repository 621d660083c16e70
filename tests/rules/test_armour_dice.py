import pytest
from arena import attack, opening, scenario, story
from pytest import approx

from grognard import GrognardError

RULES = ["armour-dice"]
RED_FIRST = [6, 1]
MEDIUM, HEAVY = {"armour": "medium", "hp": 50}, {"armour": "heavy", "hp": 50}


def most(red, blue, **more):
    return max(attack(red, blue, rules=RULES, **more).damage)


def test_a_sword_against_medium_armour_costs_3_endurance_on_a_3():
    told = story(opening(scenario({}, MEDIUM, rules=[*RULES, "endurance"]), [*RED_FIRST, 15, 3, 1]), round=1)
    assert "Blue loses 3 Endurance. 2 left." in told
    assert "Blue takes" not in told


def test_a_sword_against_medium_armour_does_4_hp_on_an_8():
    told = story(opening(scenario({}, MEDIUM, rules=[*RULES, "endurance"]), [*RED_FIRST, 15, 8, 1]), round=1)
    assert "Blue takes 4." in told
    assert "Endurance" not in told


@pytest.mark.parametrize(
    ("armour", "die", "soak"), [("none", 8, 0), ("light", 8, 2), ("medium", 10, 4), ("heavy", 12, 6)]
)
def test_an_ogre_rolls_d8_d8_d10_and_d12(armour, die, soak):
    odds = attack({"size": "huge", "damage": "3d10"}, {"armour": armour}, rules=RULES)
    assert [odds.damage[lost] for lost in range(1, die - soak + 1)] == approx([odds.hit / die] * (die - soak))
    assert max(odds.damage) == die - soak


def test_a_halfling_rolls_d4_or_d6_at_range_and_d8_against_light_armour():
    halfling = {"size": "small"}
    assert most(halfling, {}) == 4
    assert most(halfling | {"weapon": {"range": "long"}}, {}) == 6
    assert most(halfling, {"armour": "light"}) == 8 - 2


def test_a_giant_dragons_claw_is_the_lower_of_2d10():
    odds = attack({"size": "giant", "weapon": {"size": "small"}}, rules=RULES)
    assert odds.damage == approx({0: 0.45} | {roll: 0.55 * (21 - 2 * roll) / 100 for roll in range(1, 11)})


@pytest.mark.parametrize("weapon", [{"size": "big"}, {"two_handed": True}])
def test_a_big_or_two_handed_weapon_keeps_the_higher_die(weapon):
    assert attack({"weapon": weapon}, rules=RULES).damage[6] == approx(0.55 * 11 / 36)


def test_a_dagger_sneak_attack_against_medium_armour_does_at_most_16():
    assert most({"sneak": True, "weapon": {"size": "small"}}, MEDIUM) == 16


def test_thac0_20_needs_17_against_heavy_armour_plus_3():
    assert attack({"thac0": 20}, HEAVY | {"armour_magic": 3}, rules=RULES).hit == approx(4 / 20)


def test_with_a_club_plus_1_it_needs_16_and_a_6_does_1_hp():
    fight = {"thac0": 20, "weapon": {"magic": 1}}, HEAVY | {"armour_magic": 3}
    assert attack(*fight, rules=RULES).hit == approx(5 / 20)
    assert "Blue takes 1." in story(opening(scenario(*fight, rules=RULES), [*RED_FIRST, 16, 6]), round=1)


def test_strength_is_added_only_to_a_roll_that_passes_the_soak():
    odds = attack({"strength": 2}, HEAVY, rules=RULES)
    assert odds.damage == approx({0: 0.75} | dict.fromkeys(range(3, 9), 0.5 / 12))
    assert odds.results == approx({"missed": 0.35, "stopped by armour": 0.4, "hurt": 0.25})


def test_a_roll_that_passes_the_soak_does_at_least_1():
    assert attack({"strength": -3, "thac0": 16}, HEAVY, rules=RULES).damage[1] == approx(0.4 * 4 / 12)


@pytest.mark.parametrize(("monsters", "worse_by"), [("soak-only", 4), ("like-characters", 2)])
def test_a_hide_makes_a_printed_ac_worse(monsters, worse_by):
    odds = attack({}, {"ac": 4, "hide": "medium"}, rules=RULES, options={"armour-dice": {"monsters": monsters}})
    assert odds.hit == approx((6 + worse_by) / 20)


def test_a_hide_may_soak_more_than_6_but_12_only_with_echo():
    assert most({}, {"hide": 9}) == 3
    with pytest.raises(GrognardError, match="only together with the rule 'echo'"):
        most({}, {"hide": 12})
