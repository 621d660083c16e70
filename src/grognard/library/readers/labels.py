"""The labels that stat blocks, tables and notes give to each field."""

import re
from dataclasses import dataclass
from functools import lru_cache

_NUMBER = r"[-+]? ?\d"
_DICE = r"d?\d"
_ANY = r"[^\s,;.)\]]"
_SAVE = r"\d|[a-z][a-z.-]{0,12}:?\s?[+-]?\d|N[MH]\b|normal|as |by |see "


@dataclass(frozen=True)
class _Field:
    short: str
    """Labels that are not English words."""
    long: str
    """Labels that could also be words of a sentence."""
    value: str = ""
    """How its value begins. Without this, anything may follow."""


FIELDS = {
    "ac": _Field(r"D?AC|A\.C\.?|(?:descending AC|AC descending)", "armou?r class|armou?r(?=:)", _NUMBER),
    "aac": _Field("AAC|ascending AC|AC ascending", "ascending armou?r class", _NUMBER),
    "hd": _Field(r"HD|H\.D\.?", "hit di(?:ce|e)", _DICE),
    "level": _Field("LVL?", "class/level|class(?=:)|level", r"\d{1,2}\b(?![a-z])|(?<=: )[a-z]"),
    "hp": _Field(r"HPs?|H\.P\.?|HTK", "hit points?", _DICE),
    "thac0": _Field("THAC[0O]|TH0", "to hit AC ?0", _NUMBER),
    "bonus": _Field("B?AB|BHB", "(?:attack|atk|to-hit|hit) bonus|to(?: |-)hit(?=:)", _NUMBER),
    "attacks": _Field(
        r"(?:# ?|No\.? ?)AT[TK]?S?|ATTS?|ATKS?|(?-i:AT)",
        r"(?:(?:no\.?|number|#) ?(?:of )?)?attacks?(?: per round|/round)?",
    ),
    "damage": _Field("DMG|DAM|DG|D/A(?:TT?)?|D", "damage(?: ?/ ?attacks?| per attack)?"),
    "movement": _Field("MV|MOV", "move(?:ment)?(?: rate)?|speed", r"\(?\d|fly|swim|nil|none"),
    "saves": _Field("SV|(?-i:ST)", "sav(?:ing throws?|es?)(?: as)?", _SAVE),
    "morale": _Field("ML|MOR", "morale?", r"\d"),
    "xp": _Field(
        r"(?:CL|LVL?|level|challenge level) ?/ ?X\.?P\.?(?: value)?|E?XPV?(?: value)?|X\.P\.(?: value)?",
        "experience(?: points| value)?",
        r"\d",
    ),
    "special": _Field("SA|SD|SP|SQ", "special(?: (?:attacks?|defen[cs]es?|abilit(?:y|ies)|qualities))?"),
    "resistance": _Field(r"MR(?=:?\s?\d+%)", "magic resistance", r"\d|standard|nil|none|see "),
    "spells": _Field("", "spells(?: prepared| memori[sz]ed)?(?=:)"),
    "size": _Field("SZ", "size", r"[TSMLHG]\b|tiny|small|medium|man|large|huge|gar"),
    "actions": _Field("", "act(?:ion dice|ion die)?", r"\d*d\d"),
    "init": _Field("INIT", "initiative", r"[-+]? ?\d|\(|special"),
    "other": _Field(
        r"(?-i:AL|Al|NA|TT|HC|CL|CR|INT|Int|IN|Crit)|% in lair|# ?APP|No\.? ?(?:App(?:earing)?|Enc(?:ountered)?)\.?",
        "alignment|number (?:appearing|encountered)|treasure(?: type)?|hoard class|frequency|intelligence"
        "|lair probability|psionic ability|challenge level|attack/defen[cs]e modes",
    ),
}
"""`other` stands for everything that has no bearing on a fight."""

REPEATABLE = ("special", "other", "hp")
_UNMISTAKABLE = ("AC", "HD", "HP", "hp", "THAC0", "ML", "MV", "XP")
"""Labels whatever follows them, so that a bad value is reported under its own field."""

