"""A GM's command line and the players' devices, with no screen and no socket between them."""

from itertools import count

from tacship.core.names import slug
from tacship.core.views.models import Due
from tacship.session.players.players_fight import PlayersFight
from tacship.session.players.proposal import Proposal
from tacship.session.proposals.inbox import Inbox
from tacship.ui.screens.fight.command_line import CommandLine
from tests.scenario import Scenario


class Devices:
    """Stands for the server. It keeps all that it is sent."""

    def __init__(self, session):
        self.session = session
        characters = session.rules.players().characters(session.fight)
        self.seats = {f"device-{pc.id}": pc.name for pc in characters}
        self.questions, self.statuses, self.sent = (), {}, []
        self.rolls = {}
        self._requests = count()

    def ask(self, questions):
        if (questions := tuple(questions)) != self.questions:
            self.questions = questions
            self.sent.append([each.model_dump() for each in questions])

    def settle(self, seat, request, status):
        self.statuses[seat] = status
        self.sent.append((seat, request, status))

    def tell_roll(self, seat, words):
        self.rolls.setdefault(seat, []).append(words)
        self.sent.append((seat, words))

    def asked(self, seat):
        (question,) = (each for each in self.questions if each.seat == seat)
        return question

    @property
    def prompts(self):
        return {each.seat: each.prompt for each in self.questions}

    def actions(self, seat):
        actions = PlayersFight(self.session.broadcast()).snapshot(slug(seat))["actions"]
        # Of two with one name, the one that can be taken.
        return {each["name"]: each for each in sorted(actions, key=lambda a: not a["why_not"])}

    def proposal(self, seat, name, target=None, die=None, **choices):
        """Return a new request, and the proposal of an action that is named as on the page."""
        key, step = self.actions(seat)[name]["key"], self.session.broadcast().step
        fields = {"key": key, "target": target, "choices": choices, "die": die}
        self.statuses[seat] = "waiting"
        return f"request-{next(self._requests)}", Proposal(seat=slug(seat), step=step, **fields)


class Table(Devices):
    def __init__(self, session):
        super().__init__(session)
        ids = count()
        self.line = CommandLine(session)
        self.inbox = Inbox(session, self.line, self, lambda: f"question-{next(ids)}")

    @classmethod
    def at(cls, encounter, script=""):
        scenario = Scenario(encounter)
        scenario.do(script)
        return cls(scenario.session)

    def carry_on(self, result=None):
        """Do as the fight's screen does after a key or a message."""
        while result := result or self.inbox.advance():
            result = self.line.run(result.owed.line) if isinstance(result.owed, Due) else None
            result = result if result and result.fight else None
        self.inbox.update()

    def propose(self, seat, *action, **details):
        request, proposal = self.proposal(seat, *action, **details)
        self.inbox.propose(seat, request, proposal)
        self.carry_on()
        return request

    def answer(self, seat, reply):
        self.inbox.answer(seat, self.asked(seat).id, reply)
        self.carry_on()

    def accept(self):
        self.carry_on(self.inbox.accept())

    def type(self, text):
        """The GM types on the line, without Enter."""
        if self.line.is_open:
            self.line.edit(text)
        else:
            self.line.open(text)
        self.carry_on()

    def enter(self, text):
        self.type(text)
        self.carry_on(self.line.enter())

    def escape(self):
        self.carry_on(self.line.cancel())

    @property
    def waiting(self):
        return [move.line for move in self.inbox.moves]

    @property
    def last(self):
        """The GM's log of the last command."""
        return "\n".join(line.gm for line in next(self.session.save.history()).lines)

    def __getitem__(self, name):
        return self.session.report()["combatants"][name]
