"""Undoes what PDFs, Markdown, HTML and LaTeX do to text, and splits text with care for its brackets."""

import html
import re
from functools import lru_cache

from grognard.importers import limits
from grognard.scenario.files import normalised

_LETTERS = str.maketrans(
    dict.fromkeys("−–—\u2010\u2011\u2012", "-")
    | dict.fromkeys("’‘′´", "'")  # noqa: RUF001
    | dict.fromkeys("”“″", '"')
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff☐□❑❏◻", "")
    | dict.fromkeys("\r\f\v\x85\u2028\u2029", "\n")
    | {"\u2044": "/", "✕": "×", "\u2217": "*"}
)
_LATEX = {"x": "×", "?": "/", "+": "+", ",": " ", "half": "1/2", "minus": "-", "times": "×"}
_TAGS = (
    "[abiup]|em|strong|small|font|[bh]r|h[1-6]|span|div|section|blockquote|li|[uod]l|d[td]|t(?:[rdh]|able|head|body)"
    "|html|head|body|main|article|header|footer|aside|nav|figure|figcaption|caption|details|summary|img|code|pre|sup|center|title"
    "|abbr|time|mark|sub|cite|label|tfoot|colgroup|col|big|tt"
)
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        # What some PDF viewers leave where a hyphen broke a word.
        (r"(?<=[a-z])[\x02\ufffe](?=[a-z])", ""),
        # A terminal's colours, control characters, the marks of HTML, forums and wikis, and Markdown's escapes.
        (r"\x1b\[[\d;]{0,20}m", ""),
        (r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]", " "),
        (r"<!--[^<>\n]{0,200}-->|¶", ""),
        (r"(?i)</t[dh]> ?<t[dh]\b[^<>\n]{0,200}>", "\t"),
        (rf"(?i)</?(?:{_TAGS})(?: [^<>\n]{{0,200}}|/)?>|\[/?[biu]\]|'''(?!')", " "),
        (r"(?<!`)`([^`\n]{1,200})`(?!`)", r"\1"),
        (r"\\([*_#\[\]'\"<>~-])", r"\1"),
        # Org's drawers and headings, AsciiDoc's asterisk, and a picture that leads a line.
        (r"^:[A-Z_]{3,20}:.*|^#\+\w+.*", ""),
        (r"^\*{2,4} (?=[A-Z][^*\n]*$)", "# "),
        (r"\{asterisk\}", "*"),
        (r"^(#+ |[*-] )?[\U0001f300-\U0001faff\u2694-\u26ff\u2764\ufe0f\u200d]+ ", r"\1"),
        # Pandoc's anchors, Obsidian's tags, and figures set as mathematics.
        (r"(?:\[\])?\{ ?#[\w:-]{1,60} ?\}|\[\^\w{1,20}\]|^(?:#[a-z][\w/-]{2,40}(?: |$))+$", ""),
        (r"\\(?:[tds]|nice)?frac\{(\d)\}\{(\d)\}", r"\1/\2"),
        (r"\$([-+×<\d][-+×*/\dd ]{0,20})\$", r"\1"),
        # Bold words that were wrapped go together on the second line.
        (r"^ {0,4}\*\*([A-Z][^*\n]{0,60})\n {0,4}([^*\n]{1,120}[^*\s\d])\*\*", r"\n\1 \2"),
        # An asterisk after a number marks a special ability. Any other is emphasis.
        (r"(?<![\w*)])([*_]{1,3})(?=[^\s*_])([^*_\n]{1,200})(?<=\S)\1", r"\2"),
        # Dice that a program would roll, and dots that lead to a value.
        (r"\bdice: ?(?=\d*d\d)|(?<=\[\[)/r(?:oll)? ", ""),
        (r"(?<=[\w)]) ?(?:\. ?){3,}(?=[-+]?\d)", ": "),
        # LaTeX's headings, type, space, dash and inches.
        (r"\\(?:sub){0,2}section\*?\{([^{}\n]{1,80})\}", r"# \1"),
        (
            r"\\(?:text[a-z]{2}|emph|thead|makecell|multicolumn\{\d\}\{[^{}]{1,9}\})\{([^{}\n]{1,200})\}|\$ ?(×) ?\$",
            r"\1\2",
        ),
        (r"\\(?:label|index(?:\[\w+\])?)\{[^{}\n]{1,80}\}|\\{1,2}$", ""),
        (r"^ ?\\(?:begin|end)\{\w+\*?\}(?:\{[lcrXY| ]{2,20}\})?$", ""),
        (r"\\paragraph\*?\{([^{}\n]{1,80}?)[.:]?\}|\\item\[([^\[\]\n]{1,40}?):?\]", r"\1\2: "),
        (r"\{\\(?:bf|it|em|sc)\w{0,6} ([^{}\n]{1,200})\}", r"\1"),
        (r"\\(?:begin|end)\{(?:description|itemize|tabular\w?)\}.*|\\(?:hline|noindent|newline|item)\b", ""),
        (r"^% (?!(?i:in lair)).*|\\(?:columnbreak|newpage|clearpage|(?:small|med|big)skip|\w+rule)\b", ""),
        (r"(?<!\w)''(?=\w)([^'\n]{1,40})''", r"\1"),
        (r"(?<=\w)~(?=\w)", " "),
        (r"(?<=: ) *-{3,} ?([^-\n][^\n]{0,60}?) ?-{3,}$", r"\1"),
        (r"(?<=\d)--(?=\d)", "-"),
        (r"''", '"'),
        (r"(?<=THAC)[Øø]", "0"),
        (r"\t(?=[ \t]{0,9}\|)|(?<=\|)[ \t]{1,9}", " "),
        (r" {2,}", " "),
        (r"(?<=\() (?=\w)", ""),
        (r" ?\t[ \t]*", "\t"),
        (r"^[ \t]|[ \t]$", ""),
    )
]
_LINKS = [
    (re.compile(pattern), shown)
    for pattern, shown in (
        (r"!\[[^\]\n]{0,80}\]\([^)\n]{0,200}\)|!\[\[[^\]\n]{1,200}\]\]", ""),
        (r"\[\[(?:[^\]|\n]{1,80}\|)?([^\]\n]{1,80})\]\]", r"\1"),
        (r"\[([^\]\n]{1,80})\]\((?:#|[\w%-]*[./:][\w/.])[^) \n]{0,200}\)", r"\1"),
    )
]
_BREAK = re.compile(r"<br ?/?>|</(?:p|h[1-6]|tr|li|div|dd)>", re.I)
_ROW_OR_SCRIPT = re.compile(
    r"(<tr\b(?:(?!<tr\b).){0,5000}?</tr>)|<(style|script|nav)\b(?:(?!<\2\b).)*?</\2>", re.I | re.S
)
_DEEPEST = 4
_BRACKET = re.compile(r"[()\[\]]")


