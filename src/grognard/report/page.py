"""A study as one self-contained page, and its charts and tables as files."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from grognard.api.setting import Rules
from grognard.errors import GrognardError
from grognard.lab.estimate import Estimate
from grognard.lab.saving import make_folder
from grognard.lab.spreadsheet import Cell, write_csv
from grognard.lab.study import Study, study
from grognard.library.scenario import ScenarioLike
from grognard.odds.progress import Deadline
from grognard.report import wording
from grognard.report.chart import COLOURS
from grognard.report.commands import compare_command
from grognard.report.exhibits import attribution_charts, cost, exhibits, summary
from grognard.report.typical import typical_story
from grognard.results.rules import explained

CSV_HEADER = ("table", "row", "rules", "value", "error", "change", "change_error", "clear_change")


@cache
def _templates() -> Environment:
    loader = PackageLoader("grognard.report")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def report_html(study: Study) -> str:
    """The page. It has no script, and loads nothing."""
    trials, later = study.trials, range(1, len(study.trials))
    rules = {rule.name: explained(rule) for trial in trials for rule in trial.battle.rulebook.rules}
    assumed = [trial.odds.assumptions for trial in trials]
    page = _templates().get_template("report.html")
    return page.render(
        study=study,
        scene=trials[0].scene,
        results=study.comparison.results,
        labels=[trial.label for trial in trials],
        side_names=trials[0].side_names,
        colours=COLOURS,
        verdicts=[
            (place, wording.headline(trials[0], trials[place]), wording.verdict(study, place)) for place in later
        ],
        summary=summary(study),
        exhibits=exhibits(study),
        cost=cost(study),
        attributions=[(one, attribution_charts(one)) for one in study.attributions],
        stories=[story for place in later if (story := typical_story(study, place))],
        rules=rules.values(),
        tactics=list(dict.fromkeys(line for one in assumed for line in one.tactics)),
        left_out=list(dict.fromkeys(line for one in assumed for line in one.left_out)),
        command=compare_command(study.request, attributed=bool(study.attributions)),
    )


def quick_report(
    scenario: ScenarioLike,
    rulesets: Iterable[Rules],
    *,
    fights: int = 20_000,
    seconds: float = 30.0,
    seed: int | None = None,
    threads: int | None = None,
) -> str:
    """The page, for a server: after about `seconds` it makes do with what it has, and says so."""
    deadline = Deadline(seconds)
    found = study(scenario, rulesets, attribution=True, fights=fights, seed=seed, threads=threads, progress=deadline)
    return report_html(found)


def save_charts(study: Study, folder: Path, kind: str = "png") -> list[Path]:
    """Each chart of the page, as "png" or "svg"."""
    if kind not in ("png", "svg"):
        raise GrognardError(f"Charts can be saved as png or svg, not as '{kind}'.")
    charts = {exhibit.name: exhibit.chart for exhibit in exhibits(study) if exhibit.chart}
    for place, attribution in enumerate(study.attributions, 2):
        for name, chart in zip(("wins", "deaths"), attribution_charts(attribution), strict=False):
            charts[f"{name}-by-rule" + f"-{place}" * (len(study.attributions) > 1)] = chart
    make_folder(folder)
    paths = [folder / f"{name}.{kind}" for name in charts]
    for path, chart in zip(paths, charts.values(), strict=True):
        chart.save(path)
    return paths


def save_tables(study: Study, path: Path) -> None:
    """Every table of the page in one CSV file, a figure to a line. Chances are from 0 to 1."""
    write_csv(path, CSV_HEADER, _lines(study))


def _lines(study: Study) -> Iterator[list[Cell]]:
    def changed(change: Estimate) -> list[Cell]:
        return [change.value, change.error, "yes" if change.clear else "no"]

    for exhibit in (summary(study), *exhibits(study), cost(study)):
        for row in exhibit.rows:
            for place, (odds, figure) in enumerate(zip(study.comparison.results, row.figures, strict=True)):
                change = changed(figure - row.figures[0]) if place else [None] * 3
                yield [exhibit.name, row.label, odds.rules, figure.value, figure.error, *change]
    for one in study.attributions:
        for share in one.shares:
            for name, effect in share.effects.items():
                yield [f"attribution: {name}", share.change, one.after, None, None, *changed(effect)]
        for pair in one.interactions:
            label = " with ".join(pair.changes)
            yield [f"interaction: {pair.measure.name}", label, one.after, None, None, *changed(pair.extra)]
