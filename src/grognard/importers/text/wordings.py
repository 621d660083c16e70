"""Rewrites other ways of setting out a block as labels followed by values. Every line keeps its place."""

import re

from grognard.importers.fields.classes import CLASS_NAMES
from grognard.importers.reading import NOTHING
from grognard.importers.text.cairn import labelled_cairn
from grognard.importers.text.labels import PATTERNS
from grognard.importers.text.sentences import HIT_DICE, ROLL, labelled_sentences
from grognard.importers.typography import without_links

_LABEL = "|".join(pattern.pattern for _, _, pattern in PATTERNS)
_MODIFIER = r"[+-]?\d"
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        # Markdown and Homebrewery: rules, fences, and the ends of a table's rows.
        (r"(?<=:)\n\| ?(.*)", r" \1\n"),
        (r'^!!! \w+ "(.*)"$|^\{\|.*|^\|[-}]$', r"\1"),
        (r"^(?:#+ )?Attacks:?(?=\n+Attacks:)", ""),
        # A label with a line to itself: a heading, a term to define, or a wiki's cell.
        (
            rf"(?i)^(?:#+ |! ?)((?!special|spells|treasure|attacks)(?:{_LABEL})):?(\n+)(?:\| ?)?(?=.{{0,12}}\d)",
            r"\2\1: ",
        ),
        (rf"(?i)^(?:! ?)?({_LABEL})\n[:|] (?=.+$)", r"\n\1: "),
        (r'^(?:~~~|```|:::).*?\b(?:name|title)="([^"\n]{1,80})".*', r"# \1"),
        (r"^[|:+=~^ \u2500-\u257f-]{3,}$|^(?:_{3,}|\{\{.*|\}\}|```.*)$", ""),
        (r"^[|^] ?| ?\|$", ""),
        (r"(?i)^(?:stat(?:istic)?s?|attributes?|field|property|name|monster|creature) ?\| ?(?=[^|\n]+$)", ""),
        (r"^!{1,4} ?(?=[A-Z])", "# "),
        (r"(?i)^((?:Movement|Move|Speed)\b.*\n)(?:Movement|Move|Speed) ?\((fly|swim|burrow|climb)\w*\):", r"\1\2:"),
        # A count of attacks that opens a sentence.
        (r"(?<=\d[.,;] )([1-9]) attacks?: (?=\d+[d-]\d)", r"#AT \1, Dmg "),
        # A label that says what its value holds, and an ascending AC that comes first.
        (rf"(?im)^({_LABEL}) ?[(\[][a-z /]{{1,12}}[)\]](?=:)", r"\1"),
        (r"(?<=AC)(:? )(\[\d\d?\]) ?(-?\d\d?)\b", r"\1\3 \2"),
        # A web page's cells, run together as they were copied.
        (r"(?<=[a-z])(?=Armou?r Class)|(?<=^Save As)(?=[A-Z])", " "),
        # YAML's keys and quotation marks.
        (r"^(?i:title|name)(?::| =) \"?([^\"\n]{1,80})\"?$", r"# \1"),
        (r"(?:^|(?<=[|;,] ))([a-z]+)_([a-z]+):", r"\1 \2:"),
        (r"^([a-z ]+: )\"([^\"\n]*)\"$", r"\1\2"),
        # Scores under a row of their initials.
        (
            r"(?i)^S(?:tr)?\W+D(?:ex)?\W+C(?:on)?\W+I(?:nt)?\W+W(?:is)?\W+Cha?(\n+)"
            + r"[ |\t]+".join([f"({_MODIFIER})"] * 6)
            + "$",
            r"S \2, D \3, C \4, I \5, W \6, Ch \7\1",
        ),
        (r"(?i)(armou?r class:? )AC ?(?=-?\d)", r"\1"),
        # A character's class, between its name and its scores.
        (rf"(?i)(?<=\w\n)((?:\w+ )?(?:{CLASS_NAMES}) \d\d?|level \d\d? (?:{CLASS_NAMES}))(?=\n+STR)", r"Class: \1"),
        # A wiki's heading, and a pace with no label.
        (r"^(?!#)(.{2,60}?) ?\[edit(?: source)?\]$|^={2,6} ?([^=\n]{2,60}?) ?={2,6}$", r"# \1\2"),
        (r"^([a-z ]{3,30} )?(?=\d+0' ?[/(] ?\d+0'[^:;.\n]{0,30}, AC \d)", r"\1MV "),
        # Dolmenwood leaves out the speed of what only swims or flies.
        (r"(?<=\))(\s)((?:Swim|Fly|Burrow) \d+\sMorale)", r"\1Speed \2"),
    )
]
_VALUE_FIRST = re.compile(
    r"(?:(?<=[(,;:])|(?<=[,;:] )|(?<=[,;]\n)|^)(?:and )?(?:"
    rf"(?P<HD>{HIT_DICE}) ?(?:HD|hit di(?:ce|e))"
    rf"|(?P<hp>\d{{1,3}}(?:, \d{{1,3}}){{0,30}}?)\s?(?:hp|hit points)|(?P<AC>-?\d{{1,2}}) ?AC"
    rf"|(?P<AB>[+-]\d{{1,2}}) to[ -]hit|(?P<Dmg>{ROLL}) (?:damage|dmg)|(?P<ML>\d{{1,2}}) morale"
    r"|(?P<Level>0)(?:th)?[ -]level|(?P<XP>\d{1,3}(?:,\d{3})?|\d{4,5}) ?xp"
    r")(?=(?: each)?(?:[,;.)]| ?\(\d|$))",
    re.I | re.M,
)
_DASHED = re.compile(rf"(?<![\w/])(?=[A-Z])(?i:({_LABEL})) - (?=\S)")
_ATTACKS_BEFORE = re.compile(r"(?i)\b(?:at[tk]?s?|attacks?|special|s[adp])\b[^\n]*(?:\n[*•-] [^\n]*)*$")
_AN_AC = re.compile(r"(?<![a-z])A?AC(?![a-z])|armou?r(?: class|:| \d)", re.I)
_MARGIN = re.compile(
    rf"^(?:> ?)+(?:\[![\w-]{{1,20}}\][+-]? ?)?|^:(?=\w)|^#+ (?=Attacks?:?\n+.*d\d|AC -?\d.*,)"
    rf"|^[*•+-] (?=(?:{_LABEL}|STR|DEX|WIL)(?: \([a-z]{{2,5}}\))?(?::? [^\n:.]{{0,30}}\d|:? [\w /+-]{{1,20}}$))",
    re.I | re.M,
)
"""The marks of a quotation, and a bullet or the mark of a heading before a field."""
_ROW = re.compile(
    rf"^(?:(?:{_LABEL})[.:]?|[^|&\n]{{0,30}}(?= ?\|.*\n+(?:{_LABEL})[.:]? ?\|)) ?[|&].*|^& .*", re.I | re.M
)
"""Of a table with a label at the head of each row, or the names above it."""

