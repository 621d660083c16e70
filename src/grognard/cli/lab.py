"""`balance`, `career` and `sweep`."""

from typing import Annotated

import typer

from grognard.cli.common import (
    ErrorOption,
    ExactOption,
    FightsOption,
    JsonOption,
    RulesOption,
    ScenarioArgument,
    SeedOption,
    SetOption,
    show,
)

app = typer.Typer()


@app.command()
def balance(
    scenario: ScenarioArgument,
    target: Annotated[
        str | None,
        typer.Option(help="For the first side: death=10% (the default), win=50%, deaths=0.5 or rounds=6."),
    ] = None,
    vary: Annotated[
        str | None, typer.Option(help="What to solve for: count (the default), ac, to-hit, hp or RULE.OPTION.")
    ] = None,
    who: Annotated[str | None, typer.Option(help="The side or fighter whose count or bonus varies.")] = None,
    values: Annotated[str | None, typer.Option(help="The values to search: 1..20, or 1d4,1d6,1d8.")] = None,
    match: Annotated[str | None, typer.Option(help="Aim at what the fight gives under these rules.")] = None,
    worth: Annotated[str | None, typer.Option(help="Find what adding these rules is worth in points of AC.")] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    exact: ExactOption = False,
    fights: FightsOption = None,
    error: ErrorOption = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    """Solve for a target: how many foes, what value of an option, or what a rule is worth in AC."""
    from grognard.cli.progress import progress_bar
    from grognard.lab.balance import balance as solve

    with progress_bar() as progress:
        result = solve(
            " ".join(scenario),
            rules or None,
            target=target,
            vary=vary,
            who=who,
            values=values,
            match=match,
            worth=worth,
            settings=settings or (),
            exact=exact,
            fights=fights,
            error=error,
            seed=seed,
            progress=progress,
        )
    show(result, as_json)
