"""The rule sets. Each is a package that exports RULES, and is imported only when played."""

from importlib import import_module

from tacship.core.ruleset import RuleSet

#: The first is the default.
NAMES = ("tactical", "narrative", "void")


def load(name: str) -> RuleSet:
    rules: RuleSet = import_module(f"{__name__}.{name}").RULES
    return rules
