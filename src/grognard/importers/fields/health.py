"""Hit dice and hit points, as stat blocks print them."""

import re
from dataclasses import dataclass
from statistics import fmean

from grognard import limits
from grognard.dice import as_dice
from grognard.errors import GrognardError
from grognard.importers.fields.classes import NORMAL_HUMAN, Rank
from grognard.importers.fields.vitals import signed
from grognard.importers.reading import NOTHING, left_out, quoted
from grognard.scenario.creatures import hit_dice as classic
from grognard.scenario.files import within

_HIT_DICE = re.compile(
    r"(?P<points>\d{1,3}(?:[d-]\d{1,2}(?:\+\d)?)?) ?(?:hp|hit points?)\b"
    r"|(?P<fraction>(?:\d )?1/[248](?![\d/])|0?[.,]\d+|\d[.,]5|< ?1)(?:d8)?"
    r"|(?P<count>\d{1,3})?d(?P<die>\d{1,2})(?: ?(?P<extra>[+-] ?\d{1,3})(?![\dd]))?(?P<half> ?/ ?2)?"
    r"|(?P<dice>\d{1,3})(?!\d)(?:\** ?(?P<plus>[+-] ?\d{1,2})(?![\dd]))?",
    re.I,
)
_DICE_AND_A_ROLL = re.compile(
    r"(\d{1,2}) ?\(?\+ ?(\d?d\d{1,2}(?:\+\d)?|\d ?- ?\d{1,2})(?: ?(?:hp|(?:hit )?points))?\)?", re.I
)
_LARGEST_PLUS = 30
_POINTS_WITHIN = re.compile(r"\((?:(?:hp|hit points):? ?([^()]+)|([^()]+?) ?(?:hp|hit points?)(?: each)?)\)", re.I)
_POINTS = re.compile(r"(?:,? and |[,;]? ?)(\d{1,5})(?: ?[x×@] ?(\d{1,3})| ?\([x×] ?(\d{1,3})\))?(?![\dd]|\.\d)", re.I)


@dataclass
class HitDice:
    dice: float
    plus: int = 0
    points: str = ""
    """Hit points, if they are given here too."""
    stars: int = 0
    bonus: str = ""
    """To hit, which Basic Fantasy prints here."""

    @property
    def written(self) -> int | float | str:
        dice = int(self.dice) if self.dice == int(self.dice) else self.dice
        return f"{dice}{self.plus:+}" if self.plus else dice


@dataclass(frozen=True)
class Health:
    dice: HitDice
    count: int
    """A list of hit points gives it, where the heading does not."""
    points: int | str | list[int] | None
    """None if they follow from the hit dice."""
    average: float


def read_health(
    values: dict[str, str], rank: Rank | None, count: int | None, dialect: str, warnings: list[str]
) -> Health:
    dice, given = _dice_of(values, rank, dialect, warnings), values.get("hp", "")
    text = given if re.search(r"\d", given) else dice.points
    if text != given and not NOTHING.fullmatch(given):
        warnings.append(f"hp: {quoted(given)} is no number; they follow from the hit dice.")
    if text == "0" and dialect == "cairn":
        warnings.append("hp: took 1 for its 0 HP, which is the least that a fighter can start with.")
        text = "1"
    rolled = dice.points if "d" in dice.points else classic.hit_points(dice.dice, dice.plus)
    points = hit_points(text, count, warnings) if text else rolled
    with within("hd"):
        usual = as_dice(rolled)
    if isinstance(points, str):
        return Health(dice, count or 1, points if text else None, (as_dice(points).min + as_dice(points).top) / 2)
    each = points if isinstance(points, list) else [points]
    if min(each) < usual.min or max(each) > 1.5 * usual.top + 4:
        warnings.append(f"hp: {quoted(text)} does not fit {dice.written} hit dice. Check the source.")
    if len(each) > 1 and count not in (None, len(each)):
        warnings.append(f"hp: lists {len(each)} for a count of {count}; took their average for each.")
        return Health(dice, count or 1, round(fmean(each)), round(fmean(each)))
    alike = re.fullmatch(r"\d+ \(x\d+\)", text)
    return Health(dice, count or len(each), each[0] if alike else points, fmean(each))


def _dice_of(values: dict[str, str], rank: Rank | None, dialect: str, warnings: list[str]) -> HitDice:
    if rank:
        warnings.append(f"hd: {quoted(rank.text)} is a {rank}, whose tables fill any gaps.")
        return HitDice(rank.level, points=rank.hit_points)
    if NORMAL_HUMAN.match(values.get("hd", "")):
        return HitDice(0)
    if "hd" in values:
        return hit_dice(values["hd"], dialect, warnings)
    if rolled := re.match(r"\d{1,2}d\d{1,2}(?: ?[+-] ?\d{1,2})?", values.get("hp", "")):
        return hit_dice(rolled[0], dialect, warnings)
    if not (points := re.match(r"\d{1,3}(?![\dd])", values.get("hp", ""))):
        raise GrognardError("hd: is missing. Write it as HD 2, or give a class such as F3.")
    dice = hit_dice(f"{points[0]} hp", dialect, warnings)
    if dialect == "cairn":  # whose conversion says so
        return HitDice(max(dice.dice, 1))
    warnings.append(f"hd: none are given; took {dice.written} from the hit points.")
    return dice


