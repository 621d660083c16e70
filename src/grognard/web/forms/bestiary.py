"""The files of creatures that a referee opens, to tick those that are wanted."""

from pydantic import Base64Bytes, Field

from grognard.errors import GrognardError
from grognard.importers import Reading, Readings, read_together
from grognard.importers.reading import File
from grognard.web import limits
from grognard.web.site import Posted


class Sent(Posted):
    name: str = Field(max_length=300)
    content: Base64Bytes

    @property
    def file(self) -> File:
        return File(self.name, lambda: self.content)


class Opened(Posted):
    files: tuple[Sent, ...] = ()
    dialect: str | None = None

    def read(self) -> Readings:
        if len(self.files) > limits.LISTED_CREATURES:
            raise GrognardError(f"At most {limits.LISTED_CREATURES:,} files can be opened at once.")
        creatures, problems, notes = list[Reading](), list[str](), list[str]()
        for found in read_together([sent.file for sent in self.files], self.dialect):
            creatures += found.creatures
            problems += found.problems
            notes += found.notes
            if max(len(creatures) + len(problems), len(notes)) > limits.LISTED_CREATURES:
                raise GrognardError(f"At most {limits.LISTED_CREATURES:,} creatures can be listed at once.")
        return Readings(tuple(creatures), tuple(problems), tuple(notes))