_TWO_LINE_ROW = re.compile(r"^(?:\| ?)?([^|&\n]{2,30}([|&]).*)\n(?:\| ?)?\2(.*)", re.M)
"""The second has no label."""

_FRONT_MATTER = re.compile(r"\A\s*(?:---|\+\+\+)\n(?:[\w -].*\n){1,50}?(?:---|\+\+\+)$", re.M)
_OF_THE_PAGE = re.compile(rf"^(?!(?:title|name)(?::| =)|{_LABEL}|armou?r_|hit_).+", re.I | re.M)
"""A line of front matter that is not about the creature."""

_ANOTHER_PACE = re.compile(
    r"^(Move(?:ment)?:|Speed:)(\n| )(.*)\n(?i:(Fly|Swim|Burrow|Climb|Web)):(\n| )(.*)", re.MULTILINE
)
"""Another way of moving, on a line of its own."""

_NAMED_BY_DICE = re.compile(r"^\d{1,2} ?HD(?:[ \t]\d{1,2} ?HD)+$", re.M)
"""The heads of columns."""


def relabelled(text: str) -> str:
    text = _MARGIN.sub("", _FRONT_MATTER.sub(_front_matter, text))
    text = labelled_cairn(_TWO_LINE_ROW.sub(_one_row, text))
    text = without_links(labelled_sentences(text))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _ANOTHER_PACE.sub(_one_pace, text)
    text = _DASHED.sub(_dashed, text)
    text = _VALUE_FIRST.sub(_label_first, text)
    text = _NAMED_BY_DICE.sub(lambda row: "\t".join(f"{dice}-HD" for dice in re.findall(r"\d+", row[0])), text)
    text = _ROW.sub(lambda row: re.sub(r" ?[|&] ?" if "|" not in row[0] else r" ?\| ?", "\t", row[0]), text)
    return re.sub(r" ?[|·] ?| • ", "; ", text)


