"""Runs simulations one at a time, away from the threads that serve play."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import TypeVar

from fastapi import HTTPException

from grognard.errors import GrognardError
from grognard.odds.progress import Progress
from grognard.web import limits

T = TypeVar("T")


class Deadline(Progress):
    """Stops a simulation with what it has, once its time is up."""

    def __init__(self, closing: Callable[[], bool]) -> None:
        self._closing, self._ends = closing, 0.0

    def fought(self, fights: int, expected: int) -> None:
        # The clock starts with the first fights, since compiling after an install may take longer than the limit.
        self._ends = self._ends or monotonic() + limits.SECONDS
        if monotonic() >= self._ends or self._closing():
            raise KeyboardInterrupt


class Worker:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1)
        self._jobs = 0
        self._closed = False

    async def run(self, job: Callable[[Progress], T]) -> T:
        if self._jobs >= limits.JOBS:
            raise HTTPException(429, "Other odds are still being worked out. Try again in a moment.")
        self._jobs += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(self._run, job))
        finally:
            self._jobs -= 1

    def _run(self, job: Callable[[Progress], T]) -> T:
        try:
            return job(Deadline(lambda: self._closed))
        except KeyboardInterrupt:
            raise GrognardError(f"That takes more than {limits.SECONDS} seconds. Try it on the command line.") from None

    def close(self) -> None:
        self._closed = True
        self._pool.shutdown(wait=False, cancel_futures=True)
