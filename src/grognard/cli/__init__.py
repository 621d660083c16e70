"""The command line. Each command parses, calls the API and prints, importing what it needs only when run."""

import io
import sys

import typer

from grognard.cli import creatures, dice, fights, lab, read, rules, serve, travel
from grognard.errors import GrognardError

app = typer.Typer(
    help="What a house rule does to an old-school fight.\n\n"
    "Try: grognard compare skirmish --rules classic --rules armour-dice",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (dice, fights, lab, rules, creatures, read, travel, serve):
    app.add_typer(commands.app)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console cannot show every name
    try:
        app(prog_name="grognard", windows_expand_args=False)
    except GrognardError as error:
        message = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in str(error))
        print(f"Error: {message}", file=sys.stderr)
        sys.exit(2)