def tidy(text: str) -> str:
    """Plain text with the same lines."""
    if "&" in text:
        text = re.sub(r"&#?\w{1,8};", lambda entity: re.sub(r"\s", " ", html.unescape(entity[0])), text)
    text = text.replace("\r\n", "\n").translate(_LETTERS)
    if not text.isascii():
        text = normalised(re.sub(r"(?<=\d)(?=[½¼¾])", " ", text), "NFKC").translate(_LETTERS)
    text = re.sub(r"\\(?:(half|minus|times|x)(?![a-z]) ?|([?+,]))", lambda macro: _LATEX[macro[1] or macro[2]], text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def without_links(text: str) -> str:
    """With the words that Markdown's links show, and no pictures."""
    for pattern, shown in _LINKS if "[" in text else ():
        text = pattern.sub(shown, text)
    return text


def html_rows(text: str) -> str:
    """With each row of a table on one line, and no scripts or styles. Every line after them keeps its place."""

    def row(found: re.Match[str]) -> str:
        return re.sub(r"(?i)</?(?:p|br)\b[^<>]*>", " ", one_line(found[1] or "")) + "\n" * found[0].count("\n")

    return _ROW_OR_SCRIPT.sub(row, text) if "</" in text else text


def html_lines(line: str) -> list[str]:
    """The lines that a browser would show. In a Markdown table a break is a space, unless it parts two labels."""
    if "<" not in line:
        return [line]
    if "|" in line:
        cells = [re.split("<br ?/?>", cell) for cell in line.strip(" |").split("|")]
        merged = len({len(cell) for cell in cells}) == 1 and all(label.strip().endswith(":") for label in cells[0])
        return [" | ".join(row) for row in zip(*cells, strict=True)] if merged else [line]
    parts = _BREAK.split(re.sub(r"(?i)<h[1-6]\b[^<>]{0,200}>", "# ", line))
    return [part for part in parts if part.strip()] or [""]


def one_line(text: str) -> str:
    return " ".join(text.split())


def plain(cell: str) -> str:
    """The text of one cell or key. Whatever is cut off would have been refused as too long."""
    return _plain(cell[: 2 * limits.FIELD_CHARACTERS])


@lru_cache(maxsize=4096)
def _plain(cell: str) -> str:
    return one_line(without_links(tidy(cell)))


def closer(text: str, start: int, reach: int = 600) -> int | None:
    """Where the bracket at `start` closes, if it does so nearby."""
    depth = 0
    for bracket in _BRACKET.finditer(text, start, start + reach):
        depth += 1 if bracket[0] in "([" else -1
        if not 0 < depth <= _DEEPEST:
            return None if depth else bracket.start()
    return None


def split_outside(text: str, separator: str) -> list[str]:
    """The pieces between matches of a pattern, passing over any within brackets."""
    pieces, start, depth = [], 0, 0
    for mark in re.finditer(rf"(?P<open>[(\[])|(?P<shut>[)\]])|{separator}", text, re.IGNORECASE):
        if mark["open"] or mark["shut"]:
            depth = depth + 1 if mark["open"] else max(depth - 1, 0)
        elif not depth:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]
