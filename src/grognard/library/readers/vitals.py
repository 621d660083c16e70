"""Reads the numbers of a stat block. Each reader takes what it understands, and warns of the rest."""

import re
from dataclasses import dataclass

from grognard.dice import as_dice
from grognard.errors import GrognardError
from grognard.library.files import within
from grognard.library.hit_dice import monster_saves
from grognard.library.readers.classes import NORMAL_HUMAN, rank_in
from grognard.library.readers.dialects import ASCENDING_FROM
from grognard.library.readers.reading import Fields, quoted

ASCENDING = 19
UNARMOURED = 9
SAVES = ("death", "wands", "paralysis", "breath", "spells")
NOTHING = re.compile(r"(?:-*|nil|none|no|n/?a|standard|normal)\.?", re.I)

_SIGNED = r"[+-]? ?\d{1,3}(?![\dd]|\.\d)"
_PAIR = re.compile(rf"({_SIGNED})\**(?: ?\[ ?({_SIGNED})\]| ?[(/] ?({_SIGNED})\)?)?", re.I)
_KIT = {"leather": ("light", 2), "chain": ("medium", 4), "plate": ("heavy", 6)}
_HIT_DICE = re.compile(
    r"(?P<points>\d{1,3}(?:[d-]\d{1,2})?) ?(?:hp|hit points?)\b"
    r"|(?P<fraction>(?:\d )?1/[248](?![\d/])|0?[.,]\d+|\d[.,]5|< ?1)(?:d8)?"
    r"|(?P<count>\d{1,3})?d(?P<die>\d{1,2})(?: ?(?P<extra>[+-] ?\d{1,3})(?![\dd]))?(?P<half> ?/ ?2)?"
    r"|(?P<dice>\d{1,3})(?!\d)(?:\** ?(?P<plus>[+-] ?\d{1,2})(?![\dd]))?",
    re.I,
)
_POINTS_WITHIN = re.compile(r"\((?:hp:? ?([^()]+)|([^()]+?) ?(?:hp|hit points?)(?: each)?)\)", re.I)
_POINTS = re.compile(r"(?:,? and |[,;]? ?)(\d{1,5})(?: ?[x×@] ?(\d{1,3})| ?\([x×] ?(\d{1,3})\))?(?![\dd]|\.\d)", re.I)


def left_out(field: str, rest: str, warnings: list[str]) -> None:
    if re.search(r"\w", rest) and not re.fullmatch(r"[ (]*(?:hp ?)?(?:ea|each)?[. )]*", rest, re.I):
        warnings.append(f"{field}: left out {quoted(rest)}.")


def _number(text: str) -> int:
    return int(text.replace(" ", ""))


def armour_class(text: str, dialect: str, warnings: list[str]) -> Fields:
    """Descending AC, and the armour behind it if that is named."""
    found = _PAIR.match(text)
    if not found:
        if kit := _kit(text):
            worth = next((worth for name, worth in _KIT.values() if name == kit.get("armour")), 0)
            warnings.append(f"ac: worked out from {quoted(text)}.")
            return {"ac": UNARMOURED - worth - ("shield" in kit), **kit}
        if NOTHING.fullmatch(text) or re.search(r"always|no (?:hit|attack) roll|unarmou?red", text, re.I):
            warnings.append(f"ac: {quoted(text)} is no number; took {UNARMOURED}, as if unarmoured.")
            return {"ac": UNARMOURED}
        raise GrognardError(f"ac: cannot read {quoted(text)}. Write a number, such as 6 or 6 [13].")
    ac, end = _number(found[1]), found.end(1)
    if found[2] or (found[3] and dialect not in ASCENDING_FROM and ac + _number(found[3]) == ASCENDING):
        other, end = _number(found[2] or found[3]), found.end()
        if ac + other not in (ASCENDING, ASCENDING + 1):
            warnings.append(f"ac: the two figures in {quoted(found[0])} disagree; took the first.")
        elif ac > other + 2:
            warnings.append(f"ac: {quoted(found[0])} seems to give ascending AC first; took {other}.")
            ac = other
    elif dialect in ASCENDING_FROM:
        ac = ASCENDING_FROM[dialect] - ac
    kit = _kit(text[end:])
    if not kit:
        left_out("ac", text[end:], warnings)
    return {"ac": ac, **kit}


