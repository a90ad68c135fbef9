"""Each of the server's guards, against a server of our own on loopback."""

import asyncio
import socket
from contextlib import ExitStack, suppress
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from tacship.web.messages import PlayerQuestion
from tacship.web.server import connections, devices
from tacship.web.server.guard import REFUSAL
from tacship.web.server.rates import RateLimit
from tacship.web.server.routes import LONGEST_BODY
from tests.web.server import serving_a_fight
from tests.web.table import until

GETS = ("", "tv", "events", "tv-events")
POSTS = ("join", "preview", "propose", "withdraw", "answer")


@pytest.fixture
async def server():
    async with serving_a_fight() as running:
        yield running


@pytest.fixture
def connect(server):
    """Opens a bare socket to the server, and sends it some text."""
    with ExitStack() as stack:

        def opened(text=""):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", server.table.port)))
            client.sendall(text.encode())
            client.setblocking(False)
            return client

        yield opened


def request(server, method, route, more=""):
    link = urlsplit(server.table.link)
    origin = f"Host: {link.netloc}\r\nOrigin: http://{link.netloc}"
    return f"{method} {link.path}{route} HTTP/1.1\r\n{origin}\r\n{more}\r\n"


def is_closed(client):
    with suppress(BlockingIOError):
        with suppress(ConnectionError):
            while client.recv(1 << 16):
                pass
        return True
    return False


async def test_without_the_token_there_is_nothing_but_a_refusal(server):
    phone, link = await server.seated("Vex"), server.table.link
    root, token, _ = link.rsplit("/", 2)
    wrong = ("", token[:-1] + "/", token + "a/", token.upper() + "/", "é/", f"x/{token}/")
    for start in wrong:
        for route in (*GETS, *POSTS):
            method = "GET" if route in GETS else "POST"
            response = await phone.http.request(method, f"{root}/{start}{route}?token={token}")
            assert (response.status_code, response.text) == (403, REFUSAL)
            assert "set-cookie" not in response.headers


async def test_only_the_pages_own_files_are_served(server):
    http = server.device().http
    for typed in (server.table.link.removesuffix("/"), "", "tv", "tv/"):
        page = await http.get(typed, follow_redirects=True)
        assert (page.status_code, page.text[:15].lower()) == (200, "<!doctype html>")
    for path in ("%2e%2e/table.py", "..%2f..%2f__init__.py", "%2fetc%2fpasswd", "tsconfig.json"):
        assert (await http.get(path)).status_code == 404


async def test_another_host_is_refused(server):
    http, port = server.device().http, server.table.port
    del http.headers["origin"]
    for host in (f"other.example:{port}", f"127.0.0.1.other.example:{port}", "127.0.0.1:1", ""):
        assert (await http.get("tv-events", headers={"host": host})).status_code == 403
    async with http.stream("GET", "tv-events", headers={"host": f"localhost:{port}"}) as response:
        assert response.status_code == 200


async def test_another_origin_is_refused_and_so_is_a_post_with_none(server):
    phone = await server.seated("Vex")
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        phone.http.headers["origin"] = origin
        assert (await phone.propose("pilot/evade")).status_code == 403
        assert (await phone.http.get("tv-events")).status_code == 403
    del phone.http.headers["origin"]
    assert (await phone.propose("pilot/evade")).status_code == 403
    await server.caught_up()
    assert not server.told("proposed")


async def test_every_response_has_a_strict_policy_and_no_referrer(server):
    http = server.device().http
    for path in (*GETS, "missing", "join", "../wrong"):
        async with http.stream("GET", path) as response:
            policy = response.headers["content-security-policy"]
            assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
            assert "unsafe" not in policy and "*" not in policy
            assert response.headers["referrer-policy"] == "no-referrer"
            assert response.headers["cache-control"] == "no-store"
            if path == "events":
                assert "HttpOnly" in response.headers["set-cookie"]
                assert "SameSite=strict" in response.headers["set-cookie"]


async def test_a_device_acts_only_for_its_own_seat(server):
    vex, nima = await server.seated("Vex"), await server.seated("Nima")
    asking, tv = await server.device().connect(), await server.device(stream="tv-events").connect()
    await asking.post("join", name="Vex")
    move = {"step": vex.shown["snapshot"]["step"], "key": "pilot/evade", "seat": "vex"}
    for other in (nima, asking, tv):
        assert (await other.post("preview", proposal=move)).status_code == 403
        assert (await other.post("propose", request="a", proposal=move)).status_code == 403
    assert (await vex.propose("pilot/evade", "mine")).status_code == 200
    await nima.post("withdraw", request="mine")
    await server.caught_up()
    assert [(each.seat, each.proposal.seat) for each in server.told("proposed")] == [("Vex", "vex")]
    assert not server.told("withdrawn")
    assert nima.shown["proposal"] is None and asking.shown["snapshot"] is None


