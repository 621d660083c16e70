"""Grognard as users get it: installed away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COMPARE = ["compare", "skirmish", "--rules", "classic", "--rules", "cyclopedia", "--fights", "200", "--json"]


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


def wheel(folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.long
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_the_comparison_and_never_writes_to_its_own_folder(source, tmp_path):
    home = tmp_path / "Mes règles" / "site packages"
    pip("install", "--no-deps", "--target", home, source(tmp_path))
    installed = sorted(home.rglob("*"))
    script = f"import grognard.cli as cli; assert cli.__file__.startswith({str(home)!r}); cli.main()"
    environment = os.environ | {"PYTHONPATH": str(home), "PYTHONDONTWRITEBYTECODE": "1"}
    out = subprocess.check_output([sys.executable, "-c", script, *COMPARE], cwd=tmp_path, env=environment)
    assert [result["rules"] for result in json.loads(out)["results"]] == ["classic", "cyclopedia"]
    assert sorted(home.rglob("*")) == installed
