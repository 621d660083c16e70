"""The command line."""

import io
import sys

import grognard
from grognard.errors import GrognardError


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console cannot show every name
    try:
        _run(sys.argv[1:])
    except GrognardError as error:
        message = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in str(error))
        print(f"Error: {message}", file=sys.stderr)
        sys.exit(2)


def _run(arguments: list[str]) -> None:
    command, *words = arguments or [""]
    if command == "roll" and words and not any(word.startswith("--") for word in words):
        # Typer takes far longer to load than a roll does, and a plain roll has no options for it to parse.
        from rich.console import Console

        Console(highlight=False).print(grognard.roll(" ".join(words)))
        sys.exit(0)

    from grognard.cli.commands import run

    run(arguments)
