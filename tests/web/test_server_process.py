"""The server's life: it starts only when asked, is restarted or reported, and ends with the app."""

import os
import signal
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest

from tacship.cli import main
from tacship.web import server_process
from tests.ui.driver import running
from tests.web.table import open_table, until
from tests.web.terminal import serving


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_launch_imports_none_of_it():
    code = "import sys, tacship.cli.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    parts = ("tacship.web", "tacship.ui.screens.table", "starlette", "uvicorn", "segno", "ifaddr")
    assert [name for name in loaded if name.startswith(parts)] == []


async def test_no_port_is_open_until_the_gm_asks_or_after_they_close_it():
    async with running("cinder-rock") as gm:
        assert "Nobody is asking to join" in await gm.type("n<ctrl+y>")
        assert gm.app.table is None
    async with open_table() as table:
        link, server = table.table.link, table.table.server
        assert "The table is closed" in await table.gm.type("PC")
        await server.ended()
        assert not is_open(urlsplit(link).port)
        assert "table" not in table.gm.lines[-1]
        await table.gm.type("P")
        assert link in await table.listening()


@pytest.mark.parametrize("ending", ["quit", "kill"])
def test_the_server_ends_with_the_app_and_writes_nothing_to_the_terminal(ending):
    with serving("cinder-rock") as (terminal, link):
        port = urlsplit(link).port
        assert "Wayfarer" not in terminal.text
        with socket.create_connection(("127.0.0.1", port)) as client:
            client.sendall(b"nonsense\r\n\r\n")
            assert b"400" in client.recv(100)
        if ending == "quit":
            terminal.send("qq")
        else:
            terminal.process.kill()
        output = terminal.read_to_end()
        assert not any(word in output for word in (b"Invalid", b"Traceback", b"Warning", b"Task"))
        deadline = time.monotonic() + 15
        while is_open(port):
            assert time.monotonic() < deadline
            time.sleep(0.05)


async def test_a_dead_server_is_restarted_with_its_link_and_seats():
    async with open_table() as table:
        vex, dead = await table.seated("Vex"), table.table.server
        os.kill(dead.pid, signal.SIGKILL)
        await dead.ended()
        await table.listening()
        assert (await vex.connect()).shown["status"] == "seated"


async def test_a_hung_server_holds_up_no_key_and_is_replaced():
    async with open_table() as table:
        hung = table.table.server
        os.kill(hung.pid, signal.SIGSTOP)
        for _ in range(3000):  # More than the pipe holds.
            table.table.follow(table.gm.session.save.path)
        await table.gm.type(":damage vex 4⏎")
        assert table.gm["Vex"]["hp"] == 50
        await hung.ended()
        await table.listening()
        assert (await table.tv()).shown["status"] == "watching"


@pytest.mark.parametrize(
    "child",
    [
        "pass",
        "import time; time.sleep(60)",
        "import os, time; os.close(1); time.sleep(60)",
        "print('nonsense', '{}', '\\x1b[2J', sep='\\n')",
        "while True: print('x' * 1000, end='')",
    ],
)
async def test_a_server_that_never_works_is_reported(child, monkeypatch):
    monkeypatch.setattr(server_process, "COMMAND", (sys.executable, "-c", child))
    monkeypatch.setattr(server_process, "SILENT_SECONDS", 0.3)
    async with running("cinder-rock") as gm:
        await gm.type("P")
        await until(lambda: gm.app.table.stopped)
        assert "The players' server keeps stopping" in await gm.send()
        assert (await gm.type("<escape>")).endswith("P table is down")


async def test_a_busy_port_is_named_and_another_is_offered():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        async with running("cinder-rock") as gm:
            gm.app.port = port = busy.getsockname()[1]
            await gm.type("P")
            await until(lambda: gm.app.table.stopped)
            assert f"Port {port} is in use" in await gm.send()
            await gm.type("f")
            await until(lambda: gm.app.table.is_listening)
            assert gm.app.table.port != port
            assert gm.app.table.link in await gm.send()


@pytest.mark.parametrize("option", [("--port", "70000"), ("--port", "x"), ("--host", "a b")])
def test_a_bad_port_or_host_is_refused(option, capsys):
    with pytest.raises(SystemExit):
        main(["cinder-rock", "--serve", *option])
    assert f"argument {option[0]}: give" in capsys.readouterr().err
