"""Programs written against a release must keep working, so every public name is listed in public_api.txt.

Lines may be added to that file, and a signature may gain optional arguments. To write it anew, run this module.
"""

import dataclasses
import enum
import inspect
from pathlib import Path

import typer.main
from pydantic import BaseModel

import grognard
import grognard.engine
from grognard.cli.commands import app

LISTING = Path(__file__).with_name("public_api.txt")
# Rules are handed these, and need only what is listed. The rest of each belongs to the drivers.
PARTLY_PUBLIC = {"Battle": {"profiles", "rulebook", "sides"}}
INTERNAL = {"ledger", "role", "kind", "offers", "next_stage", "rule", "battle", "trials", "rehearsals"}


def signature(function):
    bare = [
        one.replace(annotation=one.empty, default=one.default if one.default is one.empty else shown(one.default))
        for one in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(bare))


def shown(default):
    return default if isinstance(default, str | int | float | tuple | None) else ...


def members(name, kind):
    if name in PARTLY_PUBLIC:
        return dict.fromkeys(PARTLY_PUBLIC[name])
    ours = [base for base in kind.__mro__[::-1] if base.__module__.startswith("grognard")]
    found = {key: value for base in ours for key, value in vars(base).items()}
    found |= dict.fromkeys(kind.model_fields if issubclass(kind, BaseModel) else ())
    found |= dict.fromkeys(field.name for field in (dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()))
    found |= dict.fromkeys(kind.__members__ if issubclass(kind, enum.Enum) else ())
    return {key: value for key, value in found.items() if not key.startswith(("_", "model_")) and key not in INTERNAL}


def listing():
    for module in (grognard, grognard.engine):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path + (signature(value) if inspect.isfunction(value) else "")
            for key, member in sorted(members(name, value).items()) if inspect.isclass(value) else ():
                yield f"{path}.{key}" + (signature(member) if inspect.isfunction(member) else "")
    for name, command in sorted(typer.main.get_command(app).commands.items()):
        flags = sorted(flag for one in command.params for flag in (*one.opts, *one.secondary_opts) if flag[0] == "-")
        yield " ".join(("$ grognard", name, *flags))


def test_the_public_api_is_the_one_listed():
    assert list(listing()) == LISTING.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    LISTING.write_text("\n".join(listing()) + "\n", encoding="utf-8", newline="\n")
