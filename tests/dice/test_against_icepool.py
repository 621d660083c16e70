import operator
from contextlib import suppress

import icepool
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from grognard import GrognardError, dice_odds
from grognard.dice import Dice, SeededDice
from grognard.dice.expression import with_tops


@st.composite
def pools(draw):
    """An expression, and the same thing built in icepool."""
    count, sides = draw(st.integers(1, 5)), draw(st.integers(2, 10))
    face, plain = draw(st.integers(1, sides - 1)), icepool.d(sides)
    low = list(range(1, face + 1))
    tweak, die = draw(
        st.sampled_from(
            [
                ("", plain),
                (f"ro{face}", plain.reroll([face], depth=1)),
                (f"ro<={face}", plain.reroll(low, depth=1)),
                (f"rr<{face + 1}", plain.reroll(low, depth="inf")),
                (f"min{face}", plain.map(lambda roll: max(roll, face))),
                (f"max{face}", plain.map(lambda roll: min(roll, face))),
            ]
        )
    )
    text, kept = f"{count}d{sides}{tweak}", [True] * count
    for kind, number in draw(
        st.lists(st.tuples(st.sampled_from(["kh", "kl", "dh", "dl"]), st.integers(1, 6)), max_size=2)
    ):
        text += f"{kind}{number}"
        places = [place for place in range(count) if kept[place]]
        named = places[::-1][:number] if kind[1] == "h" else places[:number]
        kept = [place in places and (place in named) == (kind[0] == "k") for place in range(count)]
    return text, die.pool(count)[[int(keep) for keep in kept]].sum()


def joined(parts):
    symbols = st.sampled_from([("+", operator.add), ("-", operator.sub), ("*", operator.mul)])
    return st.builds(
        lambda a, op, b: (f"({a[0]}){op[0]}({b[0]})", op[1](a[1], b[1])), parts, symbols, parts
    ) | st.builds(lambda a, by: (f"({a[0]})/{by}", a[1] // by), parts, st.integers(1, 4))


expressions = st.recursive(pools() | st.integers(0, 5).map(lambda n: (str(n), icepool.Die([n]))), joined, max_leaves=3)


def chances(die):
    return {outcome: float(die.probability(outcome)) for outcome in die.outcomes() if die.quantity(outcome)}


@given(expressions)
def test_generated_expressions_agree_with_icepool(pair):
    text, die = pair
    odds, expected = dice_odds(text), chances(die)
    assert odds.distribution == approx(expected, abs=1e-12)
    assert (odds.min, odds.max) == (min(expected), max(expected))


@given(pools())
def test_rolls_follow_the_distribution(pair):
    text, die = pair
    source = SeededDice(1)
    totals = [source.roll(text).total for _ in range(200)]
    assert set(totals) <= set(chances(die))
    assert sum(totals) / 200 == approx(float(die.mean()), abs=4.5 * die.standard_deviation() / 200**0.5 + 1e-9)


def test_large_and_exploding_pools_agree_with_icepool():
    assert dice_odds("20d20kh10").distribution == approx(chances(icepool.d20.highest(20, 10)), abs=1e-12)
    assert dice_odds("(1d4)d6").distribution == approx(chances(icepool.d4 @ icepool.d6), abs=1e-12)
    expected = chances(icepool.d6.explode(depth=20).highest(3, 2))
    assert all(p == approx(expected[total], abs=1e-12) for total, p in dice_odds("3d6!kh2").distribution.items())


def test_top_faces_are_counted_only_on_kept_dice():
    assert with_tops(Dice("2d2kl1+1")) == approx({(2, ()): 0.75, (3, (2,)): 0.25})
    assert with_tops(Dice("2d2")) == approx({(2, ()): 0.25, (3, (2,)): 0.5, (4, (2, 2)): 0.25})


@given(st.text("0123456789dDkhlrof%!<>=+-*/x(), minax", max_size=12))
def test_any_text_is_rolled_within_its_range_or_clearly_refused(text):
    with suppress(GrognardError):
        dice = Dice(text)
        total = SeededDice(1).roll(dice).total
        assert "!" in text or dice.min <= total <= dice.max
