import base64
import subprocess
import sys

import pytest

from search_kit import GuessWarning, pacman

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAABAAAAAICAIAAAB/FOjAAAAAI0lEQVR4nGP8v5QBK2CMbsAq"
    "zoRdOW5Aew2MDAwNtLWB9hoAKKADD4ju6UUAAAAASUVORK5CYII="
)


def shows_an_image(folder, notes):
    pacman.report(folder / "out.pdf", map="Po....G", seeds=1, notes=notes)
    return b"/XObject" in (folder / "out.pdf").read_bytes()


def test_images_are_read_from_the_folder_of_the_notes(tmp_path):
    (tmp_path / "my plan.png").write_bytes(PNG)
    (tmp_path / "notes.md").write_text("# Design\n![The plan](my%20plan.png)")
    assert shows_an_image(tmp_path, tmp_path / "notes.md")


def test_notes_that_are_text_have_no_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plan.png").write_bytes(PNG)
    with pytest.warns(GuessWarning, match='"plan.png" is not shown: the notes are not a file'):
        assert not shows_an_image(tmp_path, "![The plan](plan.png)")


@pytest.mark.parametrize("name", ["notes.mdd", "my notes.md", "docs/notes", "C:\\work\\notes"])
def test_a_file_name_is_not_taken_for_the_notes(name, tmp_path):
    with pytest.raises(ValueError, match="Path"):
        shows_an_image(tmp_path, name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files")
def test_a_report_that_cannot_be_written_leaves_the_old_one(tmp_path):
    (tmp_path / "out.pdf").write_text("old")
    code = """
import resource
from search_kit import pacman
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
pacman.report("out.pdf", map="Po....G", seeds=1)
"""
    ran = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert "OSError" in ran.stderr
    assert [it.read_text() for it in tmp_path.iterdir()] == ["old"]
