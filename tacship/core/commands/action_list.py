"""The list of a combatant's actions, and the key that takes each."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from tacship.core.commands.options import ACTION_KEYS, AnyOption
from tacship.core.views.models import ActionRow

_DIGITS = "".join(filter(str.isdigit, ACTION_KEYS))
_LETTERS = "".join(filter(str.isalpha, ACTION_KEYS))


def action_list(
    options: Mapping[str, AnyOption],
    usual: Iterable[str],
    occasional: Iterable[str] = (),
    common: Mapping[str, str] | None = None,
    exclusive: Container[str] = (),
) -> tuple[ActionRow, ...]:
    """Return the listed options in key order, each with its odds or why it cannot be taken.

    `usual` and `occasional` hold the `Option.key` of everything that this combatant could ever
    have listed in this place, whether or not it has now. So long as they stay the same, so do the
    keys. `common` maps the options that everyone has to the key that each gets if it is left over.
    They may share the keys of the `exclusive` options, which are never listed along with them.
    """
    keys = _assign_keys(tuple(usual), tuple(occasional))
    if common and any(name in options and name not in keys for name in common):
        taken = {key for name, key in keys.items() if name not in exclusive}
        keys = _common_keys(common, taken) | keys
    rows = [
        _row(keys.get(name, ""), option) for name, option in options.items() if option.is_listed
    ]
    return tuple(sorted(rows, key=_place))


@lru_cache(maxsize=256)
def _assign_keys(usual: tuple[str, ...], occasional: tuple[str, ...]) -> dict[str, str]:
    """Give the usual options the digits in order, and the occasional ones letters of their names.

    That leaves no gap among the digits while an occasional one is off the list. If the keys run
    out, the occasional ones are the first to go without.
    """
    keys = dict(zip(usual, _DIGITS, strict=False))
    free = [key for key in ACTION_KEYS if key not in _DIGITS]
    overflow = usual[len(_DIGITS) :]
    for name in occasional[: max(len(free) - len(overflow), 0)]:
        words = name.rpartition("/")[2].upper().split("-")
        wanted = [*(word[:1] for word in words), *"".join(words)]
        keys[name] = next((key for key in wanted if key in free and key in _LETTERS), free[0])
        free.remove(keys[name])
    return keys | dict(zip(overflow, free, strict=False))


def _common_keys(common: Mapping[str, str], taken: set[str]) -> dict[str, str]:
    """Give each common option the key that it wants or, if that is taken, one that none wants."""
    spare = (key for key in ACTION_KEYS if key not in {*_DIGITS, *taken, *common.values()})
    return {name: next(spare, "") if key in taken else key for name, key in common.items()}


def _row(key: str, option: AnyOption) -> ActionRow:
    reason = option.why_not_on_turn
    detail = reason or option.odds()
    name, opening = option.listed_as
    # A blank keeps the columns in line. Such a row is taken by its name, or by a click.
    return ActionRow(key or " ", option.cost, name, detail, f"{opening} ", not reason)


def _place(row: ActionRow) -> int:
    return f"{ACTION_KEYS} ".index(row.key)
