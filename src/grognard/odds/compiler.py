"""Compiles the kernels with Numba, and keeps the machine code in the user's cache folder."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock
from types import ModuleType
from typing import Any

from platformdirs import user_cache_path

from grognard import limits
from grognard.engine import agenda, initiative, layout, scheduler, targeting
from grognard.odds import code, exact_kernel, sample_kernel

_SOURCES: tuple[ModuleType, ...] = (
    layout,
    targeting,
    agenda,
    initiative,
    scheduler,
    code,
    sample_kernel,
    exact_kernel,
)
# Without Numba's runtime there is no reference counting, which would cost more than the work itself.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_lock = Lock()


class Kernel:
    """A function compiled on its first call. `announce` is told if that call has to compile."""

    def __init__(self, function: Callable[..., int]) -> None:
        self._function = function
        self._compiled: Callable[..., int] | None = None

    def __call__(self, announce: Callable[[], None], *arguments: Any) -> int:
        if self._compiled is None:
            with _lock:
                self._compiled = self._compiled or self._compile(announce, arguments)
        return self._compiled(*arguments)

    def _compile(self, announce: Callable[[], None], arguments: tuple[Any, ...]) -> Callable[..., int]:
        import numba
        from numba.core import event

        class Announcer(event.Listener):  # type: ignore[misc]
            told = False

            def on_start(self, _: object) -> None:
                if not self.told:
                    self.told = True
                    announce()

            def on_end(self, _: object) -> None:
                pass

        _teach_numba()
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_cache_folder(numba.config.CACHE_DIR))
        try:
            compiled = numba.njit(cache=True, nogil=True, **_OPTIONS)(self._function)
        finally:
            numba.config.CACHE_DIR = usual
        with event.install_listener("numba:compile", Announcer()):
            compiled.compile(tuple(map(numba.typeof, arguments)))
        return compiled  # type: ignore[no-any-return]


def _cache_folder(chosen: str) -> Path:
    """Numba notices changes only to a kernel's own file, so the folder is named for all that goes into it."""
    digest = hashlib.sha256(repr((limits.ROUNDS, limits.FOLLOW_UPS, limits.STEPS_IN_A_ROUND)).encode())
    for path in (__file__, Path(__file__).with_name("pointers.py"), *(inspect.getfile(module) for module in _SOURCES)):
        digest.update(Path(path).read_bytes())
    return Path(chosen or user_cache_path("grognard", appauthor=False)) / f"kernels-{digest.hexdigest()[:12]}"


@cache
def _teach_numba() -> None:
    from numba.extending import register_jitable

    from grognard.odds import pointers

    options = {"forceinline": True, **_OPTIONS}
    taught = pointers.teach_numba(options)
    for module in _SOURCES:
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__ and function not in taught:
                register_jitable(**options)(function)


run_fights = Kernel(sample_kernel.fights)
explore = Kernel(exact_kernel.explore)
