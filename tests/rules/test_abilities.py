"""What monsters do. Unless told otherwise, an attack hits 11 times in 20, and a 1 HD fighter saves against death on
12, paralysis on 14 and spells on 16."""

import pytest
from arena import attack, fates, opening, replay, scenario, story
from pytest import approx

from grognard import play_fight

HIT = 11 / 20
RED_FIRST = [6, 1]
IDLE = {"attacks": []}


def test_poison_kills_on_a_failed_save():
    assert attack({"poison": True}).slain == approx(HIT * 11 / 20)
    assert attack({"poison": {"save_bonus": 2}}).slain == approx(HIT * 9 / 20)


def test_poison_stays_on_the_attack_that_names_it():
    routine = [{"name": "claw", "damage": 1}, {"name": "sting", "damage": 1, "effects": "poison"}]
    assert attack({"attacks": routine, "poison": {"save_bonus": 2}}).slain == 0


def test_a_weak_poison_only_hurts():
    played = replay(scenario({"poison": {"damage": "2d6"}}), [*RED_FIRST, 10, 1, 11, 3, 4])
    assert fates(played)["Blue"] == (0, "dead")
    assert "dies (poison)" in story(played)


def test_a_slow_poison_kills_the_winner_when_the_fight_is_over():
    played = replay(scenario({"poison": {"slow": True}, "hp": 1}), [*RED_FIRST, 10, 1, 11, 10, 1])
    assert fates(played) == {"Red": (0, "dead"), "Blue": (7, "dead")}


def test_armour_that_takes_all_the_damage_keeps_poison_out_but_not_paralysis():
    plate = {"armour": "heavy"}
    assert attack({"poison": True}, plate, rules=["damage-reduction"]).out == 0
    assert attack({"paralysis": True}, plate, rules=["damage-reduction"]).out == approx(HIT * 13 / 20)


@pytest.mark.parametrize("ability", ["poison", "paralysis", "petrification", "level_drain"])
def test_the_immune_are_not_affected(ability):
    assert attack({ability: 1 if ability == "level_drain" else True}, {"immune": [ability]}).out == 0


def test_the_undead_cannot_be_poisoned_or_drained():
    assert attack({"poison": True, "level_drain": 1}, {"tags": ["undead"]}).out == 0


def test_paralysis_puts_out_but_does_not_kill():
    odds = attack({"paralysis": True})
    assert (odds.out, odds.slain) == (approx(HIT * 13 / 20), 0)


@pytest.mark.parametrize("victim", [{"class": "elf"}, {"size": "giant"}])
def test_a_ghoul_cannot_paralyse_an_elf_or_a_giant(victim):
    assert attack({"creature": "ghoul", "attacks": [{"damage": 1, "effects": ["paralysis"]}]}, victim).out == 0


def test_the_petrified_are_dead():
    assert attack({"petrification": True}).slain == approx(HIT * 13 / 20)


def test_looking_away_from_a_gaze_costs_four_to_hit_and_gives_two():
    assert attack({}, {"gaze": True}).hit == approx(7 / 20)
    assert attack({"gaze": True}).hit == approx(13 / 20)


def test_one_who_meets_a_gaze_saves_every_round():
    fight = scenario({"gaze": True, **IDLE}, {"tactics": {"meet_gaze": "look"}, **IDLE})
    played = replay(fight, [*RED_FIRST, 14, *RED_FIRST, 13])
    assert (played.rounds, fates(played)["Blue"]) == (2, (8, "dead"))


def test_losing_the_last_level_is_death():
    assert attack({"level_drain": 1}).slain == approx(HIT)
    assert attack({"level_drain": 2}, {"hd": 2, "hp": 20}).slain == approx(HIT)


def test_a_lost_level_takes_its_hit_points_and_one_to_hit():
    fight = scenario({"weapon": {"effects": ["level drain"]}}, {"hd": 3, "hp": 12})
    told = story(opening(fight, [*RED_FIRST, 10, 10]), 1)
    assert "Blue takes 4. 8 hp left." in told
    assert "10, -1 levels drained = 9, needing 10" in told


def test_regeneration_stops_at_the_starting_hit_points():
    played = opening(scenario({}, {"regeneration": 3, **IDLE}), [*RED_FIRST, 10, 5, *RED_FIRST, 1, *RED_FIRST, 1])
    assert "regenerates 3. 6 hp" in story(played, 1)
    assert "regenerates 2. 8 hp" in story(played, 2)
    assert "regenerates" not in story(played, 3)


def test_a_troll_heals_three_rounds_after_it_is_hurt():
    troll = {"creature": "troll", "hp": 30, "ac": 9, **IDLE}
    played = opening(scenario({}, troll), [*RED_FIRST, 10, 5, *[*RED_FIRST, 1] * 3])
    assert ["regenerates 3" in story(played, round) for round in (1, 2, 3, 4)] == [False, False, False, True]


def test_burns_do_not_regenerate():
    troll = {"regeneration": {"hp": 3, "stopped_by": ["fire"]}, **IDLE}
    assert "regenerates" not in story(play_fight(scenario({"weapon": "torch"}, troll), seed=1))


@pytest.mark.parametrize(
    ("attacker", "harmed_by", "harms"),
    [
        ({"weapon": "dagger"}, ["silver", "magic"], False),
        ({"weapon": "silver dagger"}, ["silver", "magic"], True),
        ({"weapon": "silver dagger"}, "magic", False),
        ({"weapon": "dagger +1"}, "magic", True),
        ({"weapon": "dagger -1"}, "magic", False),
        ({"weapon": "torch"}, "fire, cold", True),
        ({"hd": 5}, "magic", True),
        ({"hd": 5}, "fire", False),
        ({"hd": 5, "character_class": "fighter"}, "magic", False),
    ],
)
def test_some_are_harmed_only_by_silver_magic_or_fire(attacker, harmed_by, harms):
    assert (attack(attacker, {"harmed_by": harmed_by}).mean > 0) == harms


def test_a_blow_that_cannot_harm_carries_no_poison():
    assert attack({"poison": True}, {"harmed_by": "magic"}).out == 0


def test_a_wraith_takes_half_from_silver_and_all_from_magic():
    wraith = {"creature": "wraith", "ac": 9, **IDLE}
    assert max(attack({"weapon": {"damage": 6, "silver": True}}, wraith).damage) == 3
    assert max(attack({"weapon": {"damage": 6, "silver": True, "magic": 1}}, wraith).damage) == 7
