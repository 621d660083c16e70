"""Tells the styles of stat block apart by their labels and units."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from grognard.engine import ASCENDING
from grognard.engine.model.profile import UNARMOURED_AC
from grognard.errors import GrognardError, suggest
from grognard.importers.fields.directions import find_ascending
from grognard.importers.reading import Entry


@dataclass(frozen=True)
class Style:
    """How one game prints its numbers."""

    title: str
    aliases: str
    ascends: bool = False
    """A bare AC does."""
    base: int = ASCENDING
    """Descending AC is this less an ascending one, and THAC0 is this less an attack bonus."""
    feet: float | None = None
    """A quarter of a human's pace in a round, where movement is always given so."""
    bare_bonus: bool = False
    """In "bite +3 (1d6)" the +3 is to hit, and not magic."""
    levels: bool = False
    """A monster has a level in place of hit dice, and its abilities follow as paragraphs."""
    unarmoured: int | None = None
    """Its AC for no armour, where that does not follow from `base`."""

    @property
    def ac_base(self) -> int:
        return self.base if self.unarmoured is None else UNARMOURED_AC + self.unarmoured


STYLES = {
    "bx": Style("B/X", "b basic becmi ll labyrinthlord bxterse descending"),
    "ose": Style("OSE", "oldschoolessentials"),
    "osric": Style("first edition", "1e adnd add adnd1 adnd1e add1e firstedition 1eosric osric3 osric30", base=20),
    "sw": Style("Swords & Wizardry", "swordswizardry swordsandwizardry snw whitebox"),
    "dd": Style("Dark Dungeons", "darkdungeons ddx", base=20, feet=10),
    "bfrpg": Style("Basic Fantasy", "bf basicfantasy basicfantasyrpg", ascends=True, base=20, feet=10),
    "dcc": Style("DCC", "dungeoncrawlclassics mcc ascending", ascends=True, feet=7.5, bare_bonus=True),
    "acks": Style("ACKS", "adventurerconquerorking", ascends=True, unarmoured=0),
    "lotfp": Style("LotFP", "lamentations lamentationsoftheflameprincess", ascends=True, unarmoured=12),
    "dolmenwood": Style("Dolmenwood", "dw", ascends=True, feet=10, bare_bonus=True, levels=True),
    "shadowdark": Style("Shadowdark", "sd", ascends=True, feet=7.5, bare_bonus=True, levels=True),
    "cairn": Style("Cairn", "cairn2e intotheodd", levels=True),
}
DIALECTS = {name: style.title for name, style in STYLES.items()}
ASCENDING_FROM = {name: style.ac_base for name, style in STYLES.items() if style.ascends}

_TITLES = {
    "bfrpg": "basic[ _-]?fantasy|bfrpg",
    "acks": "acks|adventurer conqueror",
    "lotfp": "lotfp|lamentations of the flame",
    "dolmenwood": "dolmenwood",
    "shadowdark": "shadowdark",
}
_SURE = 3
_OUTVOTED = 8
"""To one."""
_HIGH_BARE_AC = r"ac (?!10)[12]\d\b[^[\n]*"
_BASIC_FANTASY_XP = "37|49|145|205|280|360|405|555|610|670|735|945|1,?015|1,?075|1,?390|1,?480|1,?575|1,?875"
"""Awards in its table that the other games' tables lack."""


def _all_of(*labels: str) -> str:
    return r"(?is)\A" + "".join(rf"(?=.*^(?:{label})$)" for label in labels)


