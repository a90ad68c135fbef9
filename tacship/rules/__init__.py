"""The rule sets. Each is a package that exports RULES, and is imported only when played."""

from importlib import import_module

from tacship.core.names import learn_words
from tacship.core.ruleset import AnyRuleSet

#: The first is the default.
NAMES = ("tactical", "narrative", "void", "cinematic")


def load(name: str) -> AnyRuleSet:
    rules: AnyRuleSet = import_module(f"{__name__}.{name}").RULES
    learn_words(rules.our_words)
    return rules
