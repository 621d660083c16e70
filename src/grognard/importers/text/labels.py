"""The labels that stat blocks give to each field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grognard.importers.fields.classes import CLASS_NAMES

_NUMBER = r"[-+]? ?\d"
_DICE = r"d?\d"
_ANY = r"[^\s,;.)\]]"
_WORN = r"(?:as )?(?:leather|chain|plate|unarmou?red)\b"
_SAVE = r"\d|[a-z][a-z.-]{0,12}:?\s?[+-]?\d|N[MH]\b|normal|as |by |see |fighter of"
_PACE = r"\(?\d|fly|swim|nil|none|near|close|far|double|(?-i:Slow|Normal|Fast)\b"
_LEVEL = rf"\*|\d{{1,2}}\b(?![a-z]| (?:{CLASS_NAMES})s?(?::| \())|(?<=: )[a-z]"
"""In "Level 3 Fighter: AC 4", the level is part of the heading."""


@dataclass(frozen=True)
class _Field:
    short: str
    """Labels that are not English words."""
    long: str
    """Labels that could also be words of a sentence."""
    value: str = ""
    """How its value begins. Without this, anything may follow."""


SOAK = "Cairn armour"
"""No book prints this. It is what `cairn` labels the Armor of that game, which is no AC."""
FIELDS = {
    "ac": _Field(
        r"D?AC|A\.C\.?|(?:descending AC|AC descending)",
        rf"armou?r(?: |-)?class|armou?r(?=:| ?[12]\d\b| \d ?\[)|(?:armou?r|def(?:en[cs]e)?)(?=:? {_WORN})",
        rf"{_NUMBER}|{_WORN}",
    ),
    "aac": _Field("AAC|ascending AC|AC ascending", "ascending armou?r class", _NUMBER),
    "soak": _Field(SOAK, "", r"\d"),
    "hd": _Field(r"HD|H\.D\.?", "hit(?: |-)?di(?:ce|e)", _DICE),
    "level": _Field("LVL?", "class/level|class(?=:)|level", _LEVEL),
    "hp": _Field(r"(?:(?:avg|average|max) )?HPs?|H\.P\.?|HTK", r"hit(?: |-)?points?|(?-i:Hits)(?=:? \d+[,;\n])", _DICE),
    "thac0": _Field("THAC[0O]|TH0", r"to hit A\.?C\.? ?0", _NUMBER),
    "bonus": _Field("B?AB|BT?HB|HB", "(?:base )?(?:attack|atk|to(?: |-)hit|hit) bonus|to(?: |-)hit(?=:)", _NUMBER),
    "throw": _Field("", "attack throws?", r"-?\d"),
    "attacks": _Field(
        r"(?:# ?|No\.? ?)AT[TK]?S?|(?:melee )?AT[TK]S?|(?-i:AT)",
        r"(?:(?:no\.?|number|#) ?(?:of )?|melee )?attacks?(?: per round|/round|\(s\)| forms)?",
    ),
    "missiles": _Field("", "(?:missile|ranged) attacks?", r"\d|none|nil|[a-z ]+\("),
    "damage": _Field(
        "DMG|DAM|DG|D/A(?:TT?)?|D",
        r"(?:damage|dmg|dam) ?/ ?att(?:acks?)?|attacks? ?/ ?damage|(?<!critical )damage(?: per attack)?",
    ),
    "movement": _Field("MV|MOV", "move(?:ment)?(?: rate)?|speed", _PACE),
    "saves": _Field("SVS?|SAV|(?-i:ST)", "sav(?:ing throws?|es?)(?: as)?", _SAVE),
    "morale": _Field("ML|MOR|MRL", "morale?", r"[+-]?\d|n/a"),
    "xp": _Field(
        r"(?:CL|HDE|LVL?|level|challenge level) ?/? ?X\.?P\.?(?: value)?|E?XPV?(?: value)?|X\.P\.(?: value)?",
        "experience(?: points| value)?",
        r"<? ?\d|[AB]/\d",
    ),
    "special": _Field("SA|SD|SP|SQ", "special(?: (?:attacks?|defen[cs]es?|abilit(?:y|ies)|qualities))?"),
    "resistance": _Field(r"MR(?=:?\s?\d+%)", "magic resistance", r"\d|standard|nil|none|see "),
    "spells": _Field("", "spells(?: prepared| memori[sz]ed)?(?=:)"),
    "gear": _Field("", "(?:gear|equipment|items|weapons?|carries)(?=:)"),
    "kind": _Field("", r"(?:monster )?type(?=:|\t| ?\|)"),
    "size": _Field("SZ", "size", r"[TSMLHG]\b|tiny|small|medium|man|large|huge|gar|gig|var"),
    "actions": _Field("", "act(?:ion dice|ion die)?", r"\d*d\d"),
    "init": _Field("INIT", "initiative", r"[-+]? ?\d|\(|special"),
    "other": _Field(
        r"(?-i:AL|Al|NA|TT|HC|CL|CR|INT|Int|IN|Crit|Enc|Hoard)|%(?: in |\x20)lair|# ?APP(?:earing)?"
        r"|# ?ENC|Freq|No\.? ?(?:App(?:earing)?|Enc(?:ountered)?)\.?",
        "alignment|number (?:appearing|encountered)|treasure(?: type)?|hoard class|frequency|intelligence"
        "|lair probability|psionic ability|challenge level|attack/defen[cs]e modes"
        "|senses|lair chance|loot|habitat|(?:wandering|lair) group|encounters|behaviou?r|speech|possessions"
        "|climate(?: ?/ ?terrain)?|terrain|organi[sz]ation|activity cycle|active time|diet|rarity"
        r"|(?:dungeon|wilderness) enc(?:ounters?|\.)?",
    ),
}
"""`other` stands for everything that has no bearing on a fight."""

REPEATABLE = ("special", "other", "hp", "gear")
_UNMISTAKABLE = ("AC", "HD", "HP", "hp", "THAC0", "ML", "MV", "XP")
"""Labels whatever follows them, so that a bad value is reported under its own field."""

_ABILITY = (
    "str(?:ength)?|int(?:elligence)?|wi(?:s(?:dom)?|l)|dex(?:terity)?|con(?:stitution)?|ch(?:a|r|arisma)?|co|[sidwc]"
)
_SCORE = rf"(?:{_ABILITY}):?\s?[+-]?\s?\d{{1,2}}(?![\dd]|-\d)(?:/\d\d)?(?: ?\([+-]?\d\))?"
_SCORES = re.compile(
    rf"(?=S){_SCORE}(?:[,;]?\s{{0,2}}{_SCORE}){{2,5}}|(?=str){_SCORE}(?:[,;]?\s{_SCORE})?", re.IGNORECASE
)
_FORMS = [(name, form == "short", getattr(field, form)) for name, field in FIELDS.items() for form in ("long", "short")]
PATTERNS = [
    (name, short, re.compile("(?:" + forms.replace(" ", r"\s") + ")(?![a-z])", re.IGNORECASE))
    for name, short, forms in _FORMS
    if forms
]
_VALUES = {name: re.compile(field.value or _ANY, re.IGNORECASE) for name, field in FIELDS.items()}
_AFTER = re.compile(r"\.?(?P<colon> ?[:=]+|\t)?\s{0,3}")
_SOME_VALUE = re.compile(r"\s[^\s,;.)]")
_D_VALUE = re.compile(r"\d*d\d|\d+d|\d+ ?- ?\d|[1-6]\b(?! W ?\d)|[a-z]{2}", re.IGNORECASE)
_BEFORE_ATTACKS = re.compile(r"[\d)\]] $")
_BY = re.compile(r"\b(?:by|per)\s$", re.IGNORECASE)
_OF_AN_ABILITY = re.compile(
    r"\b(?:(?:Sneak|Surprise|Pack|Div(?:e|ing)|Charge|Swoop(?:ing)?|Leap(?:ing)?|Rear|Death) Attack"
    r"|(?:Keen|Acute|Heightened|Sharp) Senses)\Z"
)
_SILVER = re.compile(r"(?<=\d\s)(?:sp|SP(?! \w)|SP (?:and|in|each)\b)")
_DWARF = re.compile(r"\d\d?[,;]\shp", re.IGNORECASE)
"""In "AC 4; D 3; hp 14", D is a class."""

CANDIDATE = (
    r"(?<![\w'/#-])(?="
    + "|".join(pattern.pattern for _, _, pattern in PATTERNS)
    + r"|S(?:tr(?:ength)?)?:?\s?[+-]?\s?\d)"
)
"""Matches wherever a label may begin."""
_CANDIDATE = re.compile(CANDIDATE, re.IGNORECASE)


@dataclass(frozen=True)
class Label:
    field: str
    text: str
    start: int
    end: int
    """Where its value begins."""
    marked: bool = False
    """A colon or a tab follows it."""


def label_at(text: str, start: int) -> Label | None:
    """The label that begins here, if these words are one and not part of a value or a sentence."""
    if scores := _SCORES.match(text, start):
        return Label("scores", scores[0], start, scores.end())
    matches = [(found, name, short) for name, short, pattern in PATTERNS if (found := pattern.match(text, start))]
    if not matches:
        return None
    found, name, short = max(matches, key=lambda match: match[0].end())
    after = _AFTER.match(text, found.end())
    assert after
    label = Label(name, found[0], start, after.end(), marked=bool(after["colon"]))
    if label.text.upper() == "D":
        return _label_d(label, text)
    return label if _is_label(label, short, text) else None


def is_a_label(cell: str) -> bool:
    """And nothing more."""
    label = label_at(f"{cell.rstrip(':.')}: 1", 0)
    return bool(label and label.text.rstrip(".") == cell.rstrip(":."))


def labels_in(text: str, start: int = 0, end: int | None = None) -> Iterator[Label]:
    marks = _CANDIDATE.finditer(text, start, len(text) if end is None else end)
    return filter(None, (label_at(text, mark.start()) for mark in marks))


def _before(label: Label, text: str) -> str:
    return text[max(label.start - 2, 0) : label.start].rstrip(" ")[-1:]


def _separated(label: Label, text: str) -> bool:
    """It follows punctuation, or opens a line or the text."""
    return _before(label, text) in "\n\t,;:.([|•"


def _ends_a_title(label: Label, text: str) -> bool:
    """Of an ability, such as "Sneak Attack" or "Keen Senses"."""
    return bool(_OF_AN_ABILITY.search(text, max(label.start - 12, 0), label.start + len(label.text)))


def _is_label(label: Label, short: bool, text: str) -> bool:
    """The more a label looks like an ordinary word, the more signs it needs."""
    separated, capital = _separated(label, text), not label.text.islower()
    if not label.marked and _BY.search(text, max(label.start - 4, 0), label.start):
        return False  # as in "THAC0 by HD"
    if not short and _ends_a_title(label, text):
        return False
    if label.marked:
        return short or separated or capital
    if _SILVER.match(text, label.start):
        return False
    word_end = label.start + len(label.text)
    if not (short or capital) and text[word_end : word_end + 2] in (". ", ".\n"):
        return False  # the last word of a sentence, wrapped to the start of a line
    if label.text in _UNMISTAKABLE and separated and _SOME_VALUE.match(text, word_end):
        return True
    in_a_list = " " in label.text and text[label.start - 1 : label.start] in ("\n", "") and label.field in ("ac", "hd")
    if in_a_list and capital and text[label.end : label.end + 1].isupper() and text[word_end] == " ":
        return True  # as in "Armour Class Usually 7"
    if not _VALUES[label.field].match(text, label.end):
        return False
    if FIELDS[label.field].value:
        return short or separated or capital
    if short:
        return separated or capital or text[max(label.start - 2, 0) : label.start].rstrip().isdigit()
    after_a_number = (
        capital
        and label.field == "attacks"
        and bool(_BEFORE_ATTACKS.search(text, max(label.start - 2, 0), label.start))
    )
    return after_a_number or (separated and (capital or text[label.end].isdigit()))


def _label_d(label: Label, text: str) -> Label | None:
    """D is damage, unless it is Dexterity, a dwarf, a die or a save."""
    value = text[label.end : label.end + 6]
    joined = label.end == label.start + 1
    if "\n" in text[label.start : label.end] and text[label.start - 1 : label.start] in ("\n", ""):
        return None if not value[:1].isdigit() else label  # a letter of the alphabet, over its creatures
    if re.match(r"D(?:\. [A-Z]| in )", text[label.start : label.start + 5]):
        return None  # the letter of a room, or a treasure type
    if (joined and not re.match(r"\d+(?:d| ?-)", value)) or _DWARF.match(text, label.end):
        return None
    separated, number = _separated(label, text), value[:1].isdigit()
    if _D_VALUE.match(text, label.end):
        return label if separated or (label.text == "D" and number) else None
    dexterity = separated and number and _before(label, text) != ":"
    return Label("other", label.text, label.start, label.end) if dexterity else None
