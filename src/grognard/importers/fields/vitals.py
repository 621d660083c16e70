"""Reads the numbers of a stat block. Each reader takes what it understands, and warns of the rest."""

import re

from grognard.engine import ASCENDING
from grognard.importers.fields.classes import NORMAL_HUMAN, rank_in
from grognard.importers.fields.dialects import STYLES
from grognard.importers.fields.save_names import saves_among
from grognard.importers.reading import NOTHING, left_out, quoted
from grognard.rules.saves import CLASSIC_SAVES
from grognard.scenario.creatures.hit_dice import monster_saves

FASTEST = 6
SAVES = CLASSIC_SAVES

_USUAL_MORALE = 8
_SIGNED = r"[+-]? ?\d{1,3}(?![\dd]|\.\d)"
PAIR = re.compile(rf"({_SIGNED})\**(?: ?\[ ?({_SIGNED})\]| ?[(/] ?({_SIGNED})\)?)?", re.I)
_SIZES = {"t": "small", "s": "small", "m": "medium", "l": "huge", "h": "giant", "g": "gargantuan"}
_RATE = re.compile(r"(\()?(\d{1,4}) ?('|\"|ft\.?|feet|m\b)?(?: ?\((\d{1,4}) ?(?:'|ft\.?|m)?\))?")
_FLIGHT = re.compile(r"\bfl(?:y|ying|ight)?:? \d[^,;/]*|\d[\d'\"() ft.]{0,20}fly", re.I)
_DISTANCES = {"double near": 6, "triple near": 6, "far": 6, "near": 4, "close": 1}
"""Shadowdark's."""
_PACES = {"very slow": 1, "slow": 2, "normal": 4, "standard": 4, "average": 4, "fast": 5, "very fast": 6}
_ONE_FOR_EACH_SIZE = re.compile(r"\d\d?(?:, \d\d?)*,? (?:or|to) \d\d?")
_WAYS = re.compile(r"\b(?:fl[yi]|swim|climb|burrow|walk|hop|glid|web|land|ground|per |round|turn|feet|ft)\w*", re.I)


def signed(text: str) -> int:
    return int(text.replace(" ", ""))


def to_hit(text: str, field: str, base: int, warnings: list[str]) -> int | None:
    """THAC0, from `thac0`, or from an attack `bonus`, which is taken from `base`."""
    found = PAIR.search(text)
    if not found:
        warnings.append(f"thac0: {quoted(text)} is no number; it follows from the hit dice.")
        return None
    first = signed(found[1])
    if field == "bonus" or found[1].startswith("+"):
        left_out("attack bonus", text[found.end(1) :], warnings)
        return base - first
    second = found[2] or found[3]
    paired = bool(second) and first + signed(second) in (ASCENDING, ASCENDING + 1)
    left_out("thac0", text[: found.start()] + text[found.end() if paired else found.end(1) :], warnings)
    return first


def morale(text: str, dialect: str, warnings: list[str]) -> int | None:
    """OSRIC gives a percentage, the second edition a score for 2d10, and ACKS what is added to a roll."""
    if dialect == "acks" and (plus := re.match(r"[+-]?\d(?!\d)", text)):
        left_out("morale", text[plus.end() :], warnings)
        return min(max(_USUAL_MORALE + int(plus[0]), 2), 12)
    found = re.match(r"(?P<word>[a-z ]+\()?(\d{1,3})(?!\d|\.\d)(?P<percent> ?%)?", text, re.I)
    score = int(found[2]) if found else 0
    of_twenty = found and 2 <= score <= 20 and (found["word"] or (dialect == "osric" and score > 12))
    if found and (found["percent"] or (dialect == "osric" and score > 20) or of_twenty):
        on_2d10 = sum(first + second <= score for first in range(1, 11) for second in range(1, 11))
        nearest = morale_for((on_2d10 if of_twenty and not found["percent"] else score) / 100)
        warnings.append(f"morale: took {quoted(text)} as {nearest}, which holds about as often on 2d6.")
        return nearest
    if not found or not 2 <= score <= 12:
        if not NOTHING.fullmatch(text.partition(" (")[0]):
            warnings.append(f"morale: {quoted(text)} is not a score from 2 to 12; it will never check morale.")
        return None
    left_out("morale", text[found.end() :], warnings)
    return score


def morale_for(chance: float) -> int:
    """The score that 2d6 stays within with the nearest chance. Only a certainty is 12."""

    def holds(score: int) -> float:
        return sum(first + second <= score for first in range(1, 7) for second in range(1, 7)) / 36

    return 12 if chance >= 1 else min(range(11, 1, -1), key=lambda score: round(abs(holds(score) - chance), 9))


