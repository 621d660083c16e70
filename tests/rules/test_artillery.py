import pytest
from arena import attack, opening, replay, scenario, story
from pytest import approx

from grognard import GrognardError, fight_odds

RED_FIRST = [6, 1]
FAIL, SAVE = 1, 20
RULES = ["artillery"]
HELPLESS = {"attacks": [], "saves": {"breath": 11}}


def gunner(count=1, **gun):
    return {"count": count, "gun": {"damage": 3} | gun}


def rounds_fired(fight, rounds):
    played = opening(fight, [])
    return [round for round in range(1, rounds + 1) if "fires the" in story(played, round)]


def test_in_the_open_a_failed_save_kills_whatever_the_hit_points():
    odds = attack(gunner(), {"hp": 500, "saves": {"breath": 15}}, rules=RULES)
    assert (odds.slain, odds.damage[3], odds.results) == (approx(0.7), approx(0.3), {})


def test_the_first_to_save_takes_its_result_and_ends_the_chain():
    played = opening(scenario(gunner(), HELPLESS | {"count": 5}, rules=RULES), [*RED_FIRST, FAIL, FAIL, SAVE])
    first_round = story(played, 1)
    assert [f"Blue {n} dies" in first_round for n in (1, 2, 3)] == [True, True, False]
    assert "Blue 3 takes 3" in first_round
    assert "Blue 4" not in first_round


@pytest.mark.parametrize("splash", [4, 8])
def test_a_shot_reaches_no_more_than_its_splash(splash):
    fight = scenario(gunner(splash=splash), HELPLESS | {"count": splash + 1}, rules=RULES)
    played = replay(fight, [*RED_FIRST, *[FAIL] * splash, *RED_FIRST, FAIL])
    assert story(played, 1).count("dies") == splash


def test_one_shot_kills_three_only_if_all_three_fail():
    odds = fight_odds(scenario(gunner(magazine=1) | {"attacks": []}, HELPLESS | {"count": 3}, rules=RULES))
    assert odds.sides[0].win == approx(0.5**3)


def test_the_firer_chooses_where_the_chain_starts():
    fight = scenario(gunner() | {"tactics": {"blast_order": "random"}}, HELPLESS | {"count": 3}, rules=RULES)
    played = replay(fight, [*RED_FIRST, 3, FAIL, FAIL, FAIL])
    assert [line.target for line in played.lines if "dies" in line.text] == ["Blue 3", "Blue 1", "Blue 2"]


@pytest.mark.parametrize(
    ("gun", "rounds"),
    [
        ({}, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
        ({"every": 2}, [1, 3, 5, 7, 9]),
        ({"magazine": 2}, [1, 2]),
        ({"every": 2, "magazine": 2, "reload": 4}, [1, 3, 8, 10]),
    ],
)
def test_a_gun_keeps_to_its_rate_of_fire_magazine_and_reload_time(gun, rounds):
    wall = HELPLESS | {"hp": 40, "saves": {"breath": 1}}
    assert rounds_fired(scenario(gunner(**gun), wall, rules=RULES), 10) == rounds


def test_a_gun_needs_its_whole_crew_and_the_rest_fight_on():
    assert "fires" not in story(opening(scenario(gunner(2, crew=3), HELPLESS, rules=RULES), []))
    played = opening(scenario(gunner(3, crew=2), HELPLESS, rules=RULES), [*RED_FIRST, SAVE])
    assert all(deed in story(played, 1) for deed in ("Red 1 serves", "Red 2 fires", "Red 3 attacks"))


@pytest.mark.parametrize(("start", "fires"), [("melee", False), ("short", True)])
def test_a_gun_cannot_fire_inside_its_minimum_band(start, fires):
    fight = scenario(gunner(min_range="short"), HELPLESS, rules=[*RULES, "range-bands"], range=start)
    assert ("fires" in story(opening(fight, RED_FIRST), 1)) == fires


def test_the_save_and_the_killing_are_options():
    options = {"artillery": {"save": "death", "kills_outright": False}}
    odds = attack(gunner(damage=4), {"saves": {"death": 6}}, rules=RULES, options=options)
    assert (odds.slain, odds.damage) == (0, approx({4: 0.25, 2: 0.75}))


def test_a_gun_with_no_splash_is_refused():
    with pytest.raises(GrognardError, match="splash"):
        attack(gunner(splash=0), rules=RULES)
