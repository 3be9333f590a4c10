"""What only portals newer than Debian 12's do, with a stand-in for the bus."""

import pytest

pytest.importorskip("jeepney", reason="Wayland is Linux's")

from bot.desktop.wayland.consent import Consent
from bot.desktop.wayland.session import start_session


class Portal:
    """RemoteDesktop version 2, which gives a new token for each session."""

    def __init__(self, devices=2):
        self.devices, self.options, self.sessions = devices, {}, 0

    def request(self, interface, method, signature, *arguments, options):
        self.options[method] = {key: value for key, (_, value) in options.items()}
        self.sessions += method == "Start"
        shared = {"streams": [(7, {})], "devices": self.devices, "restore_token": f"token-{self.sessions}"}
        return 0, {"CreateSession": {"session_handle": "/session"}, "Start": shared}.get(method, {})


def test_consent_to_the_mouse_is_offered_back_with_the_newest_token():
    portal, offered = Portal(), []
    for _ in range(3):
        start_session(portal, Consent(to_mouse=True), lambda _: None)
        offered.append(portal.options["SelectDevices"].get("restore_token"))
    assert offered == [None, "token-1", "token-2"] and portal.options["SelectDevices"]["persist_mode"] == 2
    assert "persist_mode" not in portal.options["SelectSources"]  # which a remote desktop session refuses


def test_a_switch_left_off_is_not_remembered():
    assert not start_session(Portal(devices=0), Consent(to_mouse=True), lambda _: None).has_pointer
    assert Consent(to_mouse=True).token() is None


@pytest.mark.parametrize(
    ("stored", "token"),
    [
        (b'{"version": 1, "token": "abc"}', "abc"),
        (b'{"version": 2, "token": "abc"}', None),
        (b"\xff[", None),
        (b"[]", None),
    ],
)
def test_a_stored_token(stored, token):
    consent = Consent(to_mouse=False)
    consent.path.parent.mkdir()
    consent.path.write_bytes(stored)
    assert consent.token() == token