def movement(text: str, dialect: str, warnings: list[str]) -> int | None:
    """Points of movement, of which an unburdened human has 4."""
    if distance := next((words for words in _DISTANCES if text.lower().startswith(words)), None):
        left_out("movement", _WAYS.sub("", text[len(distance) :]), warnings)
        return _DISTANCES[distance]
    found = _RATE.search(text)
    if not found:
        if pace := next((words for words in _PACES if text.lower().startswith(words)), None):
            warnings.append(f"movement: took {quoted(text)} as {_PACES[pace]}, where a human has 4.")
            return _PACES[pace]
        if NOTHING.fullmatch(text):
            return 0
        left_out("movement", text, warnings)
        return None
    if re.search(r"\d", text[found.end() :]):
        flight = _FLIGHT.search(text, found.end())
        if flight and (faster := _RATE.search(flight[0])) and int(faster[2]) > int(found[2]):
            found = faster
        warnings.append(f"movement: took {found[0].strip()} from {quoted(text)}.")
    else:
        left_out("movement", _WAYS.sub("", text.replace(found[0], " ", 1)), warnings)
    rate = int(found[2])
    return min(max(round(rate / _one_point(found, dialect)), 1), FASTEST) if rate else 0


def _one_point(printed: re.Match[str], dialect: str) -> float:
    """A quarter of a human's rate, in the units printed: 36 m, 12", 40' or 30' a round, or 120' a turn."""
    bracketed, rate, unit, per_round = printed[1], int(printed[2]), printed[3], printed[4]
    if unit == "m":
        return 9
    bare_inches = (
        not unit and not per_round and rate <= 48 and (rate % 10 or dialect == "sw") and not STYLES[dialect].levels
    )
    if unit == '"' or bare_inches:
        return 3
    if feet := STYLES[dialect].feet:
        return feet
    per_turn = not bracketed and (per_round or rate % 30 == 0 or rate > 80)
    return 30 if per_turn else 10


def size(text: str, warnings: list[str]) -> str | None:
    """The books' Large is an ogre, which is our "huge"."""
    if NOTHING.fullmatch(text):
        return None
    if text[0].lower() not in _SIZES:
        left_out("size", text, warnings)
    return _SIZES.get(text[0].lower())


def saves(text: str, dialect: str, warnings: list[str]) -> dict[str, int] | None:
    if dialect == "dd":  # whose rogue and wizard are the thief and the magic-user
        text = re.sub(r"^[RW](?=\d)", lambda letter: {"R": "T", "W": "MU"}[letter[0]], text)
    rolls = [int(roll) for roll in re.findall(r"(?<![\d+-])\d{1,2}(?!\d)", re.sub(r"\(.*", "", text))]
    if len(rolls) == len(SAVES) and not _ONE_FOR_EACH_SIZE.fullmatch(text) and all(2 <= roll <= 20 for roll in rolls):
        left_out("saves", re.sub(r"^[^(]*\d\+?(?: ?\([^()]{1,12}\))?", "", text), warnings)
        named = dict(zip(re.split(r"\d+", text), rolls, strict=False))
        return dict(zip(SAVES, [named[name] for name in saves_among(list(named))] or rolls, strict=True))
    if _ONE_FOR_EACH_SIZE.fullmatch(text) and 2 <= rolls[0] <= 20:
        warnings.append(f"saves: took the first of {quoted(text)}.")
        return dict.fromkeys(SAVES, rolls[0])
    if human := NORMAL_HUMAN.search(text):
        left_out("saves", text.replace(human[0], ""), warnings)
        return monster_saves(0)
    if not re.search(r"fort|will|^D ?\d+[ ,]*[WR] ?\d", text, re.I):
        if len(rolls) < len(SAVES) and (rank := rank_in(text)):
            left_out("saves", re.sub(r"(?i)^as ", "", text.replace(rank.text, "")), warnings)
            return rank.saves
        if (single := re.match(r"(\d{1,2})\b\+?(?![ ,/]*\d)", text)) and 2 <= int(single[1]) <= 20:
            left_out("saves", text[single.end() :], warnings)
            return dict.fromkeys(SAVES, int(single[1]))
    warnings.append(f"saves: {quoted(text)} has no match in the five saves; they follow from the hit dice.")
    return None


def experience(text: str, levelled: bool, points: float, warnings: list[str]) -> int | None:
    """`levelled` is for "3/60", where a challenge level comes first."""
    text = re.sub(r"(?<=\d)[,. ](?=\d{3}\b)|(?<=^\d), (?=\d00$)", "", text)
    if by_dice := re.match(r"(?:\d+ ?HD|HD ?\d+):? ?\(?([\w/]+)", text):
        warnings.append(f"xp: took the first of {quoted(text)}.")
        text = by_dice[1]
    text = re.sub(r"(?i)^(?:at least|about) ", "", text)
    if levelled:
        text = re.sub(r"^<? ?\w{1,4} ?/ ?(?=\d)", "", text)
    found = re.match(r"(\d{1,8})(?!\d)(?: ?\+ ?(\d{1,3}) ?(?:/|per) ?hp)?", text, re.I)
    if not found:
        if not NOTHING.fullmatch(text):
            left_out("xp", text, warnings)
        return None
    left_out("xp", text[found.end() :], warnings)
    return int(found[1]) + round(int(found[2] or 0) * points)