async def test_a_question_goes_to_its_own_seat_and_takes_one_fitting_answer(server):
    vex, nima = await server.seated("Vex"), await server.seated("Nima")
    server.table.ask([PlayerQuestion(id="q", seat="Vex", prompt="Reflex", low=1, high=40)])
    await vex.sees(lambda shown: shown["questions"])
    assert (await nima.post("answer", question="q", reply="20")).status_code == 409
    for reply in ("20 !", "99", "undo", "1\x1b"):
        assert (await vex.post("answer", question="q", reply=reply)).status_code in (400, 422)
    assert (await vex.post("answer", question="q", reply="20")).status_code == 200
    assert (await vex.post("answer", question="q", reply="30")).status_code == 409
    await server.caught_up()
    assert [(each.seat, each.reply) for each in server.told("answered")] == [("Vex", "20")]
    assert not any(event["questions"] for event in nima.events)


async def test_a_stale_request_does_nothing(server):
    vex = await server.seated("Vex")
    step = vex.shown["snapshot"]["step"]
    server.do("damage vex 1")
    assert (await vex.propose("pilot/evade", step=step)).status_code == 409
    await server.caught_up()
    assert not server.told("proposed")


async def test_a_repeated_request_does_nothing_even_after_a_restart(server):
    vex = await server.seated("Vex")
    await vex.propose("pilot/evade", "once")
    await until(lambda: server.told("proposed"))
    server.table.settle("Vex", "once", "declined")
    await vex.sees(lambda shown: shown["proposal"] and shown["proposal"]["status"] == "declined")
    await vex.propose("pilot/evade", "once")
    await server.caught_up()
    server.table.restart()
    await until(lambda: server.table.is_listening)
    await (await vex.connect()).propose("pilot/evade", "once")
    await server.caught_up()
    assert len(server.told("proposed")) == 1


async def test_two_taps_at_once_send_one_proposal_until_it_is_withdrawn(server):
    vex = await server.seated("Vex")
    responses = await asyncio.gather(vex.propose("pilot/evade"), vex.propose("pilot/evade"))
    assert sorted(each.status_code for each in responses) == [200, 409]
    (first,) = await until(lambda: server.told("proposed"))
    await vex.post("withdraw", request=first.request)
    assert (await vex.propose("pilot/evade")).status_code == 200
    await server.caught_up()
    moves = [each.kind for each in server.heard if each.kind in ("proposed", "withdrawn")]
    assert moves == ["proposed", "withdrawn", "proposed"]


async def test_bad_bodies_are_refused_without_being_quoted(server):
    vex, as_json = await server.seated("Vex"), {"content-type": "application/json"}
    bodies = (b"", b"[", b"null", b"\xff", b"[" * 2000, b'{"line": "quoted"}', b'{"name": 1e999}')
    for route in POSTS:
        for body in bodies:
            response = await vex.http.post(route, content=body, headers=as_json)
            assert response.status_code == 400
            assert "quoted" not in response.text
    assert (await vex.http.post("join", data={"name": "Nima"})).status_code == 415


