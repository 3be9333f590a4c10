import gzip
import os
import subprocess
import sys
import unicodedata

import pytest

from dictionaries import wordfile
from dictionaries.errors import DictionaryError
from dictionaries.folding import Folding
from dictionaries.library import Library
from dictionaries.wordfile import parse_word_file

WORDS = ["café", "cat", "dog"]
CLEAN = "café\ncat\ndog\n"
FORMS = {
    **{name: CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "upper": CLEAN.upper().encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "blanks and comments": "# pets\n\n café \n\n// more\ncat\ndog".encode(),
    "title": f"My word list\n{CLEAN}".encode(),
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "counts": "café 12\ncat\t7\ndog,3\n".encode(),
    "definitions": "café a place to sit\ncat: a pet\ndog - another\n".encode(),
    "spreadsheet": '"café";1\n"cat";2\n"dog";3\n'.encode(),
    "12dicts": "café%\ncat!\ndog^\n".encode(),
    "hunspell": "3\ncafé/S\ncat/MS po:noun\ndog\n".encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_lists_as_people_have_them(form):
    assert [word.lower() for word in parse_word_file(FORMS[form], "list").words] == WORDS


def test_another_encoding_on_request():
    assert parse_word_file("żółć\n".encode("iso-8859-2"), "list", "iso-8859-2").words == ["żółć"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        (bytes(100), "binary"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-6], "damaged gzip"),
        (b"", "is empty"),
        (b"a1\nb2\n", "2 not only letters"),
    ],
)
def test_refusals(data, cause):
    with pytest.raises(DictionaryError, match=cause):
        parse_word_file(data, "list")


def test_too_many_words(monkeypatch):
    monkeypatch.setattr(wordfile, "MAX_WORDS", 3)
    with pytest.raises(DictionaryError, match="more than 3"):
        parse_word_file(b"a\n" * 9, "list")


def test_import_reports_what_it_skipped_and_keeps_what_it_replaces(wordbot, tmp_path, home):
    (tmp_path / "list").write_text("cat\nCAT\ndon't\n# note\ndog\n" + "x" * 65)
    skipped = {"comment": 1, "duplicate": 1, "not only letters": 1, "longer than 64 letters": 1}
    assert wordbot("dict", "import", "pets", tmp_path / "list", "--json").json["skipped"] == skipped
    (tmp_path / "list").write_text("cow\n")
    assert "kept 1" in wordbot("dict", "import", "pets", tmp_path / "list").out
    assert wordbot("dict", "check", "cow", "cat", "--dictionary", "pets").out == "cow: yes\ncat: no\n"
    assert "dog" in (home / "dictionaries" / "pets.1.bak").read_text()


def test_edits_to_a_bundled_list_take_effect_without_compiling(wordbot, home):
    before = {path: path.stat().st_mtime_ns for path in (home / "cache").iterdir()}
    assert wordbot("dict", "add", "en", "TSAC").code == wordbot("dict", "remove", "en", "cats").code == 0
    found = {word["word"] for word in wordbot("solve", "cats", "--json").json["words"]}
    assert "tsac" in found and "cat" in found and "cats" not in found
    assert {path: path.stat().st_mtime_ns for path in (home / "cache").iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["add", "../x", "cat"], "cannot name a list"),
        (["add", "en", "cat", "c4t"], "Nothing was changed"),
        (["remove", "nonesuch", "cat"], "easy"),
        (["import", "en", __file__], "bundled"),
        (["import", "own", "nonesuch.txt"], "Check the path"),
    ],
)
def test_mistakes(wordbot, arguments, phrase):
    assert wordbot("dict", *arguments).failed(1, phrase)


def test_the_levels_are_nested_in_the_full_list(tmp_path, wordbot):
    library = Library(tmp_path, tmp_path, {})
    easy, medium, hard, full = (library.words(name, Folding()) for name in ("easy", "medium", "hard", "en"))
    assert easy < medium < hard < full
    listed = {entry["name"]: entry for entry in wordbot("dict", "list", "--json").objects}
    assert listed["easy"]["words"] == len(easy) and "SCOWL" in listed["easy"]["origin"]


def test_an_imported_list_comes_before_the_systems(tmp_path):
    (tmp_path / "french").write_text("été\n", "utf-8")
    (tmp_path / "mine").write_text("hiver\n")
    library = Library(tmp_path / "lists", tmp_path, {"fr": tmp_path / "french"})
    assert "ete" in library.open("fr", Folding())
    library.import_file("fr", tmp_path / "mine")
    assert library.words("fr", Folding()) == {"hiver"}


def test_commands_at_once_lose_no_word(wordbot):
    words = [f"zzq{letter}" for letter in "abcdefgh"]
    runs = [subprocess.Popen([sys.executable, "-m", "bot", "dict", "add", "en", word]) for word in words]
    assert [run.wait() for run in runs] == [0] * len(words)
    assert all(entry["known"] for entry in wordbot("dict", "check", *words, "--json").objects)


def test_a_kill_in_mid_write_loses_no_word(wordbot):
    wordbot("dict", "add", "en", "zzqa")
    code = (
        "import os; from bot.cli.main import main; os.fsync = lambda _: os._exit(9); main('dict add en zzqb'.split())"
    )
    assert subprocess.run([sys.executable, "-c", code], env=os.environ).returncode == 9
    assert wordbot("dict", "add", "en", "zzqc").code == 0
    assert wordbot("dict", "check", "zzqa", "zzqc").out == "zzqa: yes\nzzqc: yes\n"
