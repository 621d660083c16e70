from arena import attack, fates, opening, replay, scenario, story
from pytest import approx

RED_FIRST = [6, 1]
SWORD = {"weapon": {"damage": "1d8", "type": "slashing"}}


def test_damage_beyond_what_fells_goes_on_with_no_new_attack_roll():
    played = replay(scenario(SWORD, {"hp": [2, 3, 3]}, rules=["slashing"]), [*RED_FIRST, 10, 8])
    assert [hp for hp, _ in fates(played).values()] == [8, -6, -3, 0]


def test_a_blow_with_nothing_to_spare_does_not_cleave():
    played = opening(scenario(SWORD, {"hp": [8, 1]}, rules=["slashing"]), [*RED_FIRST, 10, 8])
    assert "cleaves" not in story(played, round=1)


def test_other_weapons_do_not_cleave():
    played = opening(scenario({}, {"hp": [1, 1]}, rules=["slashing"]), [*RED_FIRST, 10, 6])
    assert "cleaves" not in story(played)


def test_the_next_foes_soak_comes_off_its_endurance_and_the_rest_off_its_hp():
    blue = [{"name": "Squire", "hp": 1}, {"name": "Knight", "armour": "medium"}]
    fight = scenario(SWORD, blue, rules=["slashing", "armour-dice", "endurance"])
    told = story(opening(fight, [*RED_FIRST, 10, 6]), round=1)
    assert "Knight takes 1." in told
    assert "Knight loses 4 Endurance." in told


def test_a_critical_doubles_the_damage_when_nothing_soaks():
    odds = attack(SWORD | {"strength": 1}, rules=["slashing"])
    assert (odds.mean, odds.damage[18]) == approx((0.55 * 5.5 + 0.05 * 11, 0.05 / 8))


def test_a_critical_adds_modifiers_before_the_soak_and_doubles_what_is_above_it():
    fight = scenario(SWORD | {"strength": 3}, {"armour": "heavy"}, rules=["slashing", "armour-dice"])
    assert "Blue takes 4." in story(opening(fight, [*RED_FIRST, 20, 5]), round=1)
    assert "Blue takes" not in story(opening(fight, [*RED_FIRST, 19, 5]), round=1)
