"""This computer's addresses on the local network."""

from ipaddress import IPv4Address

import ifaddr

from bot.errors import WordbotError


def local_addresses() -> list[str]:
    """Never a public one. Home routers hand out 192.168 and 10, and containers usually 172, so those come last."""
    found = {IPv4Address(one.ip) for adapter in ifaddr.get_adapters() for one in adapter.ips if one.is_IPv4}
    private = [one for one in found if one.is_private and not (one.is_loopback or one.is_link_local)]
    if not private:
        raise WordbotError("This computer is on no local network. Join the phone's Wi-Fi, or leave out --lan.")
    return sorted(map(str, private), key=lambda one: (not one.startswith("192.168."), one.startswith("172."), one))
