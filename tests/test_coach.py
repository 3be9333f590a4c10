"""The coach's server, on loopback alone."""

import http.client
import io
import json
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest
import segno
from PIL import Image

from bot.coach import album, network
from bot.coach.host import MAX_PICTURE_BYTES
from bot.coach.news import BoardNews
from bot.errors import PictureError, WordbotError
from bot.game.setup import load_setup
from bot.game.typed import parse_board
from bot.vision.scanner import Scanner
from bot.web.site import MAX_REQUEST_BYTES
from tests.coaching import HARBOUR, LETTERS, coach_in_process, coach_in_thread, encoded, smudged_picture
from tests.rendering import Look, draw_board, random_board

PICTURE = {"Content-Type": "application/octet-stream"}
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses /proc or a second loopback address")


@pytest.fixture
def url():
    with coach_in_thread() as server:
        yield server.url()


def ask(url, body=None, **headers):
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=100)
    data = body if isinstance(body, bytes | None) else json.dumps(body)
    path = url.partition(address.netloc)[2]
    connection.request("GET" if body is None else "POST", path, data, {"Content-Type": "application/json"} | headers)
    response = connection.getresponse()
    answer = response.read()
    connection.close()
    return response.status, json.loads(answer) if "json" in response.getheader("Content-Type", "") else answer


def upload(url, data):
    return ask(f"{url}api/picture", data, **PICTURE)


def letters(answer):
    return tuple(tuple(place["text"] for place in row) for row in answer["places"])


REFUSED = {"word": "homes", "dictionary": "en"}


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("", None, {"Host": "example.test"}, 403),
        ("api/refuse", REFUSED, {"Origin": "http://example.test"}, 403),
        ("api/refuse", REFUSED, {"Origin": "null"}, 403),
        ("api/follow", {"seen": "", "settings": {}}, {"Origin": "http://127.0.0.1:1"}, 403),
        ("api/refuse", REFUSED, {"Content-Type": "text/plain"}, 415),
        ("api/refuse", b"", {"Content-Length": str(MAX_REQUEST_BYTES + 1)}, 413),
        ("api/refuse", REFUSED | {"dictionary": "README.md"}, {}, 400),
        ("api/picture", b"", PICTURE | {"Content-Length": str(MAX_PICTURE_BYTES + 1)}, 413),
        ("api/picture", b"", PICTURE | {"Transfer-Encoding": "chunked"}, 411),
        ("api/picture", b"", PICTURE, 400),
        ("api/picture/unknown", None, {}, 400),
        ("api/solve", {"places": [], "settings": {}}, {}, 400),
        ("api/solve", {"places": [], "settings": {"game": "pyproject.toml"}}, {}, 400),
        pytest.param("api/solve", b"[" * 100_000, {}, 400, id="deep"),
        ("../host.py", None, {}, 404),
    ],
)
def test_refusals(url, home, path, body, headers, status):
    got, answer = ask(url + path, body, **headers)
    assert (got, answer.keys() - {"setting"}) == (status, {"error"})
    assert not list(home.rglob("*.edits"))


def test_requests_that_come_at_once_are_all_answered(url):
    with ThreadPoolExecutor(50) as pool:
        statuses = [status for status, _ in pool.map(ask, [f"{url}board.js"] * 250)]
    assert statuses == [200] * 250


def test_a_photo_is_shown_as_it_was_read(url):
    upright = Image.open(HARBOUR).convert("RGB")
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise
    _, answer = upload(url, encoded(upright.rotate(90, expand=True), "JPEG", quality=95, exif=exif))
    assert letters(answer)[0] == tuple("ywaa")
    assert Image.open(io.BytesIO(ask(f"{url}api/picture/{answer['picture']}?whole")[1])).size == upright.size


def test_undoing_a_refusal_leaves_the_list_as_it_was(url, wordbot):
    wordbot("dict", "add", "en", "zzqq")
    for word in ("homes", "zzqq"):
        request = {"word": word, "dictionary": "en", "lang": "en"}
        ask(f"{url}api/refuse", request)
        assert not wordbot("dict", "check", word, "--json").json["known"]
        ask(f"{url}api/restore", request)
        assert wordbot("dict", "check", word, "--json").json["known"]


def test_the_oldest_pictures_are_let_go(monkeypatch):
    monkeypatch.setattr(album, "MOST_BYTES", 25)
    held = album.Album()
    first, *others = [held.add(album.Picture(bytes([n]) * 10)) for n in range(3)]
    assert [held[key].data[0] for key in others] == [1, 2]
    with pytest.raises(PictureError, match="Give it again"):
        held[first]