# Each sign adds its weight to a style, and a style needs _SURE to be taken.
_SIGNS = [
    (dialect, weight, field, re.compile(pattern, re.MULTILINE))
    for dialect, weight, field, pattern in (
        ("cairn", 99, "soak", r"\d"),
        ("shadowdark", 12, "movement", r"(?i)^(?:double |triple )?(?:near|close|far)\b"),
        ("shadowdark", 6, "scores", r"(?i)^S\w*:? ?[+-]\d"),
        ("dolmenwood", 12, "saves", r"(?i)D\w*:? ?\d+[\s,]*R\w*:? ?\d+[\s,]*H"),
        ("dolmenwood", 4, "labels", _all_of("level", "hp", "speed")),
        ("acks", 20, "labels", r"(?i)^(?:(?:dungeon|wilderness) enc|attack throw)"),
        ("acks", 8, "fields", _all_of(r"morale [+-][1-4]", r"ac \d\b[^[\n]*")),
        ("acks", 14, "fields", _all_of(r"morale (?:[+-][0-6]|[01])", r"movement \d+' ?\([^\n]*", r"ac \d\b[^\n]*")),
        (
            "lotfp",
            14,
            "fields",
            _all_of("armou?r", r"ac [12]\d\b[^[\n]*", r"movement \d+0'[^\n]*"),
        ),
        ("dcc", 9, "saves", r"(?i)\b(?:fort|ref|will)"),
        ("dcc", 9, "actions", r"d\d"),
        ("dcc", 4, "attacks", r"(?i)[+-] ?\d+ (?:melee|missile|ranged)"),
        ("dcc", 2, "init", r"\d"),
        ("bfrpg", 2, "labels", r"(?i)^dam$"),
        ("bfrpg", 1, "labels", r"^#At$"),
        ("bfrpg", 1, "labels", r"^(?:Mv|Sv)$"),
        ("bfrpg", 1, "labels", r"(?i)^AB$"),
        ("bfrpg", 3, "labels", _all_of(r"no\.? ?(?:of ?)?attacks", "save ?as")),
        ("bfrpg", 9, "labels", _all_of(r"no\.? of attacks", "save as", "movement", "xp") + r"(?!.*^alignment$)"),
        ("bfrpg", 1, "movement", r"(?i)^(?:fly |swim )?[1-8]0(?:'| ?ft)"),
        ("bfrpg", 2, "fields", _all_of(r"saves [a-z-]+: \d[^\n]*") + r"(?!.*^al(?:ignment)?$)"),
        ("bfrpg", 6, "fields", _all_of(_HIGH_BARE_AC, rf"xp (?:{_BASIC_FANTASY_XP})\b[^\n]*")),
        ("bfrpg", 3, "fields", _all_of("save ?as", _HIGH_BARE_AC, r"movement [1-8]0\b[^(\n]*")),
        ("bfrpg", 1, "xp", r"(?i)\bea\b"),
        ("dd", 12, "labels", r"(?i)^(?:wandering|lair) group$"),
        ("dd", 6, "labels", _all_of("type|attack bonus", "xp value", "saves?(?: as)?") + r"(?!.*^thac)"),
        ("ose", 5, "saves", r"(?i)D ?\d+[\s,]*W ?\d"),
        ("ose", 5, "thac0", r"\d ?\[ ?[+-]? ?\d"),
        ("ose", 1, "attacks", r"\d ?×"),
        ("sw", 4, "labels", r"(?i)^(?:CL|HDE|challenge level) ?/ ?XP"),
        ("sw", 2, "ac", r"\d ?\[\d"),
        ("sw", 1, "saves", r"^\d+$"),
        ("osric", 6, "movement", r'\d ?"'),
        ("osric", 4, "xp", r"(?i)(?:/|per) ?hp"),
        ("osric", 3, "labels", r"(?i)^(?:frequency|% in lair|magic resistance|damage/attack|level/xp|SA|SD|SZ)$"),
        ("osric", 3, "labels", r"(?i)^(?:melee attacks|lair chance|BTHB)$"),
        ("osric", 3, "labels", r"(?i)^(?:climate.*|activity cycle|organi[sz]ation)$"),
        ("osric", 3, "movement", r"^(?:90|1[258]0) ?ft"),
        ("bx", 7, "movement", r"^(?:60' ?\(20|90' ?\(30|120' ?\(40|150' ?\(50|180' ?\(60|210' ?\(70|240' ?\(80)"),
        ("bx", 3, "movement", r"^\(\d+'\)|^(?:90|1[258]0)'|^(?:3|6|9|12|15|18|21|24)$"),
        ("bx", 3, "labels", r"(?i)^(?:D|DG|hoard class|THAC[0O]|DAC)$"),
        ("bx", 3, "damage", r"(?<![\dd])\d+-\d"),
    )
]


