"""`roll` and `dice`."""

from typing import Annotated

import typer

import grognard
from grognard.cli.common import JsonOption, SeedOption, show

app = typer.Typer()
# An expression may begin with a minus, which would otherwise be taken for an option.
_SIGNED = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


@app.command(context_settings=_SIGNED)
def roll(
    expression: Annotated[list[str], typer.Argument(metavar="EXPR", help="Such as 3d6, 4d6kh3 or 2-7.")],
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    """Roll dice, showing each die."""
    show(grognard.roll(" ".join(expression), seed=seed), as_json)


@app.command(context_settings=_SIGNED)
def dice(
    expressions: Annotated[list[str], typer.Argument(metavar="EXPR...", help="Such as 3d6 4d6kh3.")],
    as_json: JsonOption = False,
) -> None:
    """The exact chances of dice, with a chart."""
    show([grognard.dice_odds(expression) for expression in expressions], as_json)
