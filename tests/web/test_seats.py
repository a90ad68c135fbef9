"""Joining the table, and keeping a seat."""

import json
import re

from tacship.ui.screens.base import switch_to
from tacship.ui.screens.opening import open_encounter
from tests.web.table import open_table, until


async def test_a_player_picks_a_character_and_the_gm_admits_them_with_one_key():
    async with open_table() as table:
        phone = await table.device().connect()
        assert (phone.shown["status"], phone.shown["snapshot"]) == ("choosing", None)
        assert "Vex" in [each["name"] for each in phone.shown["characters"]]
        phone = await table.asking("Vex")
        assert "^y admit Vex" in table.gm.lines[-1]
        await table.gm.type("<ctrl+y>")
        shown = await phone.sees(status="seated", seat="Vex")
        assert shown["snapshot"]["me"]["name"] == "Vex"
        assert table.gm.lines[-1].endswith("P table V ")


async def test_a_request_takes_no_key_and_admitting_leaves_a_half_typed_line_alone():
    async with open_table() as table:
        await table.gm.type(":note hal")
        phone = await table.asking("Vex")
        await table.gm.type("f")
        assert phone.shown["status"] == "asking"
        await table.gm.type("<ctrl+y>-typed⏎")
        await phone.sees(status="seated")
        assert "half-typed" in table.gm.report["log"][-1]


async def test_the_panel_admits_turns_away_and_removes():
    async with open_table() as table:
        vex, nima = await table.asking("Vex"), await table.asking("Nima")
        assert f"asks to join: Browser {vex.shown['code']}" in await table.gm.type("P")
        await table.gm.type("jx⏎")
        await nima.sees(status="turned-away")
        await vex.sees(status="seated")
        assert re.search(r"Vex +connected", table.gm.text)
        await table.gm.type("x")
        await vex.sees(status="choosing", snapshot=None)
        assert (await vex.post("preview", proposal={})).status_code == 403


async def test_a_seat_in_use_is_handed_over_only_from_the_panel():
    async with open_table() as table:
        old, new = await table.seated("Vex"), await table.asking("Vex")
        assert "asks to take over" in await table.gm.type("<ctrl+y>")
        assert old.shown["status"] == "seated"
        await table.gm.type("⏎")
        await new.sees(status="seated")
        await old.sees(status="choosing", snapshot=None)


async def test_a_seat_survives_sleep_and_the_footer_says_who_is_away():
    async with open_table() as table:
        vex, _ = await table.seated("Vex"), await table.seated("Nima")
        await vex.sleep()
        await until(lambda: table.table.connected == ["Nima"])
        assert (await table.gm.send()).endswith("P table Nv")
        await table.gm.type(":damage vex 4⏎")
        await vex.connect()
        shown = await vex.sees(lambda shown: "50" in json.dumps(shown["snapshot"]["me"]["sheet"]))
        assert shown["seat"] == "Vex"


async def test_the_link_and_the_seats_survive_a_restart_of_the_app(home):
    async with open_table() as table:
        link, cookies = table.table.link, (await table.seated("Vex")).http.cookies
    stored = home / "settings" / "table.json"
    assert stored.stat().st_mode & 0o777 == 0o600
    assert cookies["device"] not in stored.read_text(encoding="utf-8")
    async with open_table() as table:
        assert table.table.link == link
        phone = table.device()
        phone.http.cookies = cookies
        assert (await phone.connect()).shown["seat"] == "Vex"


async def test_a_new_link_shuts_out_the_old_one_and_its_seats():
    async with open_table() as table:
        phone, old = await table.seated("Vex"), table.table.link
        await table.gm.type("PNy⏎")
        assert table.table.link in await table.listening()
        assert table.table.link != old
        assert (await phone.http.get("events")).status_code == 403
        returning = table.device()
        returning.http.headers["cookie"] = f"device={phone.http.cookies['device']}"
        assert (await returning.connect()).shown["status"] == "choosing"


async def test_devices_wait_between_fights_and_follow_the_gm_into_the_next(tmp_path):
    (tmp_path / "next.toml").write_text(
        'ship = { name = "Lark" }\ncrew = [{ name = "Ash" }, { name = "Vex" }]', encoding="utf-8"
    )
    async with open_table() as table:
        vex, nima, tv = await table.seated("Vex"), await table.seated("Nima"), await table.tv()
        await table.gm.type("o")
        await vex.sees(status="waiting", seat="Vex", snapshot=None)
        await tv.sees(status="waiting", snapshot=None)
        switch_to(table.gm.app, open_encounter(tmp_path / "next.toml"))
        shown = (await vex.sees(status="seated"))["snapshot"]
        assert (shown["title"], shown["me"]["name"]) == ("Lark", "Vex")
        assert (await nima.sees(status="seated"))["snapshot"]["me"] is None
        assert (await nima.propose("next")).status_code == 409


async def test_devices_wait_while_the_gm_is_on_the_screen_between_fights():
    async with open_table() as table:
        tv = await table.tv()
        await table.gm.type(":end fled⏎<ctrl+c>:carry⏎B")
        await tv.sees(status="waiting")
        await table.gm.type("<escape>")
        assert (await tv.sees(status="watching"))["snapshot"]["over"]


async def test_devices_follow_the_fight_through_save_and_undo(tmp_path):
    async with open_table() as table:
        tv = await table.tv()
        first = tv.shown["snapshot"]
        await table.gm.type(f":save {tmp_path / 'moved'}⏎:damage vex 4⏎")
        await tv.sees(lambda shown: shown["snapshot"] not in (None, first))
        await table.gm.type("u")
        assert (await tv.sees(snapshot=first))["status"] == "watching"


async def test_a_secret_step_sends_nothing():
    async with open_table() as table:
        tv = await table.tv()
        await table.gm.type(":note the captain lies⏎:damage dreadwing 3⏎:damage vex 4⏎")
        await until(lambda: len(tv.events) > 1)
        assert tv.events[1]["snapshot"]["log"] != tv.events[0]["snapshot"]["log"]
        assert "Dreadwing" not in json.dumps(tv.events)