def named_dialect(name: str | None) -> str | None:
    if name is None:
        return None
    plain = re.sub(r"[^a-z0-9]", "", name.lower())
    for dialect, style in STYLES.items():
        if plain == dialect or plain in style.aliases.split():
            return dialect
    raise GrognardError(f"There is no dialect called '{name[:40]}'. {suggest(name, DIALECTS)}")


def game_named(text: str) -> str | None:
    """The game that the head of a text speaks of, if its AC ascends and no other such game is named there."""
    named = [dialect for dialect, title in _TITLES.items() if re.search(rf"(?i)\b(?:{title})\b", text[:1000])]
    return named[0] if len(named) == 1 else None


def dialects_of(entries: list[Entry], chosen: str | None, named: str | None = None) -> list[str | None]:
    """The style of each entry. One that shows none goes with the others, if they agree on which way AC runs.

    Failing that, or if its AC has to be guessed, it is of the game that the text has `named`.
    """
    if chosen:
        return [chosen] * len(entries)
    evident = _outvoted(entries, [entry.dialect or _evident(entry) for entry in entries])
    seen = Counter(dialect for dialect in evident if dialect not in (None, "cairn"))  # which has no AC
    agreed = len({ASCENDING_FROM.get(str(dialect)) for dialect in seen}) == 1
    usual = seen.most_common(1)[0][0] if agreed else None
    for entry, dialect in zip(entries, evident, strict=True):
        if not dialect and usual in ASCENDING_FROM:
            entry.warnings.append(f"ac: took the style to be {DIALECTS[str(usual)]}, like the others.")
    dialects = [dialect or usual for dialect in evident]
    bases = [
        None if entry.dialect or dialect in ASCENDING_FROM else STYLES[dialect or "bx"].ac_base
        for entry, dialect in zip(entries, dialects, strict=True)
    ]
    find_ascending(entries, bases)
    for place, entry in enumerate(entries if named else ()):
        from_zero = named == "acks" and not dialects[place] and re.match(r"\d\b(?! ?\[)", entry.values.get("ac", ""))
        if from_zero or (entry.ac_base and named != "acks"):
            dialects[place], entry.ac_base = named, None
            entry.warnings = [warning for warning in entry.warnings if not warning.startswith("ac: read")]
            entry.warnings.append(f"ac: took the style to be {DIALECTS[str(named)]}, which the text names.")
    return dialects


def _outvoted(entries: list[Entry], evident: list[str | None]) -> list[str | None]:
    """Among many that have the same labels, the few that look like another game do so by chance."""
    votes = defaultdict[tuple[str, ...], Counter[str]](Counter)
    for entry, dialect in zip(entries, evident, strict=True):
        votes[tuple(entry.labels)].update(filter(None, [dialect]))
    kept = []
    for entry, dialect in zip(entries, evident, strict=True):
        alike = votes[tuple(entry.labels)]
        rare = dialect and not entry.dialect and alike[dialect] * _OUTVOTED <= alike.total() - alike[dialect]
        kept.append(None if rare else dialect)
    return kept


def _evident(entry: Entry) -> str | None:
    labels = "\n".join(entry.labels)
    fields = "\n".join(f"{field} {text}" for field, text in entry.values.items())
    texts = entry.values | {"labels": labels, "fields": f"{labels}\n{fields}"}
    scores: Counter[str] = Counter()
    for dialect, weight, field, sign in _SIGNS:
        if sign.search(texts.get(field, "")):
            scores[dialect] += weight
    # The styles whose AC descends share their signs, so those count together against any that ascends.
    descending = Counter({dialect: score for dialect, score in scores.items() if dialect not in ASCENDING_FROM})
    ascending = max(ASCENDING_FROM, key=lambda dialect: scores[dialect])
    if scores[ascending] > descending.total():
        return ascending if scores[ascending] >= _SURE else None
    if descending.total() < _SURE or scores[ascending] == descending.total():
        return None
    return "ose" if scores["ose"] >= _SURE else descending.most_common(1)[0][0]
