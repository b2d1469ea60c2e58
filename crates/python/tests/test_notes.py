import base64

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
