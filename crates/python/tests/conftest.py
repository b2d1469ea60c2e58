import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def fixtures():
    return ROOT / "fixtures"


@pytest.fixture
def command():
    """Runs one of the installed commands, and gives what it prints."""

    def run(name, *arguments):
        words = [Path(sysconfig.get_path("scripts"), name), *map(str, arguments)]
        return subprocess.run(words, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    return run
