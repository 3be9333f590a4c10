"""Small Hunspell dictionaries, each with one feature of the format."""

import pytest

from dictionaries import wordfile
from dictionaries.errors import DictionaryError
from dictionaries.folding import Folding
from dictionaries.library import Library
from dictionaries.wordfile import ListFile

PLURAL = "SFX S Y 2\nSFX S y ies [^aeiou]y\nSFX S 0 s [^y]\n"
CASES = {
    "conditions": (PLURAL, "fly/S cat/S", "fly flies cat cats"),
    "both ends": (PLURAL + "PFX R Y 1\nPFX R 0 re .\n", "try/SR", "try tries retry retries"),
    "one end at a time": (PLURAL + "PFX R N 1\nPFX R 0 re .\n", "try/SR", "try tries retry"),
    "two suffixes": (PLURAL + "SFX E Y 1\nSFX E 0 er/S .\n", "walk/E", "walk walker walkers"),
    "a stem that needs an ending": ("NEEDAFFIX n\n" + PLURAL, "scissor/Sn", "scissors"),
    "forbidden": ("FORBIDDENWORD f\n" + PLURAL, "man/S mans/f", "man"),
    "only in compounds": ("ONLYINCOMPOUND c\n" + PLURAL, "cran/cS cat", "cat"),
    "circumfix": ("CIRCUMFIX x\nPFX G Y 1\nPFX G 0 ge/x .\nSFX T Y 1\nSFX T en t/Gx en\n", "sagen/T", "sagen gesagt"),
    "long flags": ("FLAG long\nSFX Aa Y 1\nSFX Aa 0 s .\nSFX Bb Y 1\nSFX Bb 0 ty .\n", "cat/AaBb", "cat cats catty"),
    "aliases": ("AF 1\nAF S\n" + PLURAL, "cat/1", "cat cats"),
}


def write(folder, affixes, stems, encoding="utf-8"):
    (folder / "own.aff").write_bytes(affixes.encode(encoding))
    (folder / "own.dic").write_bytes("\n".join(["9", *stems.split(), ""]).encode(encoding))
    return folder / "own.dic"


@pytest.mark.parametrize("case", CASES)
def test_forms(tmp_path, case):
    affixes, stems, forms = CASES[case]
    assert set(ListFile.read(write(tmp_path, affixes, stems)).parse().words) == set(forms.split())


@pytest.mark.parametrize(
    ("encoding", "ending", "stem", "form"),
    [
        ("ISO8859-2", "w wiów w", "żółw", "żółwiów"),
        ("ISO8859-7", "α ες α", "ώρα", "ώρες"),
        ("UTF-8", "0 ů .", "pán", "pánů"),
    ],
)
def test_the_declared_encoding(tmp_path, encoding, ending, stem, form):
    path = write(tmp_path, f"SET {encoding}\r\nSFX A Y 1\r\nSFX A {ending}\r\n", f"{stem}/A", encoding)
    assert ListFile.read(path).parse().words == ListFile.read(path.with_suffix(".aff")).parse().words == [stem, form]


def test_too_many_forms_lose_the_longest_and_say_so(tmp_path, monkeypatch):
    monkeypatch.setattr(wordfile, "MOST_FORMS", 3)
    parsed = ListFile.read(write(tmp_path, PLURAL, "cat/S horse/S")).parse()
    assert parsed.words == ["cat", "cats", "horse"] and "over 5 letters" in parsed.warnings[0]


def test_a_changed_affix_file_is_compiled_anew(tmp_path):
    library = Library(tmp_path, tmp_path, {})
    assert "cats" not in library.open(str(write(tmp_path, "", "cat/S")), Folding())
    assert "cats" in library.open(str(write(tmp_path, PLURAL, "cat/S")), Folding())


@pytest.mark.parametrize(
    "affixes", ["SET nonesuch\n", "SFX S Y many\n", "SFX S Y 1\nSFX S\n", "SFX S Y 0\n", "FLAG odd\n", "AF 1\nAF S\n"]
)
def test_a_damaged_affix_file(tmp_path, affixes):
    with pytest.raises(DictionaryError, match=r"own\.aff is no Hunspell"):
        ListFile.read(write(tmp_path, affixes, "cat/7")).parse()