def _front_matter(front: re.Match[str]) -> str:
    """Its numbers are only an index to a block that the page also prints."""
    kept = _OF_THE_PAGE.sub("", front[0])
    if re.search(r"(?m)^\W*(?:AC|Armou?r Class)\W{1,6}\d", front.string[front.end() : front.end() + 2000]):
        return re.sub(r"(?im)^(?!title|name).+", "", kept)
    return kept


def _one_pace(found: re.Match[str]) -> str:
    """Kinds side by side each keep their own."""
    label, first_gap, usual, way, second_gap, other = found.groups()
    above, below = ([cell.strip() for cell in row.split("|")] for row in (usual, other))
    if len(above) != len(below):
        above, below = [usual], [other]
    paces = (
        ", ".join(said for cell, said in ((one, one), (two, f"{way} {two}")) if not NOTHING.fullmatch(cell)) or one
        for one, two in zip(above, below, strict=True)
    )
    return label + first_gap + " | ".join(paces).strip() + "\n" + second_gap.strip(" ")


def _dashed(found: re.Match[str]) -> str:
    """The dash in "AC - 5" is a colon if other labels nearby have one, and otherwise a minus."""
    nearby = _DASHED.findall(found.string, max(found.start() - 120, 0), found.end() + 120)
    return f"{found[1]}: " if len(set(nearby)) > 1 else found[0]


def _one_row(found: re.Match[str]) -> str:
    """The second line carries on the cells of the first, if any of those is unfinished."""
    label, *above = (cell.strip() for cell in found[1].removesuffix("|").split(found[2]))
    below = [cell.strip() for cell in found[3].removesuffix("|").split(found[2])]
    if len(above) != len(below) or (all(below) and not any(re.search(r"(?:[,+/]| or| and)$", cell) for cell in above)):
        return found[0]
    if not re.search(r"\w", found[3]):
        return found[0]
    return " | ".join((label, *map(" ".join, zip(above, below, strict=True)))) + "\n"


def _label_first(found: re.Match[str]) -> str:
    """Such as "2 HD" or "9 hp" in a list of fields, but not as an aside to one."""
    text, label = found.string, str(found.lastgroup)
    before, after = text[max(found.start() - 150, 0) : found.start()], text[found.end() : found.end() + 150]
    before, after = before.rpartition("\n\n")[2], after.partition("\n")[0]
    if not _AN_AC.search(before + found[0] + after):
        return found[0]
    aside = re.search(r"\([^()]*$", before)
    if aside and not _AN_AC.search(aside[0] + found[0] + after.partition(")")[0]):
        return found[0]
    if re.search(rf"(?i)(?:{_LABEL}): ?$", before) or (label in ("AB", "Dmg") and _ATTACKS_BEFORE.search(before)):
        return found[0]
    opens = not before.strip(" ")[-1:].strip() and not after.startswith((",", ";"))
    return found[0] if opens else f"{label} {found[label]}" + "\n" * found[0].count("\n")
