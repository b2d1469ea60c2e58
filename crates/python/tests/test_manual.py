"""Runs the docstrings, the manual and the notebooks."""

import doctest
import importlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest
from conftest import ROOT

# This may name a checkout of an earlier release, whose examples must still run.
MANUAL = Path(os.environ.get("MANUAL", ROOT))


@pytest.mark.parametrize(
    "name",
    [".", "._paths", "._heuristics", ".grid", ".rushhour", ".gametree", ".graphsearch", ".pacman"],
)
def test_docstrings(name):
    result = doctest.testmod(importlib.import_module(name, "search_kit"))
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "crates/python/README.md"])
def test_each_python_block_runs_alone(page, tmp_path):
    """One of them starts a local Dask cluster."""
    blocks = re.findall(r"^```python\n(.*?)^```", (MANUAL / page).read_text("utf-8"), re.M | re.S)
    assert blocks
    shutil.copytree(MANUAL / "fixtures", tmp_path / "fixtures")
    for block in blocks:
        (tmp_path / "block.py").write_text(block, "utf-8")
        subprocess.run([sys.executable, "block.py"], cwd=tmp_path, check=True, timeout=300)


@pytest.mark.parametrize("name", ["paths", "games", "grid", "rushhour", "gametree", "pacman"])
def test_a_notebook_runs_and_draws(name, tmp_path):
    subprocess.run([sys.executable, "-m", "search_kit.notebooks", tmp_path], check=True)
    notebook = nbformat.read(tmp_path / f"{name}.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<svg" in str(output.get("data")) for output in outputs)
