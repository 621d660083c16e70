from arena import attack
from pytest import approx

RULES = ["aimed-hits"]
STOUT = {"hp": 100}


def test_minus_8_with_a_sword_against_heavy_armour_does_at_most_14():
    odds = attack({"aim_penalty": 8, "thac0": 15}, {"armour": "heavy"}, rules=[*RULES, "armour-dice"])
    assert (max(odds.damage), odds.hit) == approx((14, 4 / 20))


def test_the_default_tactic_takes_the_penalty_that_does_most():
    # (11 - penalty) * (3.5 + penalty) is 52 at 3, 52.5 at 4 and 51 at 5.
    odds = attack({}, STOUT, rules=RULES)
    assert (odds.hit, odds.mean) == approx((7 / 20, 52.5 / 20))


def test_nobody_aims_at_a_foe_that_any_hit_would_fell():
    assert attack({}, {"hp": 1}, rules=RULES).hit == approx(0.55)


def test_the_tactic_does_not_lean_on_a_natural_20():
    assert max(attack({}, STOUT | {"ac": -1}, rules=RULES).damage) == 6


def test_other_tactics_aim_only_through_armour_or_never():
    careful, never = ({"tactics": {"aim": tactic}} for tactic in ("through-armour", "never"))
    soaking = [*RULES, "damage-reduction"]
    assert attack(careful, STOUT, rules=soaking).hit == approx(0.55)
    assert attack(careful, STOUT | {"armour": "heavy"}, rules=soaking).hit < 0.5
    assert attack(never, STOUT | {"armour": "heavy"}, rules=soaking).hit == approx(0.55)


def test_no_penalty_passes_the_largest_allowed():
    odds = attack({"aim_penalty": 8}, rules=RULES, options={"aimed-hits": {"most_penalty": 2}})
    assert (odds.hit, max(odds.damage)) == approx((0.45, 8))
