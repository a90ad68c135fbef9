"""This machine's addresses, the likeliest to reach the players first. No packet is sent."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|lx[cd]|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|docker|hamachi|hyper-v|podman|tailscale|vbox|virtual|vmnet|vmware|vpn|wireguard|wsl|zerotier"
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless")


class Address(NamedTuple):
    host: str
    #: The adapter's name. It is empty for an address that the GM gave.
    adapter: str = ""

    @property
    def is_loopback(self) -> bool:
        return self.host.startswith("127.") or self.host in ("localhost", "::1")


def ranked(addresses: Iterable[Address]) -> list[Address]:
    return sorted(addresses, key=_drawbacks)


def _drawbacks(address: Address) -> tuple[bool, ...]:
    """Return what counts against an address, the worst first."""
    number, adapter = IPv4Address(address.host), address.adapter.lower()
    return (
        number.is_loopback,
        number.is_link_local,
        bool(_VIRTUAL.search(adapter)),
        not number.is_private,
        not _WIRELESS.search(adapter),
        not address.host.startswith("192.168."),
    )


def find() -> list[Address]:
    """Return the IPv4 addresses, ranked. An IPv6 link is too long to type or to fit as a code."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        adapters = []
    found = [
        Address(each.ip, adapter.nice_name)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    return ranked(found) or [Address("127.0.0.1", "loopback")]
