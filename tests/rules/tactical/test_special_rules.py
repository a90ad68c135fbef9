"""The table of special rules, whose names no import checks until a rule is used."""

from importlib import import_module
from inspect import signature

import pytest

from tacship.rules.tactical.actions import special_rules


@pytest.mark.parametrize("module", special_rules.BY_MODULE)
def test_each_name_is_a_rule_in_its_module(module):
    found = import_module(f"{special_rules.__name__}.{module}")
    for name in special_rules.BY_MODULE[module]:
        assert len(signature(getattr(found, name)).parameters) == 4


def test_no_two_rules_have_one_name():
    assert len(special_rules.RULES) == sum(map(len, special_rules.BY_MODULE.values()))
