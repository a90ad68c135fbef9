"""What a rule set gives the rest of the program."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple

from tacship.core.commands.answers import Answers
from tacship.core.commands.options import Option, Pick
from tacship.core.commands.play import AnyPlay, P
from tacship.core.commands.verbs import Verb
from tacship.core.gm_commands.set_fields import Fields
from tacship.core.library import Document, Library
from tacship.core.models import Form
from tacship.core.state.carry_over import Lasting
from tacship.core.state.fight import Combatant, F, Fight
from tacship.core.views.models import Opening, Topic, View


# Each method that a dataclass makes is compiled at launch, so ask for no more than are used.
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Editing(Generic[F, P]):
    """What the encounter builder, sheet editor and campaigns need. A `str` argument is an id."""

    summary: str
    encounter: type[Form]
    #: A new party's ship, and the keys to ask for at once.
    new_ship: Document
    ship_questions: tuple[str, ...]
    #: The keys that place each new party member on the ship, used in turn.
    seats: tuple[Document, ...]
    #: The keys to show in each table's form, in a sheet's order. A search finds the rest.
    keys: Mapping[str, tuple[str, ...]]
    #: More keys to show, given what a sheet holds so far, such as those that its class uses.
    more_keys: Callable[[Document], Iterable[str]] = lambda _sheet: ()
    #: Other words by which a search of the library finds a table's entries.
    search_words: Mapping[str, str] = field(default_factory=dict)
    #: The words that a key takes, given the table that it is in. "weapons.save" beats "save".
    choices: Mapping[str, Callable[[Document], Iterable[str]]]
    #: As `choices`, for a key that is typed and may take the GM's own words. Given the whole sheet.
    known_words: Mapping[str, Callable[[Document], Iterable[str]]] = field(default_factory=dict)
    #: The words that may follow the dice in a `damage` key.
    damage_types: tuple[str, ...] = ()
    #: The tables whose speeds, reaches and ranges are in feet.
    tables_in_feet: tuple[str, ...] = ()
    #: How long a list may grow, by its path from the top of the file.
    slots: Mapping[str, int] = field(default_factory=dict)
    #: The key of a party's ship that rises as the party advances, if it has one.
    advancement: str | None = None
    #: The tables whose entries can be given a floor plan, which the builder can draw.
    tables_with_plans: tuple[str, ...] = ()
    #: Returns the keys that move a combatant one step by an arrow's (dx, dy). None without a map.
    nudge: Callable[[F, str, int, int], Document] | None = None
    #: Returns the keys that put a combatant at a column and row of the map of some kind.
    place: Callable[[F, str, str, tuple[int, int]], Document] | None = None
    #: What a combatant takes into the next fight, by the key of a party file that holds it.
    carried: Callable[[F, str], Mapping[str, Lasting]]
    #: The table that a combatant's entry belongs under.
    table_of: Callable[[F, str], str]
    #: Validates a combatant's new sheet and gives it that, keeping its damage and its place.
    refit: Callable[[P, str, Document], None]
    #: The fields of its Fight that come from the encounter file, and that `reload` takes.
    settings: tuple[str, ...] = ()

    def words_for(self, key: str) -> Iterable[str]:
        """The known values of a key, on any sheet. A list of tables takes their kinds."""
        known = {**self.known_words, **self.choices}
        for name in (key, f"{key}.kind", key.rpartition(".")[2]):
            if name in known:
                return known[name]({})
        return ()


class FightStatus(NamedTuple):
    """How a fight stands for the party."""

    won: bool
    lost: bool
    #: The party's ship is in the state that `Copilot.nearly_lost_label` names.
    nearly_lost: bool


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Copilot(Generic[F]):
    """Simple tactics for either side, and how a fight stands."""

    #: Picks for whoever acts now, the best first. The first that the rules accept is played, and
    #: then it is asked again. Each must spend something, so that every turn runs out of them.
    moves: Callable[[F], Iterable[Pick]]
    #: Why no enemy can act now, in a fight that is under way. None if one can.
    no_enemy_up: Callable[[F], str | None]
    standing: Callable[[F], FightStatus]
    #: Those whom the party has to overcome.
    opponents: Callable[[F], Iterable[Combatant]]
    #: What a forecast needs that is not on file, and that the rules would not stop to ask for.
    gaps: Callable[[F], Iterable[str]]
    #: Each ability that `moves` never uses: its owner's name, and its own.
    left_out: Callable[[F], Iterable[tuple[str, str]]]
    #: The rules' words for the brink of destruction, such as "Compromised", and for what follows.
    nearly_lost_label: str
    destroyed_label: str
    #: What `moves` does, in a few sentences for the GM.
    tactics: str
    #: Why the enemy that is up has no move, if there is more to say than that.
    why_idle: Callable[[F], str | None] = lambda _: None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RuleSet(Generic[F, P]):
    """A game's rules, over its own kind of Fight and the Play that changes one."""

    name: str
    state: type[F]
    play: Callable[[F, Answers, Library], P]
    #: The tables of an encounter or a library file that hold combatants, not parts of them.
    tables: tuple[str, ...]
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
    #: How strong a library entry is, in a few words.
    rating: Callable[[Document], str]
    #: Words that people are apt to type, each with the one that these rules use, for hints.
    our_words: Mapping[str, str]
    #: Each of these imports its part when first called, since the first screen needs none.
    load_verbs: Callable[[], Mapping[str, Verb[P]]]
    load_fields: Callable[[], Fields]
    editing: Callable[[], Editing[F, P]]
    copilot: Callable[[], Copilot[F]]

    @cached_property
    def verbs(self) -> Mapping[str, Verb[P]]:
        return self.load_verbs()

    @cached_property
    def fields(self) -> Fields:
        return self.load_fields()


#: For code that works under any rules. It may hand a rule set only the fights that that one made.
AnyRuleSet = RuleSet[Fight, AnyPlay]
