import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import bot

PICTURES = Path(__file__).parent / "data" / "practice"
DEALT = json.loads((PICTURES / "boards.json").read_text())  # as the game's server dealt them
HARBOUR = PICTURES / "harbour.png"


def board_of(result):
    return {key: result["board"][key] for key in ("rows", "bonuses")}


def test_a_folder_of_our_own_screenshots(wordbot):
    ran = wordbot("replay", PICTURES, "--json")
    assert {Path(result["file"]).name: result["board"] and board_of(result) for result in ran.objects} == DEALT
    assert ran.code == 1  # the menu shows no board


def test_json_and_the_python_api_agree(wordbot):
    result, solution = wordbot("replay", HARBOUR, "--json").json, bot.read_image(HARBOUR)
    assert result.keys() == {"file", "game", "lang", "unsure", "board", "words", "total"}
    assert result["board"].keys() == {"rows", "bonuses", "values", "centres", "doubtful"}
    assert np.allclose(result["board"]["centres"][0][1], (300 + 90 + 40, 200 + 40), atol=2)
    assert np.array_equal(solution.centres, result["board"]["centres"])
    typed = bot.solve_board(" ".join(map("".join, solution.rows)), bonuses=solution.bonuses)
    assert typed.words == solution.words and typed.total == result["total"] > 1000
    with pytest.raises(bot.WordbotError, match="No board"):
        bot.read_image(PICTURES / "menu.png")
    with pytest.raises(bot.WordbotError, match="nonesuch"):
        bot.solve_board("cats", dictionary="nonesuch")


def turned(image, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.rotate(90, expand=True).save(path, "JPEG", exif=exif, quality=90)


def with_alpha(level):
    return lambda image, path: Image.merge("RGBA", (*image.split(), Image.new("L", image.size, level))).save(
        path, "PNG"
    )


SAVERS = {
    "jpeg": lambda image, path: image.save(path, "JPEG", quality=60),
    "cmyk": lambda image, path: image.convert("CMYK").save(path, "JPEG"),
    "webp": lambda image, path: image.save(path, "WEBP"),
    "bmp": lambda image, path: image.save(path, "BMP"),
    "gif": lambda image, path: image.save(path, "GIF"),
    "alpha": with_alpha(255),
    "zero alpha": with_alpha(0),
    "exif": turned,
    "grey": lambda image, path: image.convert("L").save(path, "PNG"),
    "grey 16": lambda image, path: Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257).save(path, "PNG"),
}


@pytest.mark.parametrize("form", SAVERS)
def test_images_as_people_save_them(wordbot, tmp_path, form):
    path = tmp_path / "capture d'écran [1].img"
    SAVERS[form](Image.open(HARBOUR).convert("RGB"), path)
    board = board_of(wordbot("replay", path, "--json").json)
    assert board["rows"] == DEALT["harbour.png"]["rows"]
    assert "grey" in form or board == DEALT["harbour.png"]


def test_bad_files_are_refused_and_the_others_still_read(wordbot, tmp_path):
    (tmp_path / "text.png").write_text("hello")
    (tmp_path / "cut.png").write_bytes(HARBOUR.read_bytes()[:3000])
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    Image.new("RGB", (1, 1)).save(tmp_path / "dot.png")
    (tmp_path / "empty").mkdir()
    causes = {"text.png": "not an image", "cut.png": "truncated", "huge.png": "megapixels", "dot.png": "No board"}
    causes |= {"gone.png": "Check the path", "empty": "no pictures"}
    ran = wordbot("replay", *(tmp_path / name for name in causes), HARBOUR, "--json")
    *bad, good = ran.objects
    assert all(cause in one["error"] and one["board"] is None for one, cause in zip(bad, causes.values(), strict=True))
    assert (ran.code, board_of(good)) == (1, DEALT["harbour.png"])


def test_annotate_keeps_namesakes_apart(wordbot, tmp_path):
    shutil.copy(PICTURES / "menu.png", tmp_path / "harbour.png")
    wordbot("replay", HARBOUR, tmp_path / "harbour.png", "--annotate", tmp_path / "out")
    drawn, blank = (np.asarray(Image.open(tmp_path / "out" / f"harbour.annotated{n}.png")) for n in ("", "-2"))
    assert (drawn == (0, 166, 81)).all(axis=2).sum() > 2000
    assert not (blank == (0, 166, 81)).all(axis=2).any()


def test_wildcards_that_the_shell_left_alone(wordbot, tmp_path):
    for name in ("b.png", "a.png", "[a].png"):
        shutil.copy(HARBOUR, tmp_path / name)
    ran = wordbot("replay", tmp_path / "?.png", tmp_path / "[a].png", tmp_path / "*.jpg", "--json")
    assert [(Path(one["file"]).name, "error" in one) for one in ran.objects] == [
        *(("a.png", False), ("b.png", False), ("[a].png", False), ("*.jpg", True))
    ]
