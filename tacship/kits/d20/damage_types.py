"""The short names that stat blocks and character sheets give to types of damage."""

SHORT_TYPES = {
    "a": "acid", "b": "bludgeoning", "c": "cold", "e": "electricity", "f": "fire",
    "m": "mental", "p": "piercing", "po": "poison", "s": "slashing", "so": "sonic",
    "electric": "electricity", "negative": "void", "positive": "vitality",
}  # fmt: skip
