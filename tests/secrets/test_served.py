"""Real servers for two fights that differ only in their secrets send the same bytes."""

import json
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random

import pytest

from tacship.session.players.players_fight import PlayersFight
from tests.secrets.test_twins import GOALS, SECRET_WORD, Twin, play_on_both, twin_of
from tests.session.players.proposing import random_proposals
from tests.web.server import Server
from tests.web.table import until

ROUNDS, LINES_A_ROUND = 5, 8


async def seat_everyone(twin, stack):
    server = Server(twin.session, stack)
    stack.push_async_callback(server.table.server.ended)
    stack.callback(server.table.close)
    await until(lambda: server.table.is_listening)
    characters = PlayersFight(twin.session.broadcast()).characters.values()
    phones = [await server.seated(each["name"]) for each in characters]
    return server, phones, await server.device(stream="tv-events").connect()


async def received(server, phones, tv):
    """What each device shows, and the answers to a preview and to a guess at a secret name."""
    server.table.follow(server.session.save.path)
    step, sent = server.session.broadcast().step, []
    for device in (*phones, tv):
        shown = await device.sees(lambda shown: shown["snapshot"]["step"] == step)
        # The code that a phone shows the GM is random.
        sent.append(json.dumps(shown | {"code": ""}, ensure_ascii=False))
    for phone in phones:
        for proposal in list(random_proposals(phone.shown["snapshot"], Random(step)))[:1]:
            fields = proposal.model_dump(include={"step", "key", "target", "choices"})
            for body in (fields, fields | {"target": "zqlurker"}):
                response = await phone.post("preview", proposal=body)
                sent.append(f"{response.status_code} {response.text}")
    return sent


@pytest.mark.parametrize("rules", ["tactical", "void", "narrative", "cinematic"])
async def test_no_secret_changes_what_the_server_sends(rules, tmp_path):
    encounter = (Path(__file__).parent / f"{rules}.toml").read_text(encoding="utf-8") + GOALS
    first = Twin(tmp_path, "first", encounter, 1)
    second = Twin(tmp_path, "second", twin_of(encounter), 1)
    chance, previews = Random(rules), 0
    with closing(first.session), closing(second.session):
        async with AsyncExitStack() as stack:
            tables = [await seat_everyone(twin, stack) for twin in (first, second)]
            for _ in range(ROUNDS):
                sent, sent_to_twin = [await received(*table) for table in tables]
                assert sent == sent_to_twin
                every_event = [device.events for device in (*tables[0][1], tables[0][2])]
                assert not SECRET_WORD.findall(f"{sent} {every_event}")
                previews += sum(each.startswith("200") for each in sent)
                for _ in range(LINES_A_ROUND):
                    play_on_both(first, second, chance)
    assert previews
