"""`rules`."""

from typing import Annotated

import typer

import grognard
from grognard.cli.common import JsonOption, SetOption, show
from grognard.errors import GrognardError

app = typer.Typer()


@app.command()
def rules(
    name: Annotated[str | None, typer.Argument(help="A rule, a preset or a ruleset file.")] = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the rules, or explain one."""
    if settings and not name:
        raise GrognardError("--set needs the name of a rule to explain.")
    show(grognard.explain_rules(name, settings=settings or ()) if name else grognard.list_rules(), as_json)
