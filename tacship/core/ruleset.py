"""What a rule set gives the rest of the program."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from tacship.core.commands.answers import Answers
from tacship.core.commands.options import Option
from tacship.core.commands.play import AnyPlay, P
from tacship.core.commands.verbs import Verb
from tacship.core.gm_commands.set_fields import Fields
from tacship.core.library import Document, Library
from tacship.core.state.fight import F, Fight
from tacship.core.views.models import Opening, Topic, View

# Each method that a dataclass makes is compiled at launch, so ask for no more than are used.
if TYPE_CHECKING:
    from tacship.core.copilot import Copilot
    from tacship.core.editing import Editing
    from tacship.core.player_rules import PlayerRules


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RuleSet(Generic[F, P]):
    """A game's rules, over its own kind of Fight and the Play that changes one."""

    name: str
    state: type[F]
    play: Callable[[F, Answers, Library], P]
    #: The tables of an encounter or a library file that hold combatants, not parts of them.
    tables: tuple[str, ...]
    #: Another rule set whose party files these rules share. Of such a file they take the PCs, the
    #: table's settings and the ship's name. The rest of the ship is each encounter's own.
    party_rules: str = ""
    #: Returns a character of those rules without the keys that mean nothing under these.
    borrow_member: Callable[[Document], Document] = dict
    #: Sets up a fight from an encounter and a seed, or raises Mistakes.
    begin: Callable[[Document, int, Library], F]
    #: What a combatant can do now, by key. It is given the combatant's id.
    options: Callable[[F, str], Mapping[str, Option[F, P]]]
    #: The screen, given the selected combatant.
    view: Callable[[F, str | None], View]
    #: The command for a check that the active combatant has yet to make, if there is one.
    check_due: Callable[[F], str] = lambda _: ""
    #: The free actions that can be taken once initiative is in.
    openings: Callable[[F], tuple[Opening, ...]] = lambda _: ()
    #: The fight as JSON data.
    report: Callable[[F], dict[str, Any]]
    #: The fight with all that the players may not know taken out.
    as_players_know: Callable[[F], F]
    glossary: Callable[[], Iterable[Topic]]
    bundled_library: Callable[[], Iterable[Document]]
    #: Raises Mistakes if a library file holds something that could not join a fight.
    validate_library: Callable[[Document], None]
    #: What `tacship check` says of the stat blocks in a sound file, such as text that is not read.
    remarks: Callable[[Document], Iterable[str]] = lambda _: ()
    #: How strong a library entry is, in a few words.
    rating: Callable[[Document], str]
    #: Words that people are apt to type, each with the one that these rules use, for hints.
    our_words: Mapping[str, str]
    #: Each of these imports its part when first called, since the first screen needs none.
    load_verbs: Callable[[], Mapping[str, Verb[P]]]
    load_fields: Callable[[], Fields]
    editing: Callable[[], "Editing[F, P]"]
    copilot: Callable[[], "Copilot[F]"]
    players: Callable[[], "PlayerRules[F]"]
    #: What a party can do between fights, by title. Each is run on a fight that holds only the
    #: party, and whose `xp` is all that the party has.
    jobs: Callable[[], Mapping[str, Verb[P]]] = dict

    @cached_property
    def verbs(self) -> Mapping[str, Verb[P]]:
        return self.load_verbs()

    @cached_property
    def fields(self) -> Fields:
        return self.load_fields()


#: For code that works under any rules. It may hand a rule set only the fights that that one made.
AnyRuleSet = RuleSet[Fight, AnyPlay]
