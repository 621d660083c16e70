import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from threading import Event

import pytest
from fastapi import HTTPException
from seats import everything

from grognard.errors import GrognardError
from grognard.library.bestiary import all_creatures
from grognard.library.catalogue import all_rules
from grognard.library.fighters import read_fighter
from grognard.library.scenario import examples
from grognard.table.model import Rules
from grognard.web import limits
from grognard.web.forms import Switched, as_written, switches
from grognard.web.workers import Worker

FIGHT = "/encounters/e1/fight"
PAGES = ("", "/party", "/rules", "/lab", "/share", "/settings", "/fight", "/encounters/e1")


def campaign(table):
    with table.journal.reading() as draft:
        return draft.campaign


@pytest.mark.parametrize("name", examples())
def test_every_example_opens_in_mid_fight(table, name):
    page = table.client.get(table.client.post("/examples", json={"name": name}).json()["go"])
    assert 'id="advised"' in page.text


def test_a_stale_tab_or_a_second_click_applies_nothing(table):
    table.act(FIGHT + "/start")
    seen = table.journal.revision
    assert table.post(FIGHT + "/move", revision=seen, kind="tactics").status_code == 200
    after = everything(table.journal)
    again = table.post(FIGHT + "/move", revision=seen, kind="tactics")
    assert (again.status_code, everything(table.journal)) == (409, after)
    assert "not applied" in again.json()["error"]


def test_names_stay_text_on_every_page(table):
    name = "<img src=x>'\""
    table.act("/settings", name=name, party_name=name, real_dice="nobody")
    table.act("/party/add", fields={"name": name, "weapon": "1d6"})
    table.act("/encounters/e1/details", name=name, foes=name, range=2, surprised="rules")
    table.act(FIGHT + "/start")
    table.act(FIGHT + "/reminders", text=name)
    pages = [*map(table.get, PAGES), table.client.get("/").text, table.player.get(table.players_base).text]
    for page in pages:
        assert "<img src=x" not in page
        assert name in unescape(page)


def test_players_are_never_sent_hidden_monsters_exact_hit_points_or_notes(table):
    lurker = {"name": "Lurker", "hp": "7777", "thac0": "1", "weapon": "1"}
    table.act("/encounters/e1/add", fields=lurker, hidden=True)
    table.act("/encounters/e1/add", fields={"name": "Troll", "hp": "4321", "weapon": "1"})
    table.act("/encounters/e1/details", name="An ambush", foes="Foes", range=2, surprised="rules")
    table.act("/rules", preset="cyclopedia")
    table.act(FIGHT + "/start")
    table.act(FIGHT + "/reminders", text="The trap springs")
    table.act(FIGHT + "/fighters/g5-1", damage=21, note="A traitor")
    for _ in range(14):
        table.act(FIGHT + "/move", kind="tactics")
        seen = table.player.get(table.players_base).text.replace(table.players_base, "")
        for secret in ("Lurker", "7777", "4321", "4300", "hp left", "traitor", "trap", "ambush", "odds", "/campaigns"):
            assert secret not in seen
    assert "Troll" in seen
    assert "Lurker attacks" in table.get(FIGHT)
    table.act(FIGHT + "/fighters/g4-1", hidden=False)
    seen = table.player.get(table.players_base).text
    assert "Lurker" in seen
    assert "Lurker attacks" not in seen


def test_the_rules_page_lists_every_rule_and_sets_options(table):
    page = table.get("/rules")
    assert all(f'value="{name}"' in page for name in all_rules())
    table.act("/rules", rules=["damage-reduction"], options={"damage-reduction": {"soak": "1, 3,5", "bruise": "0.5"}})
    assert campaign(table).rules.options == {"damage-reduction": {"soak": [1, 3, 5], "bruise": 0.5}}


def test_every_option_reads_back_as_the_page_shows_it():
    shown = {
        one.rule.name: {dial.option.name: dial.value for dial in one.dials if dial.value} for one in switches(Rules())
    }
    assert switches(Switched(options=shown).read()) == switches(Rules())


def test_every_creature_reads_back_as_the_editor_shows_it():
    for fields in all_creatures().values():
        assert read_fighter(as_written(fields).read()) == read_fighter(fields)


