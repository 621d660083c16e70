"""The words before a stat block: who they are, and how many."""

import re

from grognard.dice import as_dice
from grognard.importers.reading import quoted
from grognard.importers.text.lines import (
    SENTENCE,
    TRIM,
    bare_name,
    has_capitals,
    is_half_a_title,
    is_title,
    names_nobody,
)
from grognard.importers.text.subjects import MANY, QUALIFIERS, is_creature, subject_of
from grognard.importers.text.titles import SIZE, Title, title_in
from grognard.importers.typography import one_line
from grognard.stems import NUMBERS

_BEFORE = re.compile(
    rf"(?:\d{{1,3}}(?:-\d{{1,3}})? (?=d?\d+\S* ))?(?:the )?({MANY})(?: ?[x×])? (?!HD|headed|level|the )(.+)", re.I
)
_AFTER = re.compile(
    rf"(.+?)(?: ?[(\[][x×]? ?({MANY})(?: or \d+| total)?[)\]]| [x×] ?({MANY})|, (?!\d{{4}})({MANY}))(,.*)?", re.I
)
_ANOTHER_PHRASE = re.compile(rf"[a-z,] (?<!of )(?:an?|the|(?i:{MANY})) [a-z]|[a-z,] (?i:{MANY}) [A-Z]\w+s\b")
_SENTENCE_END = re.compile(
    r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bSgt)(?<!\bCapt)(?<!\bLt)[.!?]\"? |[:;] (?=\S)| - (?=\d+ [a-z])"
)
_NAMED = re.compile(
    r'"([A-Z][^"]{2,40})"$|(?:,| named| called| by| is| [a-z]+ the) ([A-Z][\w\'-]+'
    r"(?: (?:of )?(?:the )?[A-Z][\w'-]+){0,3})$"
)
_KEYS_AFTER = re.compile(r"(?m)^@? ?([^;:\n]{2,60})(?:; [a-z_ ]{2,20}: [^;:\n]{1,40}){1,4}(?:; )?$")
"""As in "Ape; source: p. 7; "."""
_KIND_BEFORE = re.compile(rf"(?i)(?<=[a-z*])\**\s_?((?:{SIZE})\s[a-z]+,\s(?:lawful|neutral|chaotic)(?: \w+)?)_? \Z")
"""Between a name and its block, as in "Fen Boar Large Beast, Neutral AC 13"."""
_COINS = re.compile(r"\d [cesgp]p(?: each)?$", re.I)
_NUMBERED = "room|area|level|page|table|hex|chapter|part|see"
_RUNS_ON = re.compile(
    rf"(?: (?!(?:{_NUMBERED}) )[a-z]+,? (?i:{MANY})(?: [A-Za-z-]+){{0,2}}|(?i:^(?:{MANY} )?(?:{QUALIFIERS}))"
    r"|\. (?:An?|The) [A-Z][a-z]+)$"
)


def heading_in(before: str, after: str = "") -> Title:
    """The heading at the end of the text before a block. The text `after` it may bear that out."""
    *lines, own = _KIND_BEFORE.sub(_own_line, _KEYS_AFTER.sub(r"\1", before[-6000:])).split("\n")
    own = own.partition("\t")[0] + ": " if own.count("\t") > 1 and is_title(own.partition("\t")[0], "") else own
    own = "" if re.search(r"\w", own) and names_nobody(own) else own
    earlier = [line for line in lines if line.strip(TRIM + ")]") and not (len(line) < 200 and names_nobody(line))]
    if not own.strip(TRIM + ")]"):
        inline = own.strip(" -*•") or "".join(earlier[-1:]).endswith("(") or _announces("".join(earlier[-1:]))
        if not inline and (title := title_in(lines, after)):
            return title
        if not earlier:
            return Title(before.rstrip().rpartition("\n")[2].strip(TRIM + ")]")[:60], guessed=True)
        own = earlier.pop() + own.strip("(").strip()
    elif (
        own.rstrip().endswith(".")
        and not subject_of(own)
        and len(own.split()) > 5
        and (title := title_in([*earlier[-3:], own], after))
    ):
        return title
    joined, length = False, len(own)
    while earlier and len(own) < 400 and _wraps(earlier[-1], own):
        joined, own = joined or own[:1].isupper(), f"{earlier.pop()} {own}"
    own = re.sub(r"^\((\d{1,3})\) (?=[\w -]+(?:s|[Mm]en)\b)", r"\1 ", own)
    text, guessed = _last_phrase(own.lstrip(")]" + TRIM))
    broken = text.count("(") != text.count(")") or not re.search(r"[^\W\d]", text)
    return Title(text, guessed or broken or (joined and len(text) > length) or names_nobody(text))


def _own_line(kind: re.Match[str]) -> str:
    return f"\n{one_line(kind[1])}\n"


def _announces(line: str) -> bool:
    """Such as "Mire Hag:" or "In the pool are four eels:", but not "It fights like this:"."""
    return line.endswith(":") and (len(line.split()) <= 5 or bool(re.search(rf"(?i)\b{MANY} ", line[-80:])))


