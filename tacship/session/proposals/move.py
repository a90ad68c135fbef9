"""Move: a player's proposal on the GM's side, from its arrival until it is done or dropped."""

from collections.abc import Callable, Mapping

from tacship.core.commands.answers import ROLL, Question, leaves_to_app
from tacship.core.commands.rolling import ROLL_ALL
from tacship.core.errors import Refusal
from tacship.core.runner import Result
from tacship.session.players.command_lines import line_of
from tacship.session.players.players_fight import PlayersFight
from tacship.session.players.proposal import Proposal
from tacship.session.proposals.asking import Asking, Seats
from tacship.session.proposals.own_rolls import as_reply, rolled_by_app
from tacship.session.session import Session

_ANY_FACE = "n10"


class Move:
    """One that has no proposal is a line that the rules call for after a player's move."""

    def __init__(self, session: Session, name: str, new_id: Callable[[], str]) -> None:
        self._session, self._new_id = session, new_id
        #: The seat, or else what to call the line.
        self.name = name
        self.line = ""
        self.proposal: Proposal | None = None
        self.request = ""
        #: The real id of the player's character.
        self.who = ""
        #: Why it should not be done, for a reason that the player does not know.
        self.objection = ""
        #: It runs without the GM, for as long as only the players are asked anything.
        self.is_direct = False
        #: What the players have answered, and the rolls that are left to the app.
        self.replies: dict[str, str] = {}
        #: Each is None until it is needed. The second is as far as a direct move has got.
        self._previewed: Result | None = None
        self._ran: Result | None = None
        self.asking = Asking(session, new_id)
        self._die_key: str | None = None
        #: What the app has rolled for a player, as replies by the question's key.
        self._rolled: dict[str, str] = {}
        self._draws = session.fight.draws
        #: What the app has rolled for the players as it ran directly, until they are told.
        self.untold: list[tuple[str, str]] = []

    def check(self, known: PlayersFight) -> bool:
        """Work its line out afresh. Return False if the player could no longer propose it."""
        session = self._session
        if session.fight.draws != self._draws:
            # The app's next die is now another, and the player has been told of the first.
            self.replies |= self._rolled
        self._previewed, self._ran, self._draws = None, None, session.fight.draws
        if self.proposal is None:
            return True
        proposal = self.proposal.model_copy(update={"step": known.step})
        if known.preview(proposal)["refusal"]:
            return False
        players = session.rules.players()
        is_own_turn = players.may_act(known.fight, proposal.seat)
        try:
            self.line, self.objection = line_of(session, proposal), ""
        except Refusal:
            self.line, self.objection = "", f"{known.preview(proposal)['title']} cannot be done"
        # During a hidden turn, the players' marker stays on the one before.
        if is_own_turn and not players.may_act(session.fight, self.who):
            self.objection = f"{self.name} does not know that the turn has passed"
        self.is_direct = self.is_direct and is_own_turn and not self.objection
        if self.is_direct and session.preview(self.line).needs_gm:
            self.is_direct = False
        return True

    @property
    def die(self) -> str | None:
        """The reply that came with the proposal."""
        die = self.proposal.die if self.proposal else None
        return f"n{die}" if isinstance(die, int) else die

    def own_reply(self, question: Question) -> str | None:
        """Return the player's reply if there is one already: given before, or with the proposal."""
        wording = next((each for each in question.players if self.who in each.who), None)
        if wording and wording.kind == "roll":
            self._die_key = self._die_key or question.key
        if question.key in self.replies:
            return self.replies[question.key]
        return self.die if wording and wording.wording and question.key == self._die_key else None

    def apps_reply(self, question: Question, replies: Mapping[str, str]) -> str | None:
        """Have the app make a roll that would cost the GM a key: a foe's save, or a secret check.

        One that needs a number which is not on file is quicker for the GM to answer. Of a choice
        among secrets, such as what a scan finds, it takes the first.
        """
        is_foes = ROLL_ALL in dict(question.expected.shortcuts)
        secret = next((each for each in question.players if not each.wording), None)
        if self.proposal is None:
            return None
        if secret and secret.kind == "choice":
            return question.choices[0]
        if not (is_foes or (secret and secret.dice)):
            return None
        if question.kind == "roll":
            after = self._session.preview(self.line, {**replies, question.key: _ANY_FACE}).question
            if after and after.kind == "number":
                return None
        return ROLL

    @property
    def result(self) -> Result:
        """What to show the GM of it."""
        if self._ran is None and self._previewed is None:
            # A preview passes over offers, so the die may go to another question in earnest.
            die_key, self._previewed = self._die_key, self._preview()
            self._die_key = die_key
        return self._ran or self._previewed or Result()

    def _preview(self) -> Result:
        if self.objection:
            return Result(refusal=self.objection)
        replies: dict[str, str] = {}
        while question := (result := self._session.preview(self.line, replies)).question:
            reply = self.own_reply(question) or self.apps_reply(question, replies)
            if reply and leaves_to_app(reply):
                rolled = question._replace(key="", prompt=f"The app rolls {question.prompt}")
                return result._replace(question=rolled)
            if reply is None:
                break
            replies[question.key] = reply
        return result

    def hand_over(self) -> Asking:
        """Leave it to the GM's line, with the questions that are on the players' screens."""
        asking, self.asking = self.asking, Asking(self._session, self._new_id)
        self.is_direct, self._previewed, self._ran, self._die_key = False, None, None, None
        return asking

    def run(self, seats: Seats) -> Result | None:
        """Run it as far as the players have answered. Return the result once it is done."""
        result = self._ran or self._run({}, Result())
        while question := result.question:
            self.asking.follow(self.line, self.replies, result, seats)
            reply = self.own_reply(question) or self.apps_reply(question, self.replies)
            reply = reply or self.asking.take(question)
            if reply is None:
                break
            result = self._run({question.key: reply}, result)
        self._ran = result
        if result.fight is None and not (question and self.asking.is_with_players(question)):
            self.is_direct = False
        return result if result.fight else None

    def _run(self, new: Mapping[str, str], before: Result) -> Result:
        result = self._session.run(self.line, {**self.replies, **new})
        is_apps_roll = any(map(leaves_to_app, new.values()))
        if not result.refusal:
            self.replies |= new
            if is_apps_roll:
                self.untold += rolled_by_app(before, result)
        if before.question and is_apps_roll and (reply := as_reply(before, result)):
            self._rolled[before.question.key] = reply
        return result