async def test_size_is_limited(server, connect):
    async def chunks():
        for _ in range(3):
            yield b" " * (LONGEST_BODY // 2)

    vex = await server.seated("Vex")
    assert (await vex.post("join", name="x" * LONGEST_BODY)).status_code == 413
    headers = {"content-type": "application/json"}
    assert (await vex.http.post("join", content=chunks(), headers=headers)).status_code == 413
    endless_header = connect("GET / HTTP/1.1\r\nCookie: " + "x" * 40_000)
    await until(lambda: is_closed(endless_header))


async def test_one_devices_rate_is_limited_and_no_other_is(server):
    vex, nima = await server.seated("Vex"), await server.seated("Nima")
    async with asyncio.timeout(30):
        while (await nima.post("withdraw", request="a")).status_code != 429:
            pass
    assert (await vex.propose("pilot/evade")).status_code == 200


def test_a_rate_limit_refills_with_time(monkeypatch):
    clock = Mock(monotonic=Mock(return_value=0))
    monkeypatch.setattr("tacship.web.server.rates.time", clock)
    limit = RateLimit(burst=2, a_second=1)
    assert [limit.allows(key) for key in "aaab"] == [True, True, False, True]
    clock.monotonic.return_value = 1
    assert [limit.allows("a"), limit.allows("a")] == [True, False]


async def test_silent_connections_make_way_for_players(server, connect):
    vex = await server.seated("Vex")
    silent = [connect() for _ in range(connections.MOST_FROM_ONE_ADDRESS + 10)]
    await until(lambda: sum(map(is_closed, silent)) >= 10)
    nima = await server.seated("Nima")
    assert vex.is_connected and nima.is_connected


def test_connections_are_limited_in_all_and_idle_ones_are_dropped(monkeypatch):
    clock = Mock(monotonic=Mock(return_value=0))
    monkeypatch.setattr(connections, "time", clock)
    counted = connections.Connections()
    transports = {(f"127.0.0.{n}", 1): Mock() for n in range(connections.MOST)}
    for client, transport in transports.items():
        assert counted.add(client, transport)
        counted.mark_used(client)
    assert not counted.add(("127.0.1.1", 1), Mock())
    clock.monotonic.return_value = connections.IDLE_SECONDS + 1
    counted.mark_used(("127.0.0.7", 1))
    counted.drop_idle()
    assert [each for each, it in transports.items() if not it.abort.called] == [("127.0.0.7", 1)]


async def test_streams_are_limited_but_a_seat_always_gets_one(server, connect):
    vex = await server.seated("Vex")
    await vex.sleep()
    await until(lambda: not server.table.connected)
    for _ in range(devices.MOST_STREAMS_FROM_ONE_ADDRESS):
        connect(request(server, "GET", "tv-events"))
    await until(lambda: server.table.presence.tvs == devices.MOST_STREAMS_FROM_ONE_ADDRESS)
    assert (await server.device().http.get("events")).status_code == 429
    assert (await vex.connect()).shown["seat"] == "Vex"


async def test_a_devices_oldest_stream_gives_way_to_its_newest(server, connect):
    vex = await server.seated("Vex")
    cookie = f"Cookie: device={vex.http.cookies['device']}\r\n"
    for _ in range(devices.MOST_STREAMS_A_DEVICE):
        connect(request(server, "GET", "events", cookie))
    await until(lambda: not vex.is_connected)
    assert server.table.connected == ["Vex"]


async def test_requests_for_seats_are_limited(server):
    phones = [await server.device().connect() for _ in range(devices.MOST_ASKING + 1)]
    statuses = [(await phone.post("join", name="Vex")).status_code for phone in phones]
    assert statuses == [200] * devices.MOST_ASKING + [429]
    await phones[0].sleep()
    await until(lambda: any(not each.is_connected for each in server.table.asking))
    assert (await phones[-1].post("join", name="Vex")).status_code == 200


async def test_slow_and_broken_clients_hold_up_nobody(server, connect):
    vex = await server.seated("Vex")
    unfinished = "Content-Type: application/json\r\nContent-Length: 99\r\n"
    for text in (
        "",
        "GET /",
        "\x00\x1b nonsense\r\n\r\n",
        request(server, "POST", "join", unfinished),
    ):
        connect(text)
    never_read = connect(request(server, "GET", "tv-events"))
    never_read.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    for _ in range(40):
        before = vex.shown
        server.do("damage vex 1")
        await vex.sees(lambda shown, before=before: shown != before)
    assert (await vex.propose("pilot/evade")).status_code == 200


async def test_a_devices_own_text_never_reaches_the_gm(server):
    phone = server.device()
    phone.http.headers["user-agent"] = "[bold]Intruder[/] iPhone"
    await phone.connect()
    for name in ("[bold]Intruder", "Vex\x1b[2J", "Dreadwing", "Wayfarer"):
        assert (await phone.post("join", name=name)).status_code in (400, 422)
    await phone.post("join", name="vex")
    (asking,) = await until(lambda: server.table.asking)
    assert (asking.kind, asking.asks_for) == ("iPhone", "Vex")
    server.table.admit(asking)
    await phone.sees(status="seated")
    for fields in ({"target": "Intruder"}, {"choices": {"Intruder": "\x1b[2J"}}):
        assert (await phone.propose("pilot/evade", **fields)).status_code == 409
    assert (await phone.propose("pilot/evade", "Intruder\x1b")).status_code == 400
    await server.caught_up()
    assert "Intruder" not in repr(server.heard)
