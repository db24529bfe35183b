import subprocess
import sys

import matplotlib
import pytest

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def python():
    """Runs a script in a process of its own."""

    def run(script, *arguments):
        return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, timeout=100)

    return run
