"""A front end that is not the terminal plays whole fights, and is given only JSON."""

import json
import subprocess
import sys

import pytest

from tacship.copilot.suggestions import suggest
from tacship.core.views.json_report import as_json

TACTICAL = """
rules = "tactical"
ship = { name = "Lark", frame = "explorer", level = 3 }
crew = [{ name = "Ana", hp = 30, activity = "fly the ship" }]
enemies = [{ name = "Hulk", level = 3, hp = 40, zone = 2 }]
"""
VOID = """
rules = "void"
ship = { name = "Lark", size = "medium" }
crew = [{ name = "Ana", hp = 20, at = "helm" }]
enemies = [{ name = "Hulk", size = "medium" }]
"""
NARRATIVE = """
rules = "narrative"
ship = { name = "Lark", tier = 4 }
crew = [{ name = "Ana", role = "gunner" }]
enemies = [{ name = "Hulk", tier = 4 }]
"""
EVERY = pytest.mark.parametrize("encounter", [TACTICAL, VOID, NARRATIVE])
END = {"type": "Offer", "label": "One side is out", "lines": ["end"]}
CARRY = {"type": "Offer", "label": "For the next fight", "lines": ["carry"]}


def over_the_wire(data):
    return json.loads(json.dumps(data))


class FrontEnd:
    def __init__(self, scenario):
        self._session = scenario.session
        self.asked = []

    def view(self):
        return over_the_wire(as_json(self._session.view()))

    def status(self):
        return "".join(span["text"] for span in self.view()["status"])

    def preview(self, line):
        return over_the_wire(self._session.preview(line).as_json())

    def send(self, line, *answers):
        """Carry out a line, answering its questions in turn. Return what is owed next."""
        replies, waiting = {}, list(answers)
        while True:
            result = over_the_wire(self._session.run(line, replies).as_json())
            if (question := result["question"]) is None:
                break
            assert waiting, question
            self.asked.append(question["prompt"])
            replies[question["key"]] = waiting.pop(0)
        assert result["done"] and not waiting, result
        self.view()
        return result["owed"]

    def finish(self):
        assert not self.status().startswith("Over")
        assert self.send("end") == CARRY
        assert self.status().startswith("Over in round")


def test_a_tactical_fight(play):
    gm = FrontEnd(play(TACTICAL))
    opening = gm.send("init", "20", "10")
    evade = {"type": "Opening", "who": "Ana", "action": "Evade", "line": "ana: use evade"}
    (offered,) = opening["actions"]
    assert opening["type"] == "Openings" and evade.items() <= offered.items()
    assert gm.send(evade["line"]) is None
    assert gm.send("next") is None
    assert gm.send("cond ana dying 1") is None
    assert gm.send("next") is None
    check = gm.send("next")
    assert check == {"type": "Due", "line": "use recovery-check"}
    assert gm.send(check["line"], "s") is None
    assert gm.send("damage hulk 400") == END
    gm.finish()


def test_a_void_fight(play):
    gm = FrontEnd(play(VOID))
    assert gm.send("init", "20", "10") is None
    assert gm.send("damage ana 20") is None
    assert gm.send("next") is None
    assert "Starship Phase" in gm.status()
    assert gm.send("next", "15") is None
    assert "death sav" in gm.asked[-1].lower()
    assert gm.send("out hulk") == END
    gm.finish()


def test_a_narrative_fight(play):
    gm = FrontEnd(play(NARRATIVE))
    assert gm.send("tactic hulk open-fire", "1") is None
    assert gm.send("damage hulk 1") is None
    assert gm.send("damage hulk 9") == END
    gm.finish()


@pytest.mark.parametrize("encounter", [TACTICAL, VOID])
def test_the_end_is_offered_once(play, encounter):
    gm = FrontEnd(play(encounter, "init ana 20 hulk 10"))
    gm.send("next")
    assert gm.send("out hulk") == END
    assert gm.send("damage ana 1") is None
    assert gm.send("undo") is None


@EVERY
def test_the_end_is_offered_when_the_partys_ship_is_out(play, encounter):
    fight = play(encounter, "" if encounter == NARRATIVE else "next")
    assert FrontEnd(fight).send("out us") == END


def test_narrative_next_leads_to_the_offer_and_ends_only_a_scripts_fight(play):
    fight = play(NARRATIVE, "out hulk")
    assert FrontEnd(fight).send("next") == END
    assert (fight.report["outcome"], fight.report["round"]) == (None, 1)
    fight.do("next")
    assert fight.report["outcome"] == "destroyed"


def test_amending_does_not_make_a_narrative_next_end_the_fight(play):
    fight = play(NARRATIVE, "damage us 1; tactic hulk flee")
    gm = FrontEnd(fight)
    gm.send("next", "y")
    assert fight["Hulk"]["out"]
    gm.send("end")
    assert not fight.session.amendment(4, "damage us 2").dropped


def test_a_suggestion_that_is_overtaken_is_planned_again(play):
    fight = play(NARRATIVE)
    offer = fight.session.suggest(suggest)
    fight.do("tactic hulk open-fire 1")
    assert fight.session.instead_of(offer.label, is_refused=True).lines == ()
    assert fight.session.instead_of("Free action", is_refused=True) is None


@pytest.mark.parametrize(
    ("encounter", "kinds"), [(TACTICAL, ["deck", "zones"]), (VOID, ["deck", "grid"])]
)
def test_maps_and_what_a_preview_lights_say_what_kind_they_are(play, encounter, kinds):
    gm = FrontEnd(play(encounter))
    assert [panel["kind"] for panel in gm.view()["stage"]] == kinds
    lit = gm.preview("set ana at B4")["lit"]
    assert lit == [{"type": "LitSquare", "square": [1, 3], "map_kind": "deck"}]


def test_it_needs_nothing_of_the_terminals_interface():
    code = f"import sys, {__name__}; sys.exit('tacship.ui' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
