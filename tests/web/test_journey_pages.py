from base64 import b64encode

import pytest

from grognard.table.archive import export_campaign, import_campaign
from grognard.table.sections import read
from grognard.table.travelogue import Travelogue

ORCS = b64encode(b'[any]\ncreatures = ["2 orc"]\nsetbacks = [{ text = "A fall.", injury = 2 }]').decode()


def book(table):
    with table.journal.reading() as draft:
        return read(draft, Travelogue)


def typed_day(table, faces):
    table.act("/journey/tables", file=ORCS)
    table.act("/journey/customs", real_dice=True, watches="Ann, Bo")
    table.act("/journey/route", terrain="9 clear")
    table.act("/journey/advance")
    table.act("/journey/roll", faces=faces)


def test_a_day_is_saved_and_can_be_undone(table):
    table.act("/journey/map", use="example")
    table.act("/journey/route", start="Ashby", goal="Highgate")
    table.act("/journey/advance")
    assert book(table).now.at == 3
    assert "with the party at 0405" in table.get("/journey")
    table.act("/undo")
    assert (book(table).now.at, book(table).leg.pages) == (0, [])


def test_a_new_route_keeps_the_journal_the_calendar_and_the_supplies(table):
    for terrain in ("clear", "woods"):
        table.act("/journey/route", terrain=terrain)
        table.act("/journey/advance")
    assert (book(table).now.days, len(book(table).legs)) == (2, 2)
    assert book(table).now.supplies["food"] <= 12
    assert table.post("/journey/advance").json()["error"].startswith("The party has arrived")


def test_real_dice_are_asked_for_one_at_a_time(table):
    typed_day(table, "4 5 2")
    assert "Roll d6 for the event." in table.get("/journey")
    assert "cannot show 7" in table.post("/journey/roll", faces="7").json()["error"]
    table.act("/journey/roll", faces="4 1 2 2 1")
    assert "Watch 2 (Bo)" in table.get("/journey")


def test_an_encounter_becomes_a_fight_at_its_band_with_its_side_surprised(table):
    typed_day(table, "4 5 1 1 2 6 5 1 1 1 1 1 4")
    go = table.act("/journey/fight", day=1, event="day-1")["go"]
    with table.journal.reading() as draft:
        fight = draft.encounter(go.split("/")[-2]).fight
    assert (fight.range, fight.surprised, sum("Orc" in member.name for member in fight.members)) == (3, [0], 2)
    assert table.act("/journey/fight", day=1, event="day-1")["go"] == go


def test_overruling_keeps_the_referees_own_changes(table):
    typed_day(table, "4 5 1 4 1 1 4")
    table.act("/journey/stock", supplies={"food": 30, "light": 1, "rope": 1}, exhaustion=0, hours_lost=0)
    table.act("/journey/overrule", changes={"day-1.kind": 5})
    table.act("/journey/roll", faces="1")
    assert (book(table).now.supplies["food"], book(table).now.days) == (29, 1)


def test_an_injury_is_taken_off_once(table):
    typed_day(table, "4 5 1 6 1 1 4")
    table.act("/journey/injure", day=1, event="day-1")
    with table.journal.reading() as draft:
        (wounds,) = draft.campaign.wounds.values()
    assert wounds.counters["hp"] == max(wounds.full - 2, 1) < wounds.full
    assert table.post("/journey/injure", day=1, event="day-1").status_code == 400
    assert "Undo that first" in table.post("/journey/overrule", changes={"day-1.kind": 3}).json()["error"]


def test_nothing_of_a_map_but_its_hexes_reaches_the_page_or_the_save(table):
    table.act("/journey/map", text='include smuggled.txt\n<g id="smuggled"/>\n0101 hill "<i>Tor</i>"')
    with table.journal.reading() as draft:
        saved = str(draft.section("atlas"))
    assert "smuggled" not in table.get("/journey") + saved
    assert "<i>Tor" not in table.get("/journey")


def test_a_pace_that_cannot_finish_the_route_is_refused(table):
    table.act("/journey/route", terrain="mountain")
    assert "could not enter" in table.post("/journey/customs", customs={"pace": "cart"}).json()["error"]


def test_the_journal_and_the_map_go_with_an_exported_campaign(table):
    table.act("/journey/map", use="example")
    typed_day(table, "4 5 1 1 2 6 5 1 1 1 1 1 4")
    copy = import_campaign(table.journal.store, export_campaign(table.journal))
    with copy.reading() as draft:
        kept = read(draft, Travelogue)
    assert kept == book(table)
    assert "A map of 88 hexes" in table.client.get(f"/campaigns/{copy.id}/journey").text


def test_a_damaged_journal_gets_a_message(table):
    table.act("/journey/route", terrain="woods")
    with table.journal.acting("Damage") as draft:
        draft.section("travelogue")["now"]["at"] = 9
    assert table.client.get(table.base + "/journey").status_code == 400


@pytest.mark.long
def test_the_odds_compare_the_route_with_the_shortest(table):
    table.act("/journey/map", use="example")
    table.act("/journey/tables", file=ORCS)
    table.act("/journey/route", start="Ashby", goal="Highgate")
    assert "A is the quickest" in table.get("/journey/odds/figures")


def answer(table, player="Ann", **more):
    table.player.get(table.players_base + "/survey")
    body = {"player": player, "choices": {"elements": ["Dragons"]}} | more
    return table.player.post(table.players_base + "/survey", json=body)


def test_a_player_can_neither_read_nor_change_anothers_answers(table):
    assert answer(table, others={"tone": "<b>secret</b>"}).status_code == 200
    assert "&lt;b&gt;secret" in table.get("/survey")
    table.player.cookies.clear()
    assert "secret" not in table.player.get(table.players_base + "/survey?as=Ann").text
    assert "another browser" in answer(table, "ANN").json()["error"]
    assert table.player.get(table.base + "/survey/summary.txt").status_code in (401, 403)
    table.act("/survey/remove", player="Ann")
    assert answer(table).status_code == 200


def test_the_referee_may_ask_other_questions(table):
    own = table.get("/survey/questions.toml").replace('"Dragons"', '"Wyrms"')
    table.act("/survey/questions", text=own)
    assert "not one of the choices" in answer(table).json()["error"]
    assert table.post("/survey/questions", text="title = 3").status_code == 400


@pytest.mark.long
def test_the_presets_are_ranked_by_their_death_rate(table):
    from grognard.lab.lethality import rank_presets
    from grognard.library.catalogue import presets
    from grognard.travel.company import read_company

    ranking = rank_presets(read_company("2 fighter:2").side, 500)
    assert {one.preset for one in ranking.presets} == {"classic", *presets()}
    assert ranking.presets[0].any_death < ranking.presets[-1].any_death
    assert "against 4 orcs" in ranking.fight
    assert "cyclopedia" in table.get("/survey/lethality")