def _wraps(above: str, below: str) -> bool:
    """The two lines are of one sentence or paragraph."""
    if is_half_a_title(above) and above.isupper() == below.isupper():
        return True
    if above.startswith("#") or above.isupper():
        return False
    if (re.match(r"[^(]*\)", below) and re.search(r"\([^)]*$", above)) or re.match(r"\(\d+\):", below):
        return True
    if below.rstrip(" ([").endswith("."):
        return not is_title(above, below)
    unfinished = not above.endswith((".", ")", ":", "!", "]")) and not re.search(r"(?:ML|XP|AL|TT) \w+$", above)
    counted = re.match(r"\d+[x×] ", below)
    return (
        unfinished
        and not counted
        and (below[:1].islower() or bool(_RUNS_ON.search(above[-80:]) and not _COINS.search(above)))
    )


def _last_phrase(line: str) -> tuple[str, bool]:
    # What comes between an open bracket and the first label, such as a class, stays with the heading.
    announced = line.rstrip().endswith(":") and not re.search(rf"(?i) {MANY} ", line)
    ended, line, inside = line.rstrip(" ([").endswith("."), line.rstrip(TRIM), ""
    if bracket := re.search(r" ?[(\[]([^()\[\]]*)\Z", line):
        line, inside = line[: bracket.start()], bracket[1]
    phrases = _SENTENCE_END.split(line if len(line) > 80 or inside else bare_name(line) or line)
    a_class = re.fullmatch(r"[A-Za-z-]{1,10} ?\d{1,2}|(?:\d+\w\w[ -]level|[Ll]evel \d+) [\w -]{3,20}", phrases[-1])
    if len(phrases) > 1 and a_class and f": {phrases[-1]}" in line:
        inside = phrases.pop()
    phrase = re.sub(r"^(?:\d+[a-z]?\) |(?:and|plus|with|led by) )", "", phrases[-1].strip(TRIM))
    bare = re.sub(r"\(.*\)", "", phrase)
    guessed = bool(
        SENTENCE.search(bare)
        or (_ANOTHER_PHRASE.search(bare) and not announced)
        or re.match(r"(?:They|It|He|She|Each)\b", bare)
        or (len(bare.split()) > 3 and ended and not has_capitals(bare))
        or len(bare.partition(",")[0].split()) > 7
    )
    if guessed and (named := _NAMED.search(phrase)):
        phrase = named[1] or named[2]
    elif ended and _is_run_in(phrases):
        phrase, guessed = phrases[0].strip(TRIM), True
    elif guessed:
        phrase = (None if ended else subject_of(phrase)) or subject_of(line) or _first_words(phrase)
    return phrase + (f", {inside}" if inside else ""), guessed


def _is_run_in(phrases: list[str]) -> bool:
    """As in "Rogath. Wears a pelt.", where the sentences after the name speak of no other creature."""
    title, *about = phrases
    named = bool(about) and has_capitals(title) and len(title.split()) <= 4 and not re.search(r"\d", title)
    return named and not has_capitals(about[-1]) and not is_creature(subject_of(". ".join(about)) or about[-1])


def _first_words(phrase: str) -> str:
    """Of a sentence that counts nobody: "Orcs are here", or "Here lurks Grum"."""
    before, *after = SENTENCE.split(phrase)
    return " ".join((before.strip(" ,") or "".join(after[-1:])).split()[-6:])


def count_before(heading: str, before: str) -> str:
    """From "Disturbs 7 granary rats.", just over a block that is headed "Granary rats"."""
    uncounted = re.fullmatch(r"[^\W\d][^\d(]{2,40}", heading) and not written_count(heading)[1]
    several = rf"(?i)(?<![\w+-])({MANY}) {re.escape(heading)}(?:e?s|(?<=s)|(?<=men))\b(?=.*\n)"
    room = re.split(r"\n#|\n\n\n", before[-400:])[-1]
    found = uncounted and heading.lower() in room[: -len(heading) - 1].lower() and re.search(several, room)
    return found[1] if found and not re.search(r"\d(?:d|-| to )", found[1]) else ""


def name_and_count(heading: str, warnings: list[str]) -> tuple[str, int | None]:
    name, many = written_count(heading)
    return name, None if many is None else how_many(many, warnings)


def written_count(heading: str) -> tuple[str, str | None]:
    """The name, and the number or dice that stand before or after it."""
    name, many = one_line(heading), None
    if before := _BEFORE.fullmatch(name):
        many, name = before.groups()
    elif (after := _AFTER.fullmatch(name)) and after[1].count("(") == after[1].count(")"):
        name, many = after[1] + (after[5] or ""), after[2] or after[3] or after[4]
    return re.sub(r"^(?:[Aa]n?|the|[Tt]heir|his|her|its) (?=\w)", "", name), many


def how_many(written: str, warnings: list[str]) -> int:
    if written.lower() in NUMBERS:
        return NUMBERS[written.lower()]
    if all(word in NUMBERS for word in re.split("[- ]", written.lower())):
        return sum(NUMBERS[word] for word in re.split("[- ]", written.lower()))
    dice = as_dice(written.replace(" to ", "-"))
    if dice.min == dice.top:
        return dice.min
    middle = (dice.min + dice.top + 1) // 2
    warnings.append(f"count: {quoted(written)} is rolled; took its average, {middle}.")
    return middle