def _kit(text: str) -> Fields:
    words = set(re.findall(r"[a-z]+|\d", text.lower().replace("mail", " ")))
    if words - {*_KIT, "shield", "and", "as", "armour", "armor"} or len(words & set(_KIT)) > 1:
        return {}
    return {"armour": _KIT[word][0] for word in words & set(_KIT)} | ({"shield": True} if "shield" in words else {})


def to_hit(text: str, field: str, warnings: list[str]) -> int | None:
    """THAC0, from `thac0` or from an attack `bonus`."""
    found = _PAIR.search(text)
    if not found:
        warnings.append(f"thac0: {quoted(text)} is no number; it follows from the hit dice.")
        return None
    first = _number(found[1])
    if field == "bonus" or found[1].startswith("+"):
        left_out("attack bonus", text[found.end(1) :], warnings)
        return ASCENDING - first
    second = found[2] or found[3]
    paired = bool(second) and first + _number(second) == ASCENDING
    left_out("thac0", text[: found.start()] + text[found.end() if paired else found.end(1) :], warnings)
    return first


@dataclass
class HitDice:
    dice: float
    plus: int = 0
    points: str = ""
    """Hit points, if they are given here too."""
    stars: int = 0

    @property
    def written(self) -> int | float | str:
        dice = int(self.dice) if self.dice == int(self.dice) else self.dice
        return f"{dice}{self.plus:+}" if self.plus else dice


def hit_dice(text: str, dialect: str, warnings: list[str]) -> HitDice:
    within = _POINTS_WITHIN.search(text)
    bare = (text.replace(within[0], "") if within else text).strip()
    found = _HIT_DICE.match(bare)
    if not found:
        raise GrognardError(f"hd: cannot read {quoted(text)}. Write a number, such as 3, 3+1 or 1/2.")
    result, rest = _hit_dice(found, dialect), bare[found.end() :]
    if (
        result.plus < 0
        and found["dice"]
        and -result.plus > result.dice
        and not (result.dice == 1 and dialect == "bfrpg")
    ):
        if result.dice == 1 and result.plus <= -4:
            warnings.append(f"hd: took {quoted(found[0])} for hit points.")
            result = HitDice(0.5, points=found[0])
        else:
            warnings.append(f"hd: {quoted(found[0])} is a range; took the lowest.")
            result.plus = 0
    if (bonus := re.match(r"\**\s?\(\+\d+\)", rest)) and dialect == "bfrpg":
        rest = rest[bonus.end() :]
    left_out("hd", rest, warnings)
    result.points = (within[1] or within[2]) if within else result.points
    result.stars = text.count("*")
    return result


def _hit_dice(found: re.Match[str], dialect: str) -> HitDice:
    if found["points"]:
        with within("hd"):
            most = as_dice(found["points"]).top
        return HitDice(
            max(round(most / (4.5 if found["points"].isdigit() else 8)), 1) if most > 4 else 0.5, 0, found["points"]
        )
    if fraction := found["fraction"]:
        if "<" in fraction or fraction[:2] == "1/":
            return HitDice(0.5, points={"4": "1d2", "8": "1"}.get(fraction[-1], ""))
        return HitDice(int(fraction[0]) + 0.5 if "/" in fraction else float(fraction.replace(",", ".")))
    if found["dice"]:
        return HitDice(int(found["dice"]), _number(found["plus"] or "0"))
    count, die, plus = int(found["count"] or 1), int(found["die"]), _number(found["extra"] or "0")
    if found["half"]:
        return HitDice(count / 2)
    rolled = f"{count}d{die}" + (f"{plus:+}" if plus else "")
    halved = count == 1 and die <= 4 and dialect != "dcc"
    return HitDice(
        0.5 if halved else count, plus if abs(plus) <= 30 else 0, rolled if die != 8 or abs(plus) > 30 else ""
    )