_SCORE = r"(?:S(?:tr)?|I(?:nt)?|W(?:is)?|D(?:ex)?|C(?:on|ha?|o)?):? ?\d{1,2}(?:/\d\d)?"
_SCORES = re.compile(rf"(?=S){_SCORE}(?:[,;]?\s{_SCORE}){{2,5}}", re.IGNORECASE)
_FORMS = [(name, form == "short", getattr(field, form)) for name, field in FIELDS.items() for form in ("long", "short")]
_PATTERNS = [
    (name, short, re.compile("(?:" + forms.replace(" ", r"\s") + ")(?![a-z])", re.IGNORECASE))
    for name, short, forms in _FORMS
    if forms
]
_VALUES = {name: re.compile(field.value or _ANY, re.IGNORECASE) for name, field in FIELDS.items()}
_AFTER = re.compile(r"\.?(?P<colon> ?[:=]+|\t)?\s{0,3}")
_D_VALUE = re.compile(r"\d*d\d|\d+d|\d+ ?- ?\d|[1-6]\b(?! W ?\d)|[a-z]{2}", re.IGNORECASE)
_DWARF = re.compile(r"\d\d?[,;]\shp", re.IGNORECASE)
"""In "AC 4; D 3; hp 14", D is a class."""

CANDIDATE = r"(?<![\w'/#-])(?=" + "|".join(pattern.pattern for _, _, pattern in _PATTERNS) + r"|S(?:tr)?:? ?\d)"
"""Matches wherever a label may begin."""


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
        return Label("other", "scores", start, scores.end())
    matches = [(found, name, short) for name, short, pattern in _PATTERNS if (found := pattern.match(text, start))]
    if not matches:
        return None
    found, name, short = max(matches, key=lambda match: match[0].end())
    after = _AFTER.match(text, found.end())
    assert after
    word, marked = found[0], bool(after["colon"])
    before = text[max(start - 2, 0) : start].rstrip(" ")[-1:]
    separated = before in "\n\t,;:.([|•"
    fitting = bool(_VALUES[name].match(text, after.end()))
    if word.upper() == "D":
        if (
            not marked
            and after.end() == found.end()
            and not re.match(r"\d+(?:d| ?-)", text[found.end() : found.end() + 6])
        ):
            return None
        if _DWARF.match(text, after.end()):
            return None
        if not _D_VALUE.match(text, after.end()):
            dexterity = separated and before != ":" and text[after.end() : after.end() + 1].isdigit()
            return Label("other", word, start, after.end()) if dexterity else None
        sure = separated or (word == "D" and text[after.end()].isdigit())
    elif marked:
        sure = short or separated or not word.islower()
    elif short:
        plain = (
            word in _UNMISTAKABLE and separated and bool(re.match(r"\s[^\s,;.)]", text[found.end() : found.end() + 2]))
        )
        sure = plain or (fitting and (separated or not word.islower() or bool(FIELDS[name].value)))
    elif FIELDS[name].value:
        sure = fitting and (separated or not word.islower())
    else:
        sure = fitting and separated and (not word.islower() or text[after.end()].isdigit())
    return Label(name, word, start, after.end(), marked) if sure else None


_KEYS = {
    "name": "name|monster(?: name)?|creature(?: name)?|npc|nom",
    "count": r"count|qty|quantity|number|no\.?|#",
    "ac": r"armou?r|ac desc(?:ending)?\.?|ac ?\[aac\]|ca",
    "aac": r"ac asc(?:ending)?\.?",
    "hd": "dv",
    "hp": r"av(?:era)?ge?\.? hp|hp av(?:era)?ge?|pv",
    "level": "class",
    "bonus": "to[ -]hit",
    "attacks": "attack routine|weapons?|at",
    "saves": "jds",
    "special": "(?:abilities|traits|specials)",
    "spells": "spells",
    "immune": "silver ?/ ?magic",
    "notes": "notes?|description|comments?",
}
_KEY_PATTERNS = [(name, re.compile(forms, re.IGNORECASE)) for name, forms in _KEYS.items()] + [
    (name, re.compile(pattern.pattern.replace("(?-i:", "(?:"), re.IGNORECASE)) for name, _, pattern in _PATTERNS
]
_QUALIFIER = re.compile(r" ?(?:\(.*\)|long|short|full|turn|round|rd|s)$", re.IGNORECASE)


@lru_cache(maxsize=1024)
def field_of(key: str) -> str | None:
    """The field that a column's header or a note's key stands for."""
    key = " ".join(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[_()]", " ", key).split()).strip(":* ") if len(key) < 50 else ""
    for spelling in (key, key.rstrip("."), _QUALIFIER.sub("", key), key.replace("-", " ")):
        for name, pattern in _KEY_PATTERNS:
            if pattern.fullmatch(spelling):
                return name
    return None
