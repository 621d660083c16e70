"""Rewrites the one line of a Cairn creature as labels followed by values. Every line keeps its place."""

import re

from grognard.importers.text.labels import SOAK

_CAIRN_WORD = r"(?:HP|Hit Protection|Armou?r|STR(?:ength)?|DEX(?:terity)?|WIL(?:L|lpower)?|CHA|CTRL)\b"
_AMOUNT = r"(?:\d{1,2}(?:-\d\d?|d\d\d?(?:\+\d)?)?|\?{1,2})"
_CAIRN_ITEM = rf"(?:{_AMOUNT}\s?{_CAIRN_WORD}|{_CAIRN_WORD}:?\s?\d{{1,2}}\b(?!d))(?: \((?!\d?d\d)[^()]{{1,60}}\))?"
_CAIRN = re.compile(
    rf"(?<![\w+-])(?<!\d ){_CAIRN_ITEM}(?:(?:\. |\s?[,;|]?\s{{0,2}}){_CAIRN_ITEM}){{0,5}}(?P<more>[,;.]? ?)", re.I
)
_CAIRN_WEAPON = re.compile(r"\s?[a-z][\w' -]{1,40}\n?\(1?d\d", re.I)
_NOT_CAIRN = re.compile(r"\b(?:A?AC|HD|THAC0|Armou?r Class|Hit Dice)\b")
_SCORES_LAST = re.compile(
    rf"(\d HP(?:, \d Armou?r)?), ([a-z][^\n]{{1,120}}?\))[,;.]?(\s)((?:{_CAIRN_ITEM},? ){{2}}{_CAIRN_ITEM})", re.I
)
"""With the attacks before them."""
_ARMOUR_LAST = re.compile(r"(\d HP)(, (?:(?!Armou?r)[^\n]){1,160}?\)), (\d Armou?r)(?=[.,]? ?$)", re.I | re.M)
_ONLY_HP = re.compile(r"^(#.{2,60}\n\n?)(\d\d?) HP$", re.M)
"""Under a heading, among others of Cairn."""


def labelled_cairn(text: str) -> str:
    text = _ARMOUR_LAST.sub(r"\1, \3\2", text)
    text = _CAIRN.sub(_cairn, _SCORES_LAST.sub(r"\1, \4, \2\3", text))
    return _ONLY_HP.sub(rf"\1{SOAK} 0, HP \2, STR 10 DEX 10 WIL 10", text) if SOAK in text else text


def _cairn(found: re.Match[str]) -> str:
    """Such as "5 HP, 1 Armor, 12 STR, bite (d8)". What is left unsaid is no armour, and scores of 10."""
    text, items = found.string, re.findall(_CAIRN_ITEM, found[0], re.I)
    numbers = {re.findall(_CAIRN_WORD, item, re.I)[0].lower()[:3]: re.findall(_AMOUNT, item)[0] for item in items}
    numbers |= {"wil": numbers["ctr"]} if "ctr" in numbers else {}
    opens = not text[: found.start()][-200:].rpartition("\n")[2].rstrip(" *-").strip()[-1:].isalnum()
    armed = _CAIRN_WEAPON.match(text, found.end())
    nearby = text[max(found.start() - 60, 0) : found.end() + 60]
    sure = "wil" in numbers or (not _NOT_CAIRN.search(nearby) and (opens or len(numbers) > 2))
    own_way = "wil" in numbers or items[0][0].isdigit()
    numbers |= {"hp": numbers["hit"]} if "hit" in numbers else {}
    if "hp" not in numbers or not (sure and own_way and (len(numbers) > 1 or armed)):
        return found[0]
    numbers.setdefault("wil", numbers.get("cha", "10"))
    scores = " ".join(f"{name.upper()} {_plain(numbers.get(name, '10'))}" for name in ("str", "dex", "wil"))
    # What is no plain number stays in the text, so that a warning quotes it.
    unsure = [item for item in items if re.search(r"(?i)\(.*\d|(?:\?|[-d]\d+)\s?(?:STR|DEX|WIL)", item)]
    scores += f" ({' and '.join(unsure)})" if unsure else ""
    more = text[found.end() : found.end() + 2].lstrip("\n")[:1].isalnum() and (found["more"].strip(" .") or armed)
    labelled = re.match(r"(?i)\s?(?:att|atk|dam|dmg|weapon)\w*:", text[found.end() : found.end() + 12])
    lead = ", ATK " if more and not labelled else found["more"]
    return f"{SOAK} {numbers.get('arm', 0)}, HP {numbers['hp']}, {scores}" + "\n" * found[0].count("\n") + lead


def _plain(score: str) -> int:
    """The middle of a range, and 10 for anything else that is no number."""
    ends = score.split("-")
    return sum(map(int, ends)) // len(ends) if all(map(str.isdigit, ends)) else 10
