"""Opening files of creatures in the web app, and ticking those that are wanted."""

import json
import re
from base64 import b64encode
from html import unescape
from io import BytesIO

import pytest
from browsing import click, settle
from openpyxl import Workbook

from grognard.campaign.groups import profile_of
from grognard.campaign.library import library_of
from grognard.campaign.preparing import from_example
from grognard.importers.limits import FILE_BYTES
from grognard.web import limits

SHEET = "Name;AC;HD;Damage\r\nMud imp;7;1;1d4\r\nMire cat;x;2;1d6\r\nFen dräke;3;5;2d8\r\n".encode("cp1252")
BASE = b"```statblock\nname: Mud imp\nac: 7\nhit_dice: 1\ndamage: 1d4\n```"
ELDER = b"```statblock\nmonster: Mud imp\nname: Elder imp\nhit_dice: 3\n```"


def listed(table, files, **more):
    sent = [{"name": name, "content": b64encode(content).decode()} for name, content in files.items()]
    return table.client.post("/bestiaries", json={"files": sent, **more}, headers={"X-Fragment": "1"}).text


def ticks(shown):
    return [unescape(value) for value in re.findall(r'name="ticked\[\]" value="([^"]*)"', shown)]


def numbers(shown):
    return [(one["name"], one["ac"], one["hd"]) for one in map(json.loads, ticks(shown))]


def kept(table):
    with table.journal.reading() as draft:
        return list(library_of(draft).creatures)


def test_a_file_lists_its_creatures_and_names_the_rows_that_are_not_read(table):
    shown = listed(table, {"fen.csv": SHEET})
    assert numbers(shown) == [("Mud imp", 7, 1), ("Fen dräke", 3, 5)]
    assert "Not read: fen.csv: line 3 (Mire cat)" in shown


def test_a_workbook_is_read_in_the_style_that_is_chosen(table):
    book, saved = Workbook(), BytesIO()
    for row in (["Name", "AC", "HD"], ["Mud imp", 14, 1]):
        book.active.append(row)
    book.save(saved)
    assert numbers(listed(table, {"fen.xlsx": saved.getvalue()}, dialect="lotfp")) == [("Mud imp", 21 - 14, 1)]


def test_notes_opened_together_build_on_one_another_and_a_bad_file_loses_no_other(table):
    shown = listed(table, {"elder.md": ELDER, "book.pdf": b"%PDF-1.7", "imp.md": BASE})
    assert numbers(shown) == [("Elder imp", 7, 3), ("Mud imp", 7, 1)]
    assert "book.pdf: this is a PDF" in shown


def test_only_those_ticked_are_added(table):
    table.act("/party/add", ticked=ticks(listed(table, {"fen.csv": SHEET}))[1:])
    assert [profile_of(group).name for group in table.campaign.party if "en" in profile_of(group).name] == ["Fen dräke"]


def test_a_bestiary_too_large_for_an_encounter_goes_into_the_library_in_one_step(table):
    rows = "".join(f"Imp of pit {number},7,1\n" for number in range(300))
    table.act("/library/add", ticked=ticks(listed(table, {"imps.csv": f"Name,AC,HD\n{rows}".encode()})))
    assert len(kept(table)) == 300
    table.act("/undo")
    assert kept(table) == []


def test_the_library_keeps_its_own_creature_of_a_name_and_says_so(table):
    both = ticks(listed(table, {"fen.csv": SHEET}))
    table.act("/library/add", paste="Mud imps: AC 2, HD 9")
    assert table.act("/library/add", ticked=both)["say"] == ["Not added, as the library has one of that name: Mud imp."]
    assert kept(table) == ["Mud imps", "Fen dräke"]
    assert table.post("/library/add", ticked=both).json()["error"] == "The library has all of these already."


def test_each_size_that_a_book_lists_under_one_name_is_kept_and_can_be_called_for(table):
    sizes = ticks(listed(table, {"eels.csv": b"Name,AC,HD\nFen eel,7,1\nFen eel,6,4\nFen eels,5,9"}))
    assert table.act("/library/add", ticked=sizes)["say"] == ["Numbered, as they share a name: Fen eel 2, Fen eels 3."]
    table.act("/party/add", words="3 fen eel 2")
    added = profile_of(table.campaign.party[-1])
    assert (added.name, added.count, added.printed_ac) == ("Fen eel 2", 3, 6)


@pytest.mark.parametrize("ticked", ["{", "[]", '{"ac": "x"}', '{"file": "monsters.csv"}', "[" * 5000])
def test_a_tick_that_is_no_creature_is_refused(table, ticked):
    assert table.post("/library/add", ticked=[ticked]).status_code == 400


def test_more_than_a_library_holds_are_refused_and_none_is_kept(table):
    assert "at most 500" in table.post("/library/add", ticked=['{"name": "Imp"}'] * 501).json()["error"]
    assert kept(table) == []


def test_ticked_and_written_creatures_are_not_added_at_once(table):
    assert "one lot at a time" in table.post("/party/add", ticked=["{}"], words="elf").json()["error"]


def test_names_of_files_and_creatures_stay_text(table):
    shown = listed(table, {"<i>.csv": b'Name,AC,HD\nImp\' & "co" onclick,7,1\nCat,x,1'})
    assert numbers(shown) == [('Imp\' & "co" onclick', 7, 1)]
    assert "<i>" not in shown


def test_the_largest_file_can_be_opened_and_more_is_refused_in_words(table):
    padded = json.dumps({"name": "Mud imp", "ac": 7, "hd": 1}).encode().ljust(FILE_BYTES)
    assert numbers(listed(table, {"imp.json": padded})) == [("Mud imp", 7, 1)]
    refusal = listed(table, {"imp.json": padded, "another.json": padded})
    assert refusal.startswith("<p")
    assert "That is too large" in refusal
    rows = b"Name,AC,HD\n" + b"Imp,7,1\n" * (limits.LISTED_CREATURES + 1)
    assert "At most 2,000 creatures" in listed(table, {"imps.csv": rows})


def test_players_cannot_open_files(table):
    assert table.player.post("/bestiaries", json={}).status_code == 403


@pytest.mark.long
def test_a_referee_opens_files_ticks_all_and_leaves_one_out(new_page, served):
    journal, page = from_example(served.store, "skirmish"), new_page(width=375)
    page.goto(served.link)
    page.goto(f"{served.address}/campaigns/{journal.id}/encounters/e1")
    settle(page)
    page.get_by_label("Hidden from the players").check()
    page.get_by_text("Open a file of creatures").click()
    files = {"fen.csv": SHEET, "Bog wight.txt": b"AC 5, HD 3, D 1-6"}
    page.get_by_label("A spreadsheet").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    )
    page.get_by_label("Tick all 3").check()
    page.get_by_label("Mud imp").uncheck()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    click(page, "Add those ticked")
    with journal.reading() as draft:
        added = [profile_of(group).name for group in draft.encounter("e1").groups if group.hidden]
    assert added == ["Fen dräke", "Bog wight"]
    page.get_by_role("button", name="Add those ticked").wait_for(state="detached")
