import pytest
from arena import attack, fates, opening, replay, scenario, story

RULES = ["piercing"]
RED_FIRST = [6, 1]
TOP_ROLL, BOTH_MISS = [*RED_FIRST, 15, 6, 1], [*RED_FIRST, 1, 1]
STOUT = {"hp": 50}


def spear(tactic="never", **weapon):
    return {"weapon": {"damage": "1d6", "type": "piercing", **weapon}, "tactics": {"push_in": tactic}}


def test_a_critical_does_12_against_heavy_armour():
    rules = [*RULES, "armour-dice"]
    damage = attack(spear(), {"armour": "heavy"}, rules=rules).damage
    assert (max(damage), damage[12]) == pytest.approx((12, 1 / 20))


def test_a_top_roll_costs_1_hp_a_round_from_the_next_round_on():
    played = replay(scenario(spear(), rules=RULES), [*TOP_ROLL, *BOTH_MISS * 2])
    assert (played.rounds, fates(played)["Blue"]) == (3, (0, "dead"))
    assert "Blue dies (bleeding)" in story(played)


def test_a_lesser_roll_does_not_bleed():
    played = opening(scenario(spear(), rules=RULES), [*RED_FIRST, 15, 5, 1, *BOTH_MISS])
    assert "bleed" not in story(played, round=1) + story(played, round=2)


def test_bleeding_does_not_stack():
    played = opening(scenario(spear(), STOUT, rules=RULES), [*TOP_ROLL * 2, *BOTH_MISS])
    assert story(played, round=3).endswith("Blue bleeds.\nBlue takes 1. 36 hp left.")


def test_a_top_roll_that_the_armour_stops_does_not_bleed():
    played = opening(scenario(spear(), {"armour": "heavy"}, rules=[*RULES, "damage-reduction"]), TOP_ROLL)
    assert "bleed" not in story(played, round=1)


def test_a_weapon_pushed_in_hits_with_no_roll_for_half_damage():
    told = story(opening(scenario(spear("always"), STOUT, rules=RULES), [*TOP_ROLL, *RED_FIRST, 5]), round=2)
    assert "hits with no roll" in told
    assert "Blue takes 2." in told


def test_pushing_in_may_instead_halve_the_ac_bonus():
    red = spear("always") | {"armour": "heavy", "shield": True}
    fight = scenario(red, STOUT, rules=RULES, options={"piercing": {"push_in_cost": "armour-class"}})
    told = story(opening(fight, [*TOP_ROLL, *RED_FIRST, 5, 12]), round=2)
    assert "Blue takes 5." in told
    assert "12, needing 13" in told


@pytest.mark.parametrize(("ac", "pushes"), [(9, False), (5, True)])
def test_the_default_tactic_pushes_in_against_a_foe_that_is_hard_to_hit(ac, pushes):
    # Halved, a d6 does 10/6. Rolled for, it does 11/20 or 7/20 of 3.5.
    played = opening(scenario(spear("when-it-pays"), STOUT | {"ac": ac}, rules=RULES), TOP_ROLL)
    assert ("pushes the weapon in" in story(played, round=1)) == pushes


def test_an_arrow_bleeds_but_cannot_be_pushed_in():
    told = story(opening(scenario(spear("always", range="long"), STOUT, rules=RULES), TOP_ROLL), round=1)
    assert ("will bleed" in told, "pushes" in told) == (True, False)


def test_the_weapon_comes_free_when_the_foe_falls():
    fight = scenario(spear("always"), {"hp": [7, 1]}, rules=RULES)
    played = replay(fight, [*TOP_ROLL, 1, *RED_FIRST, 2, 1, *RED_FIRST, 10, 1])
    assert "Red attacks Blue 2 (weapon): 10" in story(played, round=3)
