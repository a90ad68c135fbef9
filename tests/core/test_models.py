"""No copy of the state takes a field that it does not have, since the typo would be saved."""

import pytest
from pydantic import ValidationError

from tacship.core.commands.answers import Answers, Mode
from tacship.core.state.effects import Effect


def test_a_copy_changes_only_what_is_named_and_leaves_the_original():
    effect = Effect(name="frightened", value=2)
    assert effect.but(secret=True) == Effect(name="frightened", value=2, secret=True)
    assert not effect.secret


def test_a_copy_refuses_an_unknown_field():
    effect = Effect(name="frightened")
    with pytest.raises(TypeError, match="Effect has no field 'secrett'"):
        effect.but(secrett=True)
    with pytest.raises(ValidationError, match="secrett"):
        effect.revised(secrett=True)


@pytest.mark.parametrize("rules", ["tactical", "narrative", "void"])
def test_a_command_cannot_change_an_unknown_field(play, rules):
    session = play(f'rules = "{rules}"\nship = {{ name = "Lark" }}\n').session
    command = session.rules.play(session.fight, Answers(Mode.SCRIPT, {}), session.library)
    with pytest.raises(TypeError, match="no field 'hiden'"):
        command.change("lark", hiden=True)
    with pytest.raises(TypeError, match="no field 'titel'"):
        command.update(titel="Lost")
    with pytest.raises(ValidationError, match="unknown key"):
        command["lark"].sheet.revised(hpp=3)
    assert command.fight is session.fight
