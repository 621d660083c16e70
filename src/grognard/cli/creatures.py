"""`bestiary` and `armoury`."""

from typing import Annotated

import typer

from grognard.cli.common import JsonOption, show

app = typer.Typer()


@app.command()
def bestiary(
    query: Annotated[
        list[str] | None, typer.Argument(help="A name, an ability such as poison, or a character such as cleric:3.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the creatures, or look one up."""
    from grognard.api import creatures

    show(creatures.bestiary(" ".join(query or ())), as_json)


@app.command()
@app.command("armory", hidden=True)
def armoury(
    query: Annotated[list[str] | None, typer.Argument(help="A name, or a type such as piercing.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the weapons, or look one up."""
    from grognard.api import creatures

    show(creatures.armoury(" ".join(query or ())), as_json)
