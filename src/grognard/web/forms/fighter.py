"""The form for adding fighters: in words, as pasted stat blocks, ticked in a file, or written out."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pydantic import Json

from grognard.campaign.library import Library
from grognard.campaign.sheet import sheet_of
from grognard.dice import DiceSource, SeededDice
from grognard.errors import GrognardError
from grognard.importers import DIALECTS
from grognard.importers.reading import quoted
from grognard.results.creatures import worn
from grognard.results.display import plain
from grognard.scenario.creatures.bestiary import all_creatures
from grognard.scenario.creatures.characters import all_classes
from grognard.scenario.creatures.spec import ABILITIES, CreatureSpec
from grognard.scenario.creatures.starters import all_starters
from grognard.scenario.files import Fields
from grognard.scenario.words import read_party, with_numbers_rolled
from grognard.web.forms.creature_boxes import plain_sections, trait_sections, weapon_boxes
from grognard.web.forms.editor import Written, as_written
from grognard.web.forms.paste import Paste, read_paste, remarks_on
from grognard.web.site import templates


class Chosen(Written):
    words: str = ""
    paste: str = ""
    dialect: str | None = None
    ticked: tuple[Json[dict[str, Any]], ...] = ()
    """Creatures of a file, as they were read and listed."""
    side: int = 1
    hidden: bool = False

    @cached_property
    def pasted(self) -> Paste:
        return read_paste(self.paste or self.words, self.dialect)

    def fighters(
        self, library: Library | None = None, dice: DiceSource | None = None
    ) -> tuple[Sequence[CreatureSpec | Fields], list[str]]:
        """With whatever there is to say about how they were read."""
        library = library or Library()
        if self.ticked:
            if self.words or self.paste or self.fields or self.more:
                raise GrognardError("Creatures are ticked, and others are written too. Add one lot at a time.")
            return [CreatureSpec.read(fields) for fields in self.ticked], []
        if self.words and not self.paste:
            words, rolls = with_numbers_rolled(self.words, dice or SeededDice())
            try:
                party = read_party(words, None, library.specs)
                return party.fighters, [*rolls, *party.warnings]
            except GrognardError:
                if "ac" not in self.words.lower().replace("(", " ").split():  # or else it is a stat block
                    raise
        if self.paste or self.words:
            return self._read_in()
        if not (self.fields or self.more):
            raise GrognardError("Nobody is named. Fill in the form, or tick a creature.")
        return [self.read(library.weapons)], []

    def _read_in(self) -> tuple[list[CreatureSpec], list[str]]:
        found, unread = self.pasted.found, self.pasted.unread
        if not found.creatures:
            raise GrognardError(" ".join(found.problems))
        remarks = [f"Not added: {problem}" for problem in found.problems]
        remarks += [f"Nothing was added from {quoted(unread)}."] if unread and unread != self.paste else []
        remarks += [f"{one.name}: {warning}" for one in found for warning in remarks_on(one)]
        return [one.spec for one in found], [*remarks, *found.notes]

    def left_over(self) -> dict[str, Any]:
        """For the reply: the part of a paste that goes back into its box."""
        return {"keep": {"paste": self.pasted.unread}} if self.paste and self.pasted.unread else {}


templates.globals.update(
    as_written=as_written,
    plain_sections=plain_sections,
    trait_sections=trait_sections,
    weapon_boxes=weapon_boxes,
    sheet_of=sheet_of,
    remarks_on=remarks_on,
    worn=worn,
    plain=plain,
    ability_names=ABILITIES,
    dialects=DIALECTS,
    creature_names=sorted(all_creatures()),
    class_names=(*all_classes(), *all_starters()),
)
