"""The rule sets. Each is a package that exports RULES, and is imported only when played."""

from importlib import import_module

from tacship.core.blueprint import Blueprint
from tacship.core.names import learn_words
from tacship.core.ruleset import RuleSet

#: The first is the default.
NAMES = ("tactical", "narrative", "void")


def load(name: str) -> RuleSet:
    rules: RuleSet = import_module(f"{__name__}.{name}").RULES
    learn_words(rules.our_words)
    return rules


def blueprint(name: str) -> Blueprint:
    """Kept apart from RULES, since playing a fight does not need it."""
    found: Blueprint = import_module(f"{__name__}.{name}.setup.editing").BLUEPRINT
    return found
