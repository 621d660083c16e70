"""Nothing that is set out as a stat block goes missing without a word."""

import pytest

from grognard.importers import read_text

IMP = "Mud imp: AC 7, HD 1, D 1d4, ML 6"


@pytest.mark.parametrize(
    ("stray", "line"),
    [
        ("Grave jelly\n~ HP, 0 STR, 3 DEX, 2 WIL, slam (d4)", 2),
        ("Fen wolf: Def 7, Life 9, Bite 1d6, ML 8", 1),
        ("Fen rat: AC 7, Dice 1, Bite 1d3", 1),
        ("Rust mould\nAttacks: 1d6 if touched\nSpecial: spores\nChallenge Level/XP: 3/60", 2),
    ],
)
@pytest.mark.parametrize("first", [True, False])
def test_a_block_that_gives_no_creature_is_named_by_its_line(stray, line, first):
    filler = "The marsh stretches a long way off to the east of the causeway. " * 12
    found = read_text(f"{stray}\n\n{IMP}\n" if first else f"{IMP}\n\n{filler}\n\n{stray}\n\nThe end.\n")
    assert [one.name for one in found] == ["Mud imp"]
    (note,) = found.notes
    assert note.startswith(f"line {line if first else line + 4}: ")
    assert "looks like a stat block" in note


@pytest.mark.parametrize(
    "prose",
    [
        "The door has AC 5, and breaks after 12 hp of damage, or 3 rounds of work.",
        "Treasure: 200 SP, 40 GP, 3 PP",
        "Prices: rope 1, lantern 10, oil 2",
        "Special: it sulks.\nMorale: poor",
    ],
)
def test_prose_and_lists_with_numbers_are_not_taken_for_lost_blocks(prose):
    assert read_text(f"{prose}\n\n{IMP}").notes == ()


def test_fields_that_a_block_takes_from_further_down_are_not_lost():
    found = read_text(
        "Mud imp\nArmor Class: 7\nHit Dice: 1\n\nIt is small. It is foul.\n\nAttacks: 1\nDamage: 1d4\nMorale: 6\n"
    )
    assert found[0].fields["morale"] == 6
    assert found.notes == ()


@pytest.mark.parametrize(("alike", "warned"), [(3, False), (4, True)])
def test_a_block_that_lacks_what_the_others_all_have_says_so(alike, warned):
    *others, last = read_text(f"{IMP}\n" * alike + "Fen rat: AC 7, HD 1, D 1d3")
    assert ("morale: none was found, though the others have it." in last.warnings) == warned
    assert not any("none was found" in warning for one in others for warning in one.warnings)
