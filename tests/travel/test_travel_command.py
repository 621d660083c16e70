import io
import json

import pytest


def test_a_seed_repeats_a_journey(run):
    journey = ("travel", "marches", "--from", "Ashby", "--via", "Southwatch", "--to", "1003", "--seed", 5)
    code, told, _ = run(*journey)
    assert (code, told) == (0, run(*journey)[1])
    assert "The party arrives." in told
    assert json.loads(run(*journey, "--json")[1])["days"][-1]["hexes"][-1] == "1003"


def test_dice_may_be_scripted_and_what_is_left_over_is_said(run):
    told = run("travel", "--terrain", "clear", "--party", "cleric", "--dice", "4,5,6,3,2,6")[1]
    assert "A foot goes down a rabbit hole. Cleric takes 2 damage." in told
    assert "left over: 6" in told


def test_dice_may_be_typed_in_as_they_are_needed(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("4\n9\n5\n4\n2\n"))
    _, told, asked = run("travel", "--terrain", "clear", "--ask")
    assert "A farm stands empty" in told
    assert "A d6 shows 1 to 6." in asked


def test_events_with_the_same_roll_happen_together(run):
    assert "at the same time" in run("travel", "--terrain", "clear", "--dice", "2,2,4,5,4,1,4,2")[1]


def test_the_map_is_drawn_with_the_route(run, tmp_path):
    assert run("travel", "marches", "--route", "0203-0403", "--draw", tmp_path / "new földer" / "way.svg")[0] == 0
    assert "with the party at 0203" in (tmp_path / "new földer" / "way.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Give a map"),
        (("nowhere.txt",), "nowhere.txt: cannot be read"),
        (("marches", "--from", "Ashby"), "both --from and --to"),
        (("marches", "--terrain", "woods"), "either a map"),
        (("marches", "--route", "0101-1301"), "leaves the map"),
        (("marches", "--draw", "map.txt"), "should end in .svg"),
        (("marches", "--pace", "cart"), "no use without a route"),
        (("marches", "--party", "4"), "--party has no use without a route"),
        (("--terrain", "lava"), "Unknown terrain 'lava'"),
        (("--terrain", "woods", "--rules", "gygax"), "--rules has no use without --odds"),
        (("--terrain", "woods", "--supplies", "beer=3"), "food, light and rope"),
        (("--terrain", "woods", "--dice", "7"), "cannot show 7"),
    ],
)
def test_bad_input_exits_with_a_message(run, arguments, message):
    code, _, err = run("travel", *arguments)
    assert code == 2
    assert message in err
