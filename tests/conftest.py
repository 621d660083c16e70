import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from grognard.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("GROGNARD_ALL_TESTS"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


@pytest.fixture(autouse=True)
def _capped():
    """On Linux every test may take 2 GB more memory and 5 minutes of CPU, so a limit that fails to hold shows."""
    if sys.platform != "linux":
        yield
        return
    import resource

    usual = resource.getrlimit(resource.RLIMIT_DATA)
    in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_DATA, (in_use + 2 * 2**30, usual[1]))
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("past the cap on CPU time"))
    signal.setitimer(signal.ITIMER_VIRTUAL, 300)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    resource.setrlimit(resource.RLIMIT_DATA, usual)


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the command line in this process. Gives its exit code, standard output and standard error."""

    def grognard(*arguments):
        monkeypatch.setattr(sys, "argv", ["grognard", *map(str, arguments)])
        monkeypatch.setenv("COLUMNS", "200")
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return grognard
