"""The panel's code and advice, and which address it shows."""

import socket
from unittest.mock import Mock

import pytest
import segno

from tacship.ui.screens.table import screen
from tacship.web import access, addresses
from tacship.web.addresses import Address
from tests.ui.routes import on_screen
from tests.web.table import until

HOME = Address("192.168.100.120", "wlan0")
WIRED = Address("10.0.0.4", "eth0")


@pytest.fixture
def two_adapters(monkeypatch):
    """For `on_screen`, whose stand-in for the server binds nothing."""
    monkeypatch.delenv("TACSHIP_HOST")
    monkeypatch.setattr(addresses, "find", lambda: [HOME, WIRED])


def test_a_home_network_comes_before_virtual_machines_and_vpns():
    unlikely = [
        Address("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        Address("172.17.0.1", "docker0"),
        Address("10.8.0.2", "utun3"),
        Address("100.64.0.9", "tailscale0"),
        Address("169.254.3.3", "eth1"),
        Address("127.0.0.1", "lo"),
    ]
    assert addresses.ranked([*unlikely, WIRED, HOME]) == [HOME, WIRED, *unlikely]


def test_finding_addresses_opens_no_socket(monkeypatch):
    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.setattr(socket, name, Mock(side_effect=AssertionError))
    assert addresses.find()[-1].is_loopback


@pytest.mark.parametrize("theme", ["dark", "light", "gruvbox"])
async def test_the_code_is_whole_and_black_on_white_at_80x24(theme, two_adapters):
    async with on_screen("table") as gm:
        gm.app.theme = theme
        text, link = await gm.send(), gm.app.table.link
        squares = []
        for strip in gm.strips:
            for cells, style, _ in strip:
                if (style.color.triplet, style.bgcolor.triplet) == ((0, 0, 0), (255, 255, 255)):
                    squares += [[cell in half for cell in cells] for half in ("▀█", "▄█")]
    whole = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=4)]
    assert squares[:-1] == whole
    assert f"{link}\n" in text and f"{link}tv" in text


async def test_the_adapter_is_named_and_the_next_is_offered_and_remembered(two_adapters):
    async with on_screen("table") as gm:
        assert "Network wlan0" in gm.text and "a tries eth0, 10.0.0.4" in gm.text
        await gm.type("a")
        assert "http://10.0.0.4:" in await gm.send()
    async with on_screen("table") as gm:
        assert "Network eth0" in gm.text


async def test_when_nobody_comes_it_names_firewalls_and_guest_networks(two_adapters, monkeypatch):
    monkeypatch.setattr(screen, "_PATIENCE_SECONDS", 0.01)
    async with on_screen("table") as gm:
        assert "firewall" not in gm.text
        gm.app.table.presence = gm.app.table.presence.but(devices=())
        await gm.type("<escape>P")
        await until(lambda: "firewall" in gm.text)
        assert "guest" in gm.text


@pytest.mark.parametrize("stored", ["", "[", '{"token": "a"}', '{"token": null, "port": -1}'])
def test_a_damaged_file_gives_a_new_token(stored, home):
    (home / "settings").mkdir(parents=True)
    (home / "settings" / "table.json").write_text(stored, encoding="utf-8")
    first, second = access.load(), access.load()
    assert len(first.token) == 16 and first.token != second.token
