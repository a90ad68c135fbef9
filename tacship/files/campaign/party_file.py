"""A party file while a fight's results are being written into it."""

from collections.abc import Mapping

from tacship.core.errors import Location, Refusal
from tacship.core.library import Library
from tacship.core.models import printable
from tacship.core.state.carry_over import Lasting
from tacship.core.state.fight import Fight
from tacship.files.campaign.parties import party_rules
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.encounters.party_overrides import begin_alone, with_parts_of
from tacship.files.library.loading import open_library
from tacship.files.text import FileProblem
from tacship.files.toml.drafts import TomlDraft


class PartyFile:
    """A party file as it is being changed. It takes no change that would stop it opening."""

    def __init__(self, draft: TomlDraft, encounter: EncounterFile, library: Library) -> None:
        self.draft, self._encounter, self._library = draft, encounter, library
        #: The rules that it is written for, which may only lend their crew to the encounter's.
        self.rules = party_rules(encounter.rules)
        self.is_borrowed = bool(encounter.rules.party_rules)
        if self.is_borrowed:
            self._with_parts = open_library(self.rules)
        else:
            self._with_parts = with_parts_of(encounter.file.tables, self.rules, library)
        self.original_tables = draft.tables
        alone = begin_alone(self.original_tables, self.rules, self._with_parts)
        if alone is None and self.is_borrowed:
            name = printable(draft.path.name)
            raise Refusal(f"{name} has a mistake under the {self.rules.name} rules. Mend it first")
        # A party that opens only under this encounter's overrides is taken as it is there.
        self._opens_alone = alone is not None
        #: The party as the file gave it before any change, and as the draft gives it now.
        self.original = self.current = alone or self.begin_in_encounter(draft)

    def begin_in_encounter(self, draft: TomlDraft) -> Fight:
        own = self._encounter.file
        texts = {own.path.resolve(): own.text, draft.path.resolve(): draft.text}
        return EncounterFile(own.path, texts).begin(0, self._library)

    def _begin(self, draft: TomlDraft) -> Fight | None:
        """Return the party that a draft gives, or None if it would not open."""
        try:
            if self._opens_alone:
                return begin_alone(draft.tables, self.rules, self._with_parts)
            return self.begin_in_encounter(draft)
        except FileProblem:
            return None

    def lasting(self, party: Fight, who: str) -> Mapping[str, Lasting]:
        """Return what lasts from fight to fight for a member of `original` or of `current`."""
        return self.rules.editing().carried(party, who)

    def accepts(self, location: Location, value: object) -> bool:
        try:
            return self._begin(self.draft.put(location, value)) is not None
        except FileProblem:
            return False

    def put(self, values: dict[Location, object]) -> bool:
        """Set all the values or none, and return whether they were set."""
        draft = self.draft
        for location, value in values.items():
            draft = draft.put(location, value)
        party = self._begin(draft)
        if party is not None:
            self.draft, self.current = draft, party
        return party is not None
