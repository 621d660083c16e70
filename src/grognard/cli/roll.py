"""`roll`. It alone parses with argparse: Typer, which loads Pydantic, takes three times as long as the whole roll."""

import json
from argparse import ArgumentParser

from rich.console import Console

import grognard

ABOUT = "Roll dice, showing each die."
parser = ArgumentParser(
    prog="grognard roll",
    usage="%(prog)s [--seed N] [--json] EXPR",
    description=f"{ABOUT} EXPR is such as 3d6, 4d6kh3 or 2-7.",
    allow_abbrev=False,
)
parser.add_argument("--seed", type=int, metavar="N", help="repeat an earlier roll")
parser.add_argument("--json", action="store_true", help="print JSON alone")


def roll(arguments: list[str]) -> None:
    options, words = parser.parse_known_args(arguments)  # dice may begin with a minus, as an option does
    expression = " ".join(word for word in words if word != "--")
    if not expression:
        parser.error("say what to roll, such as 3d6")
    rolled = grognard.roll(expression, seed=options.seed)
    if options.json:
        print(json.dumps(rolled.to_dict(), indent=2))
    else:
        Console(highlight=False).print(rolled)
