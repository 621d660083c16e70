import json
import tempfile
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
from arena import fighter
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from seats import everything, prepare

from grognard.errors import GrognardError
from grognard.table import limits
from grognard.table.archive import export_campaign, import_campaign
from grognard.table.changes import apply, differences
from grognard.table.journal import StaleError
from grognard.table.store import Store
from grognard.table.turn import foresee

keys = st.sampled_from("abc")
values = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | keys,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner),
    max_leaves=8,
)


@given(st.dictionaries(keys, values), st.dictionaries(keys, values))
def test_a_change_can_be_made_and_taken_back(before, after):
    changes, document = json.loads(json.dumps(list(differences(before, after)))), deepcopy(before)
    apply(document, changes)
    assert document == after
    apply(document, changes, backwards=True)
    assert document == before


def test_an_action_sent_twice_is_applied_once(store):
    journal = prepare(store).journal
    seen = journal.revision

    def count():
        with journal.acting("Count", seen) as draft:
            draft.section("tally")["marks"] = draft.section("tally").get("marks", 0) + 1

    count()
    with pytest.raises(StaleError):
        count()
    assert everything(journal)[0]["section/tally"] == {"marks": 1}
    journal.undo()
    with pytest.raises(StaleError):
        count()


def test_undo_takes_back_a_death_with_the_flight_and_the_wounds_that_it_caused(store):
    game = prepare(store, {"hp": 9}, {"count": 3, "hp": 2, "morale": 5}, dice=(6, 1, 15, 4, 6, 6)).start()
    before = everything(game.journal)
    game.attack("Blue 1")
    assert [piece.status for piece in game.pieces.values()] == ["fighting", "dead", "fled", "fled"]
    after = everything(game.journal)
    game.journal.undo()
    assert everything(game.journal) == before
    game.journal.redo()
    assert everything(game.journal) == after


def test_what_players_write_is_not_undone_and_has_limits(store):
    journal = prepare(store).journal
    for number in range(limits.ANSWERS_IN_A_SECTION):
        journal.answer("survey", str(number), [number])
    journal.undo()
    journal.answer("survey", "0", "changed")
    assert journal.answers("survey")["0"] == "changed"
    with pytest.raises(GrognardError, match="players may answer"):
        journal.answer("survey", "one more", 1)
    with pytest.raises(GrognardError, match="bytes"):
        journal.answer("survey", "0", "x" * limits.ANSWER_BYTES)


class Evening(RuleBasedStateMachine):
    """Whatever is done, the campaign is always just what it was at that point of its history."""

    @initialize(rules=st.sampled_from(["classic", "cyclopedia", "midlands", "apollyon", "sword-and-sorcery"]))
    def sit_down(self, rules):
        self.folder = tempfile.TemporaryDirectory()
        self.store = Store(Path(self.folder.name))
        party, foes = {"count": 2, "shield": True}, {"count": 3, "hp": "1d8", "morale": 8}
        self.game = prepare(self.store, party, foes, rules=[rules]).start()
        self.history, self.place = [everything(self.game.journal)], 0

    def teardown(self):
        if hasattr(self, "store"):
            self.store.close()
            self.folder.cleanup()

    def act(self, action, *arguments, **more):
        head = self.game.journal.head
        with suppress(GrognardError):
            action(*arguments, **more)
        if self.game.journal.head != head:
            self.history[self.place + 1 :], self.place = [everything(self.game.journal)], self.place + 1

    def someone(self, place):
        members = self.game.fight.members
        return members[place % len(members)].name

    @rule(kind=st.sampled_from(["turn", "tactics", "monsters", "skip"]), dice=st.sampled_from(["app", "table"]))
    def move(self, kind, dice):
        self.act(self.game.move, kind, dice=dice)

    @rule(place=st.integers(0, 9))
    def go_first(self, place):
        self.act(self.game.move, actor=self.game.id(self.someone(place)))

    @precondition(lambda self: self.game.fight.pending)
    @rule(number=st.integers(0, 21), rest=st.booleans())
    def answer(self, number, rest):
        options = self.game.fight.pending.prompt.options
        self.act(self.game.answer, options[number % len(options)] if options else str(number), rest=rest)

    @rule(place=st.integers(0, 9), hp=st.integers(-2, 9), status=st.sampled_from([None, "fighting", "out", "dead"]))
    def change(self, place, hp, status):
        self.act(self.game.change, self.someone(place), status, hp=hp)

    @rule(side=st.integers(0, 1), hidden=st.booleans())
    def add(self, side, hidden):
        self.act(self.game.add, fighter("Wolf", hp="1d6"), side, hidden)

    @rule(place=st.integers(0, 9))
    def remove(self, place):
        self.act(self.game.remove, self.someone(place))

    @precondition(lambda self: self.place)
    @rule()
    def undo(self):
        self.game.journal.undo()
        self.place -= 1

    @precondition(lambda self: self.place + 1 < len(self.history))
    @rule()
    def redo(self):
        self.game.journal.redo()
        self.place += 1

    @rule(through_a_file=st.booleans())
    def restart(self, through_a_file):
        journal = self.game.journal
        own = import_campaign(self.store, export_campaign(journal)).id if through_a_file else journal.id
        self.store.close()
        self.store = Store(Path(self.folder.name))
        self.game.journal = self.store.open(own)

    @invariant()
    def is_as_it_was(self):
        assert everything(self.game.journal) == self.history[self.place]
        assert (self.game.journal.labels()[1] is None) == (self.place + 1 == len(self.history))

    @invariant()
    def can_be_played_on(self):
        fight = self.game.fight
        assert self.game.pieces.keys() == {member.name for member in fight.members if not member.removed}
        if not fight.pending:
            assert (foresee(fight) is None) == (self.game.acting is None) == fight.over
        if fight.over and not fight.pending:
            assert len({piece.side for piece in self.game.board.pieces if piece.status == "fighting"}) < 2


class TestAnEvening(Evening.TestCase):
    settings = settings(max_examples=5, stateful_step_count=25)


@pytest.mark.long
class TestManyEvenings(Evening.TestCase):
    settings = settings(max_examples=100, stateful_step_count=40)