def test_a_followed_board_is_replaced_only_by_one_that_lasts():
    def reading(image):
        return Scanner.for_setup(load_setup("boggle", "en")).find(np.asarray(image.convert("RGB")))

    texts = LETTERS, "rsop e.om hmnn ooor", "rsop ea.m hmnn ooor", "rtop esom hmnn ooor"
    board, lit, next_lit, refilled = (reading(draw_board(parse_board(text))[0]) for text in texts)
    swiped, news = reading(Image.open(io.BytesIO(smudged_picture()))), BoardNews()
    looks = [board, board, board, lit, next_lit, board, swiped, swiped, None, board, board, refilled, refilled]
    assert [index for index, seen in enumerate(looks) if news.is_news(seen)] == [1, 12]


def peak_bytes(process):
    return 1024 * int(Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0])


@needs_linux
@pytest.mark.thorough
def test_twenty_uploads_at_once_get_their_own_answers_in_bounded_memory(tmp_path, home, monkeypatch):
    boards = [random_board(random.Random(seed)) for seed in range(20)]
    look = Look(screen=(3840, 2160), tile=120)
    pictures = [encoded(draw_board(board, look, seed)[0], "BMP") for seed, board in enumerate(boards)]  # 25 MB each
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with coach_in_process() as (process, url), ThreadPoolExecutor(20) as pool:
        list(pool.map(upload, [url] * 5, pictures))  # enough to fill the room for kept pictures
        for_five = peak_bytes(process)
        answers = [answer for _, answer in pool.map(upload, [url] * 20, pictures)]
        grown = peak_bytes(process) - for_five
    print(f"five uploads: {for_five / 1e6:.0f} MB, twenty: {grown / 1e6:.0f} MB more")
    assert list(map(letters, answers)) == [board.rows for board in boards]
    assert grown < 0.4 * sum(map(len, pictures))
    assert not list(tmp_path.iterdir()) and sum(path.stat().st_size for path in home.rglob("*")) < 100_000


@pytest.fixture
def with_lan(wordbot, monkeypatch, capsys):
    """Runs `wordbot coach --lan` for as long as a check lasts. A second loopback address stands in for the network."""

    def run(check):
        def in_place_of_waiting(*_):
            printed = capsys.readouterr()
            check(*printed.out.split(), printed.err)
            sys.exit(0)

        monkeypatch.setattr("bot.cli.coach.local_addresses", lambda: ["127.0.0.2"])
        monkeypatch.setattr("bot.cli.coach.open_and_wait", in_place_of_waiting)
        ran = wordbot("coach", "--lan")
        assert ran.code == 0, ran.err

    return run


@needs_linux
def test_without_the_secret_nothing_is_served(with_lan):
    def check(own, guest, printed):
        root, secret, _ = guest.rsplit("/", 2)
        assert len(secret) >= 22 and ask(guest)[0] == 200
        for path in ("", "app.js", "api/choices", "practice/", f"{secret[:-1]}/", f"{secret}x/", f"x/../{secret}/"):
            assert ask(f"{root}/{path}")[0] == 403
        assert ask(f"{root}/", Host=urlsplit(own).netloc)[0] == 403
        assert ask(f"{guest}api/parse", {"text": LETTERS}, Origin="http://example.test")[0] == 403
        assert ask(f"{guest}api/parse", {"text": LETTERS}, Origin=root)[0] == 200
        segno.make_qr(guest).terminal(code := io.StringIO(), compact=True)
        assert code.getvalue().strip() in printed

    with_lan(check)


@needs_linux
def test_another_device_gets_neither_the_screen_nor_this_computers_pictures(with_lan):
    def check(own, guest, _):
        mine, theirs = (upload(url, HARBOUR.read_bytes())[1]["picture"] for url in (own, guest))
        assert [ask(f"{guest}api/picture/{key}")[0] for key in (mine, theirs)] == [400, 200]
        assert ask(f"{guest}api/read", {"picture": mine, "settings": {}})[0] == 400
        assert ask(f"{guest}api/follow", {"seen": "", "settings": {}})[0] == 405
        assert [ask(f"{url}api/choices")[1]["isLocal"] for url in (own, guest)] == [True, False]
        assert [ask(f"{url}practice/")[0] for url in (own, guest)] == [200, 404]

    with_lan(check)


def test_only_private_addresses_are_offered(monkeypatch):
    def have(*addresses):
        ips = [SimpleNamespace(ip=address, is_IPv4=True) for address in addresses]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])

    have("127.0.0.1", "172.17.0.1", "100.1.2.3", "192.168.1.20", "10.0.0.5")
    assert network.local_addresses() == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]
    have("127.0.0.1", "100.1.2.3")
    with pytest.raises(WordbotError, match="leave out --lan"):
        network.local_addresses()


def test_bad_flags_are_refused_before_anything_is_served(url, wordbot):
    assert wordbot("coach", "--port", urlsplit(url).port).failed(1, "in use", "--port")
    assert wordbot("coach", "--game", "chess").failed(2, "chess")
    assert wordbot("coach", "--dictionary", "missing.txt").failed(1, "missing.txt")