@pytest.mark.parametrize(
    ("path", "body", "complaint"),
    [
        ("/rules", {"rules": ["armour-dice", "damage-reduction"]}, "cannot be used together"),
        ("/rules", {"rules": ["called-shots"]}, "needs soak"),
        ("/rules", {"options": {"classic": {"shield_bonus": "lots"}}}, "shield_bonus"),
        ("/party/add", {"words": "figter"}, "fighter"),
        ("/party/add", {"words": "pyproject.toml"}, "pyproject.toml"),
        ("/party/add", {"paste": "Once upon a time"}, "(?i)creature|stat"),
        ("/party/add", {"fields": {"hp": "many"}}, "hp"),
        ("/party/add", {"more": "born = 1979-05-27"}, "unknown key"),
        ("/party/add", {"more": "tags = [1979-05-27]"}, "only text, numbers"),
        ("/party/add", {}, "Nobody is named"),
        ("/party/g2-1/hp", {"hp": 3}, "not been rolled"),
        ("/encounters/e1/add", {"words": "201 orc"}, "at most 200"),
        ("/encounters/e1/add", {"words": "orc", "side": 5}, "no such side"),
        ("/encounters/e1/groups/g3/numbers", {"count": "two"}, "count: should be a valid integer"),
        ("/encounters/e9/add", {"words": "orc"}, "no such encounter"),
        (FIGHT + "/move", {}, "has not begun"),
        ("/redo", {}, "nothing to redo"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(table, path, body, complaint):
    before = everything(table.journal)
    response = table.post(path, **body)
    assert response.status_code in (400, 404)
    assert re.search(complaint, response.json()["error"])
    assert everything(table.journal) == before


def test_a_paste_adds_what_it_can_and_names_what_it_cannot(table):
    paste = "6 Bog raiders (AC 6; HD 1+1; hp 7, 5, 2x4, 3, 3; #AT 1; D 2-7; ML 8)\n\nMire cat (AC x; HD 2; D 1-4)"
    said = table.act("/encounters/e1/add", paste=paste)["say"]
    assert "7, 5, 4, 4, 3, 3" in table.get("/encounters/e1")
    assert any(line.startswith("Not added") and "Mire cat" in line for line in said)


def test_an_export_imports_as_another_campaign(table):
    table.act(FIGHT + "/start")
    data = table.client.get(table.base + "/export").content
    assert table.client.post("/import", content=data).json() == {"go": "/campaigns/2"}
    assert "cut short" in table.client.post("/import", content=data[:-9]).json()["error"]


@pytest.mark.long
def test_the_lab_compares_reports_balances_and_adopts(table):
    experiment = {"encounter": "e1", "counts": {"g3": 2}, "rules": ["damage-reduction"]}
    q, before = json.dumps(experiment), everything(table.journal)
    assert "<svg" in table.get("/lab/results", q=q)
    assert "damage-reduction" in table.get("/lab/report", q=q)
    goal = json.dumps({"group": "g3", "measure": "win", "percent": 50})
    assert "Try it with" in table.get("/lab/balance", q=q, goal=goal)
    assert everything(table.journal) == before
    table.act("/lab/adopt", **experiment)
    assert campaign(table).rules.names == ["damage-reduction"]
    assert "2 × Spearman" in table.get("")


def test_simulations_queue_only_so_deep_and_stop_when_their_time_is_up():
    def endless(progress):
        while True:
            progress.fought(1, 2)

    async def crowd():
        worker, go = Worker(0.01), Event()
        jobs = [asyncio.create_task(worker.run(lambda progress: go.wait())) for _ in range(limits.JOBS)]
        await asyncio.sleep(0)
        with pytest.raises(HTTPException, match="Try again"):
            await worker.run(endless)
        go.set()
        await asyncio.gather(*jobs)
        with pytest.raises(GrognardError, match="takes more than"):
            await worker.run(endless)

    with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
        thread.submit(asyncio.run, crowd()).result()


def test_play_goes_on_while_the_odds_are_being_worked_out(table, monkeypatch):
    begun, go = Event(), Event()

    def slow(*_):
        begun.set()
        go.wait()
        raise GrognardError("No odds.")

    monkeypatch.setattr("grognard.table.outlook.outlook", slow)
    table.act(FIGHT + "/start")
    with ThreadPoolExecutor() as thread:
        odds = thread.submit(table.client.get, table.base + FIGHT + "/odds")
        try:
            assert begun.wait(60)
            table.act(FIGHT + "/move", kind="tactics")
            assert not odds.done()
        finally:
            go.set()
