import pytest
from arena import attack, fates, opening, replay, scenario, story
from pytest import approx

from grognard import fight_odds

HERO = {"hp": 60, "damage": "1d8+1"}
RED_FIRST, BLUE_FIRST = [6, 1], [1, 6]


def test_two_heroes_of_60_hp_fight_for_18_rounds():
    odds = fight_odds(scenario(HERO, HERO))
    assert odds.method == "exact"
    assert odds.rounds.mean == approx(18.030577242, abs=1e-9)


def test_60_hp_beats_50_hp_seven_times_in_ten():
    assert fight_odds(scenario(HERO, HERO | {"hp": 50})).sides[0].win == approx(0.695626951, abs=1e-9)


def test_two_against_two_at_8_hp_takes_three_and_a_half_rounds():
    pair = HERO | {"hp": 8, "count": 2}
    odds = fight_odds(scenario(pair, pair))
    assert (odds.method, odds.rounds.mean) == ("exact", approx(3.462156152, abs=1e-9))


@pytest.mark.parametrize(
    ("kit", "needed"),
    [
        ({}, 10),
        ({"armour": "light"}, 12),
        ({"armor": "Medium"}, 14),
        ({"armour": "heavy", "shield": True}, 17),
        ({"armour": "heavy", "armour_magic": 2}, 18),
        ({"ac": 6, "armour": "light"}, 13),
        ({"aac": 13}, 13),
        ({"hide": "medium"}, 14),
    ],
)
def test_an_attack_hits_on_thac0_less_ac(kit, needed):
    assert attack({}, kit).hit == approx((21 - needed) / 20)


def test_a_natural_20_always_hits_and_a_natural_1_always_misses():
    assert attack({}, {"ac": -10}).hit == approx(0.05)
    assert attack({"thac0": 1}).hit == approx(0.95)


def test_strength_and_magic_add_to_the_attack_and_its_damage():
    odds = attack({"strength": 2, "weapon": {"damage": "1d6", "magic": 1}})
    assert (odds.hit, odds.mean) == approx((0.7, 0.7 * 6.5))


def test_a_missile_uses_dexterity_to_hit_and_no_strength():
    odds = attack({"strength": 3, "dexterity": 1, "weapon": {"damage": "1d6", "range": "long"}})
    assert (odds.hit, odds.mean) == approx((0.6, 0.6 * 3.5))


def test_a_hit_does_at_least_1():
    assert attack({"damage": "1d4-5"}).damage == approx({0: 0.45, 1: 0.55})


def test_a_sneak_attack_is_4_better_and_doubles_damage():
    odds = attack({"sneak": True, "damage": "1d2+1"})
    assert odds.damage == approx({0: 0.25, 4: 0.375, 6: 0.375})


def test_only_the_first_attack_is_a_sneak_attack():
    dice = [*RED_FIRST, 6, 3, 1, *RED_FIRST, 10, 2]
    assert fates(replay(scenario({"sneak": True}), dice))["Blue"] == (0, "dead")


def test_a_miss_that_would_have_hit_the_unarmoured_is_stopped_by_armour():
    results = attack({}, {"armour": "medium", "shield": True}).results
    assert results == approx({"missed": 0.45, "stopped by armour": 0.25, "hurt": 0.3})


def test_the_chance_to_slay_allows_for_rolled_hit_points():
    assert attack({}, {"hp": "1d6"}).slain == approx(0.55 * 21 / 36)


def test_tied_initiative_is_rolled_again():
    assert replay(scenario({"hp": 1}, {"hp": 1}), [3, 3, *BLUE_FIRST, 10, 1]).winner == "Blue"


def test_initiative_rolled_once_keeps_its_order():
    fight = scenario({}, {"hp": 1}, options={"classic": {"initiative": "once"}})
    assert replay(fight, [*RED_FIRST, 2, 2, 10, 1]).rounds == 2


def test_on_a_simultaneous_tie_both_sides_act_before_anyone_falls():
    fight = scenario({"hp": 1}, {"hp": 1}, options={"classic": {"ties": "simultaneous"}})
    assert replay(fight, [3, 3, 10, 1, 10, 1]).winner is None
    # A round ends the fight unless both miss, and only a tie lets both hit.
    assert fight_odds(fight).draw == approx(0.55**2 / 6 / (1 - 0.45**2))


def test_allied_parties_roll_initiative_apart():
    fight = scenario([{"name": "Van", "party": "van"}, {"name": "Rear", "party": "rear"}], {"hp": 1})
    played = replay(fight, [1, 6, 3, 2, 2, 10, 1])
    assert [line.actor for line in played.lines if " attacks " in line.text] == ["Rear", "Blue", "Van"]


def test_a_group_that_fails_morale_at_the_first_death_flees_together():
    played = replay(scenario({}, {"count": 5, "hp": 1, "morale": 7}), [*RED_FIRST, 10, 1, 4, 4])
    assert [status for _, status in fates(played).values()] == ["fighting", "dead", *["fled"] * 4]


def test_morale_is_rolled_again_when_half_are_down_and_never_after():
    dice = [*RED_FIRST, 10, 1, 3, 4, 10, 1, 1, 1, 10, 1, 10, 1]
    played = replay(scenario({"count": 4}, {"count": 4, "hp": 1, "morale": 7}), dice)
    assert story(played).count("Morale") == 2


def test_those_without_a_morale_score_fight_on():
    blue = [{"name": "Coward", "count": 3, "hp": 1, "morale": 2}, {"name": "Golem"}]
    played = opening(scenario({}, blue), [*RED_FIRST, 10, 1, 6, 6])
    assert fates(played)["Coward 2"][1] == "fled"
    assert "Golem attacks" in story(played, round=1)


def test_a_routine_turns_to_the_next_foe_when_one_falls():
    claws = {"attacks": [{"name": "claw", "count": 2, "damage": "1d3"}, {"name": "bite", "damage": "1d8"}]}
    played = replay(scenario(claws, {"hp": [1, 5]}), [*RED_FIRST, 10, 1, 10, 2, 10, 3])
    assert (played.winner, played.rounds) == ("Red", 1)


def test_a_random_foe_is_kept_until_it_falls():
    fight = scenario({"hp": 50}, {"count": 2, "hp": 1}, targeting="random")
    played = replay(fight, [*RED_FIRST, 2, 1, 1, 1, *RED_FIRST, 10, 1, 1, *RED_FIRST, 10, 1])
    assert [line.target for line in played.lines if "Red attacks" in line.text] == ["Blue 2", "Blue 2", "Blue 1"]


def test_the_weakest_foe_is_the_one_with_the_fewest_hit_points():
    played = opening(scenario({}, {"hp": [5, 2, 7]}, targeting="weakest"), RED_FIRST)
    assert "Red attacks Blue 2" in story(played, round=1)


@pytest.mark.parametrize("method", [{}, {"fights": 50}])
def test_a_fight_that_nobody_can_win_is_a_draw_after_1000_rounds(method):
    odds = fight_odds(scenario({"attacks": []}, {"attacks": []}), **method)
    assert (odds.draw, odds.rounds.mean) == approx((1, 1000))
    assert "draw" in " ".join(odds.notes)


def test_three_equal_sides_each_win_a_third():
    fight = scenario({"hp": 2}, {"hp": 2}, targeting="random")
    fight["side"].append(fight["side"][0] | {"name": "Green"})
    assert [side.win for side in fight_odds(fight).sides] == approx([1 / 3] * 3)
