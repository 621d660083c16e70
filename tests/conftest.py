import os
import sys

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