def hit_points(text: str, count: int | None, warnings: list[str]) -> int | str | list[int]:
    """One number, dice, or a number for each of the group."""
    if rolled := re.match(r"\d*d\d+(?: ?[+-] ?\d+)?|\d+-\d+", text, re.I):
        left_out("hp", text[rolled.end() :], warnings)
        with within("hp"):
            return str(as_dice(rolled[0]))
    if (slashed := re.fullmatch(r"\d{1,5}(?: ?/ ?\d{1,5})+", text)) and slashed[0].count("/") + 1 == count:
        text = text.replace(" ", "").replace("/", ",")
    runs, end = [], 0
    while found := _POINTS.match(text, end):
        runs.append((int(found[1]), int(found[2] or found[3] or 0), bool(found[3])))
        end = found.end()
    if not runs:
        raise GrognardError(f"hp: cannot read {quoted(text)}. Write a number, a list such as 7, 5, 5, or dice.")
    left_out("hp", text[end:], warnings)
    # "2x4" is two with 4 hp, unless only the other way round comes to the count.
    forwards = [(second, first) if second and not suffix else (first, second or 1) for first, second, suffix in runs]
    backwards = [(first, second or 1) for first, second, _ in runs]
    fitting = next((way for way in (forwards, backwards) if sum(times for _, times in way) == count), forwards)
    if not 0 < sum(times for _, times in fitting) <= 1000:
        raise GrognardError(f"hp: {quoted(text)} should list from 1 to 1,000 creatures.")
    each = [points for points, times in fitting for _ in range(times)]
    return each if len(each) > 1 else each[0]


def morale(text: str, warnings: list[str]) -> int | None:
    found = re.match(r"\d{1,3}(?![\d%]|\.\d)", text)
    if not found or not 2 <= int(found[0]) <= 12:
        if not NOTHING.fullmatch(text):
            warnings.append(f"morale: {quoted(text)} is not a score from 2 to 12; it will never check morale.")
        return None
    left_out("morale", text[found.end() :], warnings)
    return int(found[0])


def movement(text: str, dialect: str, warnings: list[str]) -> int | None:
    """Points of movement, of which an unburdened human has 4."""
    found = re.search(r"(\()?(\d{1,4}) ?('|\"|ft\.?|feet|m\b)?(?: ?\((\d{1,4}) ?(?:'|ft\.?|m)?\))?", text)
    if not found:
        if NOTHING.fullmatch(text):
            return 0
        left_out("movement", text, warnings)
        return None
    rate, unit = int(found[2]), found[3]
    if re.search(r"\d", text[found.end() :]):
        left_out("movement", text[found.end() :], warnings)
    if unit == "m":
        point = 9.0
    elif unit == '"' or (not unit and not found[4] and rate <= 48 and (rate % 10 or dialect == "sw")):
        point = 3
    elif dialect in ASCENDING_FROM:
        point = 10 if dialect == "bfrpg" else 7.5
    else:
        per_turn = not found[1] and (found[4] or rate % 30 == 0 or rate > 80)
        point = 30 if per_turn else 10
    return min(max(round(rate / point), 1), 12) if rate else 0


def saves(text: str, warnings: list[str]) -> dict[str, int] | None:
    rolls = [int(roll) for roll in re.findall(r"(?<![\d+-])\d{1,2}(?!\d)", re.sub(r"\(.*", "", text))]
    if len(rolls) == len(SAVES) and all(2 <= roll <= 20 for roll in rolls):
        return dict(zip(SAVES, rolls, strict=True))
    if NORMAL_HUMAN.search(text):
        return monster_saves(0)
    if not re.search(r"fort|will", text, re.I):
        if len(rolls) < len(SAVES) and (rank := rank_in(text)):
            left_out("saves", text.replace(rank.text, ""), warnings)
            return rank.saves
        if (single := re.match(r"(\d{1,2})\b\+?(?![ ,/]*\d)", text)) and 2 <= int(single[1]) <= 20:
            left_out("saves", text[single.end() :], warnings)
            return dict.fromkeys(SAVES, int(single[1]))
    warnings.append(f"saves: {quoted(text)} has no match in the five saves; they follow from the hit dice.")
    return None


def experience(text: str, levelled: bool, points: float, warnings: list[str]) -> int | None:
    """`levelled` is for "3/60", where a challenge level comes first."""
    text = re.sub(r"(?<=\d)[,. ](?=\d{3}\b)", "", text)
    if levelled:
        text = re.sub(r"^\w{1,4} ?/ ?(?=\d)", "", text)
    found = re.match(r"(\d{1,8})(?!\d)(?: ?\+ ?(\d{1,3}) ?(?:/|per) ?hp)?", text, re.I)
    left_out("xp", text[found.end() :] if found else "" if NOTHING.fullmatch(text) else text, warnings)
    return int(found[1]) + round(int(found[2] or 0) * points) if found else None
