"""What the installed wheel has, and has not."""

import importlib.metadata
import os
from pathlib import Path

from conftest import ROOT

FILES = importlib.metadata.files("classical-search-kit")


def test_it_has_the_notices_of_linked_crates():
    [notices] = (it.read_text("utf-8") for it in FILES if it.name == "LICENSE-CRATES")
    assert all(words in notices for words in ("hashbrown", "krilla", "Permission is hereby"))


def test_it_has_no_path_of_the_machine_that_built_it():
    cargo = os.environ.get("CARGO_HOME", Path.home() / ".cargo")
    folders = [os.fsencode(it) for it in (ROOT / "crates", cargo, "registry/src")]
    # The installer writes the commands, and where the wheel was.
    for file in (it for it in FILES if it.parts[0] != ".." and it.name != "direct_url.json"):
        is_compiled_here = file.suffix == ".pyc"
        assert is_compiled_here or not any(it in file.read_binary() for it in folders), file
