"""Rules of the user's own. They come from a Python file named on purpose, or an installed package; never from data."""

import hashlib
import sys
from importlib.util import module_from_spec, spec_from_file_location
from os import PathLike
from pathlib import Path
from traceback import extract_tb

from grognard.errors import GrognardError
from grognard.library.catalogue import register, rules_in

_loaded: dict[Path, tuple[str, ...]] = {}


def load_plugin(path: str | PathLike[str]) -> tuple[str, ...]:
    """Run a Python file and add the rules that it defines to the catalogue. Gives their names."""
    file = Path(path).resolve()
    if file in _loaded:
        return _loaded[file]
    name = "plugin_" + hashlib.sha256(bytes(file)).hexdigest()[:12]
    spec = spec_from_file_location(name, file) if file.suffix.lower() == ".py" and file.is_file() else None
    if spec is None or spec.loader is None:
        raise GrognardError(f"The plug-in '{path}' is not a Python file that exists.")
    module = sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(file)]
        where = f" at line {lines[-1]}" if lines else ""
        raise GrognardError(f"The plug-in '{path}' failed{where}: {error} ({type(error).__name__}).") from error
    if not (rules := rules_in(module)):
        raise GrognardError(f"The plug-in '{path}' defines no subclass of Rule with a `name`.")
    register(*rules)
    _loaded[file] = tuple(rule.name for rule in rules)
    return _loaded[file]


def loaded_plugins() -> tuple[Path, ...]:
    """The files loaded so far, for worker processes to load too."""
    return tuple(_loaded)