def hit_dice(text: str, dialect: str, warnings: list[str]) -> HitDice:
    if extra := _DICE_AND_A_ROLL.match(text):
        with within("hd"):
            roll = as_dice(extra[2].replace(" ", ""))
        left_out("hd", text[extra.end() :], warnings)
        warnings.append(f"hd: took {quoted(extra[0])} as {extra[1]} hit dice, with {roll} more hit points.")
        return HitDice(int(extra[1]), points=f"{extra[1]}d8+{roll}")
    text = re.sub(r"(?i)\[([^\[\]]*hp[^\[\]]*)\]", r"(\1)", text)
    text = re.sub(r"(?i)^(\d+ ?(?:hp|hit points)) \((?:as )?(\d+) ?HD\)", r"\2 (\1)", text)
    text = re.sub(r"(?i)^(\d+) to (\d+)(?= ?h(?:p|it point))", r"\1-\2", text)
    points = _POINTS_WITHIN.search(text)
    bare = (text.replace(points[0], "") if points else text).strip()
    given = (points[1] or points[2]) if points else ""
    found = _HIT_DICE.match(bare or (given and f"{given} hp"))
    if not found:
        raise GrognardError(f"hd: cannot read {quoted(text)}. Write a number, such as 3, 3+1 or 1/2.")
    if found["points"]:
        result = _from_points(found["points"])
    elif found["fraction"]:
        result = _from_fraction(found["fraction"])
    elif found["die"]:
        result = _from_roll(found, dialect)
    else:
        result = _from_number(found, dialect, warnings)
    rest = bare[found.end() :]
    if (bonus := re.match(r"\**\s?\((?:AB )?(\+\d\d?)\)", rest)) and dialect == "bfrpg":
        result.bonus, rest = bonus[1], rest[bonus.end() :]
    elif (average := re.fullmatch(r"\**\s?\((\d{1,3})\)", rest)) and not points and int(average[1]) > 2 * result.dice:
        result.points, rest = average[1], ""
    left_out("hd", rest, warnings)
    result.points = given or result.points
    if each := re.search(r"(?i)\((\d{1,2}) ?hp(?: per |/)(?:HD|head|hit die)\)", text):
        result.points = str(round(int(each[1]) * result.dice))
    result.stars = text.count("*")
    return result


def _from_points(points: str) -> HitDice:
    """A number is taken for the average of the hit dice, and a roll for their range."""
    with within("hd"):
        most = as_dice(points).top
    a_die = 4.5 if points.isdigit() else 8
    return HitDice(max(round(most / a_die), 1) if most > 4 else 0.5, points=points)


def _from_fraction(fraction: str) -> HitDice:
    if "<" in fraction or fraction.startswith("1/"):
        return HitDice(0.5, points={"4": "1d2", "8": "1"}.get(fraction[-1], ""))
    return HitDice(int(fraction[0]) + 0.5 if "/" in fraction else float(fraction.replace(",", ".")))


def _from_roll(found: re.Match[str], dialect: str) -> HitDice:
    """Such as "2d8+2". The roll is kept as hit points unless the hit dice give the same."""
    count, die, plus = int(found["count"] or 1), int(found["die"]), signed(found["extra"] or "0")
    if found["half"]:
        return HitDice(count / 2)
    dice = 0.5 if count == 1 and die <= 4 and dialect != "dcc" else count
    rolled = f"{count}d{die}" + (f"{plus:+}" if plus else "")
    if abs(plus) > _LARGEST_PLUS:
        return HitDice(dice, points=rolled)
    return HitDice(dice, plus, "" if die == 8 else rolled)


def _from_number(found: re.Match[str], dialect: str, warnings: list[str]) -> HitDice:
    """A minus may be a modifier ("1-1"), a range of hit dice ("3-8") or a range of hit points ("1-4")."""
    dice, plus = int(found["dice"]), signed(found["plus"] or "0")
    if -plus <= dice or (dice == 1 and dialect == "bfrpg" and plus > -4):
        return HitDice(dice, plus)
    if dice == 1 and plus <= -4 and not re.match(r"(?i) ?(?:HD|(?:hit )?dice)", found.string[found.end() :]):
        warnings.append(f"hd: took {quoted(found[0])} for hit points.")
        return HitDice(0.5, points=found[0])
    warnings.append(f"hd: {quoted(found[0])} is a range; took the lowest.")
    return HitDice(dice)


def hit_points(text: str, count: int | None, warnings: list[str]) -> int | str | list[int]:
    """One number, dice, or a number for each of the group."""
    text = re.sub(r"^(\d{1,2}),(0\d\d|\d00)$", r"\1\2", text)  # thousands
    text = re.sub(r"(?i)~ ?|\b(?:about|around|roughly|approx(?:imately)?|average|avg?)\b\.? ?", "", text).strip()
    if both := re.fullmatch(r"\d*d\d+(?: ?[+-] ?\d+)? ?\((\d{1,4})\)|(\d{1,4}) ?\(\d*d\d+(?: ?[+-] ?\d+)?\)", text):
        return int(both[1] or both[2])  # the dice, and their average
    if rolled := re.match(r"\d*d\d+(?: ?[+-] ?\d+(?:d\d+)?){0,2}|\d+-\d+", text, re.I):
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
    if not 0 < sum(times for _, times in fitting) <= limits.FIGHTERS:
        raise GrognardError(f"hp: {quoted(text)} should list from 1 to {limits.FIGHTERS:,} creatures.")
    each = [points for points, times in fitting for _ in range(times)]
    return each if len(each) > 1 else each[0]
