"""Calls to the desktop portal over the session bus. The only module that touches jeepney."""

import secrets
from collections import deque
from contextlib import suppress
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from bot.errors import WordbotError

Options = dict[str, tuple[str, Any]]  # each value after its D-Bus type

_PORTAL, _PATH = "org.freedesktop.portal", "/org/freedesktop/portal/desktop"
_REPLY_SECONDS = 30  # the first call may have to start the portal
_DIALOG_SECONDS = 300
DONE, CANCELLED = 0, 1


class PortalError(WordbotError):
    """The portal is missing, refused a call or went away."""


class Bus:
    def __init__(self) -> None:
        try:
            self._connection = open_dbus_connection("SESSION", enable_fds=True)
        except (KeyError, OSError, ValueError, RuntimeError) as error:
            raise PortalError("there is no session bus") from error
        self._responses, self._closings = self._signals("Request", "Response"), self._signals("Session", "Closed")

    def close(self) -> None:
        """This also closes any dialog, ends the sharing and releases a held button."""
        self._connection.close()

    def property(self, interface: str, name: str) -> Any:
        return self._send(Properties(_address(interface)).get(name))[0][1]

    def call(self, interface: str, method: str, signature: str, *arguments: object) -> Any:
        """Waits for the reply, as the portal might otherwise carry out two calls in the wrong order."""
        return self._send(new_method_call(_address(interface), method, signature, arguments))

    def request(
        self, interface: str, method: str, signature: str, *arguments: object, options: Options
    ) -> tuple[int, dict[str, Any]]:
        """A call that may show a dialog. Returns how that ended, and the results."""
        self.call(interface, method, f"{signature}a{{sv}}", *arguments, options | {"handle_token": new_token()})
        try:
            code, results = self._connection.recv_until_filtered(self._responses, timeout=_DIALOG_SECONDS).body
        except OSError as error:
            raise PortalError("the sharing dialog got no answer") from error
        return code, {key: value for key, (_, value) in results.items()}

    def has_session_closed(self, within: float = 0) -> bool:
        with suppress(OSError):  # the time-out; the next call will tell of a bus that has gone
            while not self._closings:
                self._connection.recv_messages(timeout=within)
        return bool(self._closings)

    def _signals(self, interface: str, member: str) -> deque[Any]:
        rule = MatchRule(type="signal", interface=f"{_PORTAL}.{interface}", member=member)
        self._send(message_bus.AddMatch(rule))
        queue: deque[Any] = self._connection.filter(rule).queue
        return queue

    def _send(self, message: Any) -> Any:
        try:
            return unwrap_msg(self._connection.send_and_get_reply(message, timeout=_REPLY_SECONDS))
        except DBusErrorResponse as error:
            raise PortalError(str(error.data[0] if error.data else error.name)) from error
        except OSError as error:
            raise PortalError("the portal does not answer") from error


def new_token() -> tuple[str, str]:
    return "s", f"wordbot_{secrets.token_hex(8)}"


def _address(interface: str) -> DBusAddress:
    return DBusAddress(_PATH, f"{_PORTAL}.Desktop", f"{_PORTAL}.{interface}")
