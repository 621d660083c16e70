"""The kinds of chart that results are drawn as. Each takes plain labels and numbers."""

from collections.abc import Sequence
from textwrap import wrap

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.container import BarContainer, Container
from matplotlib.ticker import MaxNLocator

from grognard.lab.estimate import Estimate
from grognard.report.chart import COLOURS, FAINT, INK, Chart

Series = tuple[str, Sequence[Estimate]]
"""A name, and a figure for each label."""

_PART_COLOURS = (("#d9d3c7", "#000000"), ("#5d7690", "#ffffff"), ("#b5402a", "#ffffff"))
"""A fill, and the colour of text on it."""
_LINE, _LEGEND_LETTERS = 0.22, 44


def bars(title: str, labels: Sequence[str], series: Sequence[Series], *, chance: bool = True, axis: str = "") -> Chart:
    """A group of level bars for each label, with whiskers for their errors."""

    def draw(axes: Axes) -> None:
        thickness, drawn = 0.8 / len(series), []
        for place, (_, figures) in enumerate(series):
            rows = [row - 0.4 + thickness * (place + 0.5) for row in range(len(labels))]
            drawn.append(_level_bars(axes, rows, figures, thickness * 0.9, [_colour(place)]))
            axes.bar_label(drawn[-1], [_brief(one.value, chance) for one in figures], padding=3, size=9)
        _label_rows(axes, labels, chance, axis)
        most = max(one.value + one.error for _, figures in series for one in figures)
        axes.set_xlim(0, 1.2 * most or 1)
        _legend(axes, drawn, [name for name, _ in series])

    return Chart(title, draw, _height(series) + len(labels) * max(_LINE * len(series) + 0.1, 0.42))


def effects(title: str, labels: Sequence[str], changes: Sequence[Estimate], *, chance: bool = True) -> Chart:
    """Changes to either side of zero. Those that could be luck are grey."""

    def draw(axes: Axes) -> None:
        points = [Estimate(100 * one.value, 100 * one.error) for one in changes] if chance else changes
        colours = [COLOURS[1 if one.value > 0 else 5] if one.clear else _PART_COLOURS[0][0] for one in changes]
        drawn = _level_bars(axes, range(len(labels)), points, 0.65, colours)
        axes.bar_label(drawn, [_signed(one.value) * one.clear for one in points], padding=3, size=9)
        _label_rows(axes, labels, False, "change, in percentage points" if chance else "change")
        axes.axvline(0, color=FAINT, linewidth=0.8)
        axes.use_sticky_edges = False
        axes.margins(x=0.28)

    return Chart(title, draw, 0.8 + 0.38 * len(labels))


def curves(title: str, steps: Sequence[int], series: Sequence[Series], *, axis: str, chance: bool = True) -> Chart:
    """A line for each series over whole numbers, such as rounds, in a band as wide as its error."""

    def draw(axes: Axes) -> None:
        drawn = []
        for place, (_, figures) in enumerate(series):
            values, colour = [one.value for one in figures], _colour(place)
            drawn += axes.plot(steps, values, color=colour, marker="o" if len(steps) < 30 else "", markersize=3.5)
            low, high = ([one.value + sign * one.error for one in figures] for sign in (-1, 1))
            axes.fill_between(steps, low, high, color=colour, alpha=0.25, linewidth=0)
        axes.set_xlabel(axis)
        axes.set_ylim(0, 1.1 * max(one.value + one.error for _, figures in series for one in figures) or 1)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        if chance:
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        axes.grid(axis="y")
        _legend(axes, drawn, [name for name, _ in series])

    return Chart(title, draw, _height(series) + 2.1)


def shares(title: str, groups: Sequence[tuple[str, Sequence[Series]]], parts: Sequence[str]) -> Chart:
    """Under each group's heading, a bar for each series, split into up to three parts that add up to 1."""
    rows: list[Series] = [row for name, series in groups for row in ((name, ()), *series)]
    filled = {place: figures for place, (_, figures) in enumerate(rows) if figures}

    def draw(axes: Axes) -> None:
        drawn = []
        for part, (fill, ink) in enumerate(_PART_COLOURS[: len(parts)]):
            widths = [figures[part].value for figures in filled.values()]
            starts = [sum(one.value for one in figures[:part]) for figures in filled.values()]
            drawn.append(axes.barh(list(filled), widths, 0.86, starts, color=fill))
            texts = [f"{width:.0%}" if width > 0.095 else "" for width in widths]
            axes.bar_label(drawn[-1], texts, label_type="center", size=8.5, color=ink)
        _label_rows(axes, [_wrapped(name, 20, 1) for name, _ in rows], True, "")
        for place, label in enumerate(axes.get_yticklabels()):
            label.set(fontweight="normal" if place in filled else "bold", fontsize=9)
        axes.set_xlim(0, 1)
        _legend(axes, drawn, parts)

    return Chart(title, draw, 0.7 + _LINE * len(rows))


def _level_bars(
    axes: Axes, rows: Sequence[float], figures: Sequence[Estimate], thickness: float, colours: Sequence[str]
) -> BarContainer:
    errors = [one.error for one in figures]
    whiskers = {"ecolor": INK, "elinewidth": 0.7, "capsize": 2, "capthick": 0.7}
    values = [one.value for one in figures]
    return axes.barh(rows, values, thickness, color=colours, xerr=errors if any(errors) else None, error_kw=whiskers)


def _label_rows(axes: Axes, labels: Sequence[str], chance: bool, axis: str) -> None:
    axes.set_yticks(range(len(labels)), [_wrapped(label, 20, 2) for label in labels])
    axes.set_ylim(len(labels) - 0.45, -0.55)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    if chance:
        axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%" if share <= 1 else "")
    axes.set_xlabel(axis)
    axes.grid(axis="x")


def _legend(axes: Axes, drawn: Sequence[Artist | Container], names: Sequence[str]) -> None:
    if len(names) > 1:
        # A leading space keeps Matplotlib from hiding a name that starts with an underscore.
        labels = [" " + _wrapped(name, _LEGEND_LETTERS, 1) for name in names]
        columns = len(names) if _fits_a_line(names) else 1
        axes.legend(drawn, labels, loc="lower right", bbox_to_anchor=(1, 1), ncols=columns, borderaxespad=0)


def _fits_a_line(names: Sequence[str]) -> bool:
    return sum(len(name) + 5 for name in names) <= _LEGEND_LETTERS


def _height(series: Sequence[Series]) -> float:
    return 0.6 + _LINE * (1 if _fits_a_line([name for name, _ in series]) else len(series))


def _colour(place: int) -> str:
    return COLOURS[place % len(COLOURS)]


def _wrapped(text: str, width: int, lines: int) -> str:
    if lines == 1:
        # Rulesets often begin alike, so the end is kept.
        return text if len(text) <= width else f"{text[: width // 3]}…{text[width // 3 + 1 - width :]}"
    return "\n".join(wrap(text, width, max_lines=lines, placeholder="…"))


def _signed(value: float) -> str:
    return f"{value:+.{1 if abs(value) >= 0.1 else 3}f}".replace("-", "−")


def _brief(value: float, chance: bool) -> str:
    if not chance:
        return "<0.01" if 0 < value < 0.005 else f"{value:,.{2 if value < 10 else 1}f}"
    if 0 < value < 0.0005 or 0.9995 < value < 1 - 1e-9:
        return "<0.1%" if value < 0.5 else ">99.9%"
    return f"{value:.1%}"
