"""Base classes and field types for state and for what people write in files."""

import re
from collections.abc import Callable, Generator
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, InitErrorDetails, PydanticCustomError, core_schema

from tacship.core import limits
from tacship.core.names import slug

# Escapes would reach the terminal, and direction overrides would reorder the screen.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

_Getter = TypeVar("_Getter", bound=Callable[[Any], Any])
#: What each use of `reads` has declared.
FIELDS_READ: dict[Callable[[Any], Any], frozenset[str]] = {}


@cache
def field_names(model: type[BaseModel]) -> frozenset[str]:
    return frozenset(model.model_fields)


def reads(*fields: str) -> Callable[[_Getter], _Getter]:
    """Name every field that a `cached_property` depends on, so that it outlasts other changes."""

    def note(getter: _Getter) -> _Getter:
        FIELDS_READ[getter] = frozenset(fields)
        return getter

    return note


@cache
def cached_properties(model: type[BaseModel]) -> dict[str, Callable[[Any], Any]]:
    """Map the name of each of a model's cached properties to its getter."""
    owners = (each for each in reversed(model.__mro__) if each not in BaseModel.__mro__)
    members = {name: member for each in owners for name, member in vars(each).items()}
    return {name: each.func for name, each in members.items() if isinstance(each, cached_property)}


@lru_cache(maxsize=1024)
def _outdated_by(model: type[BaseModel], *changed: str) -> list[str]:
    """Return the cached properties that may be wrong once these fields have changed."""
    fields = field_names(model)
    if not fields.issuperset(changed):
        raise TypeError(f"{model.__name__} has no field {min({*changed} - fields)!r}")
    return [
        name
        for name, getter in cached_properties(model).items()
        if not FIELDS_READ.get(getter, fields).isdisjoint(changed)
    ]


class Frozen(BaseModel):
    """An immutable value. Saves leave out defaults, so a default is part of the save format.

    A `cached_property` may be used for what follows from the fields alone. A copy works it out
    again, unless it says which fields it `reads` and those are unchanged.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    #: Fields that a save stores on their own, so that they are written only when they change.
    STORED_APART: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        # A class that is only extended says `defer_build=True`, to keep launch short. Subclasses
        # must not inherit that, or their schemas are built anew inside each model that holds them.
        cls.model_config["defer_build"] = False

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed, sharing all the others.

        The values are not validated, but a name that is not a field raises TypeError.
        """
        outdated = _outdated_by(type(self), *changes)
        copy = self.model_copy(update=changes)
        if outdated:
            # `model_copy` keeps the values of cached properties.
            held = vars(copy)
            for name in outdated:
                if name in held:
                    del held[name]
        return copy

    def __iter__(self) -> Generator[tuple[str, Any]]:
        """Yield each field's name and value. Pydantic's own yields cached properties too."""
        fields = field_names(type(self))
        return (item for item in super().__iter__() if item[0] in fields)

    def revised(self, **changes: Any) -> Self:
        """Like `but`, for values that a person typed: they are validated."""
        kept = {name: getattr(self, name) for name in self.model_fields_set}
        return self.model_validate(kept | changes)


class Form(Frozen, defer_build=True):
    """A table that people type, where an unknown key is reported with the keys that fit."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    #: The computed fields, which are never written to a file, as `model_dump`'s `exclude`.
    DERIVED: ClassVar[dict[str, Any]] = {}

    @classmethod
    def expand_shorthand(cls, typed: Any) -> Any:
        """Rewrite any shorthand in what was typed, before it is validated."""
        return typed

    @model_validator(mode="wrap")
    @classmethod
    def _report_known_keys(cls, typed: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return validate(cls.expand_shorthand(typed))
        except ValidationError as error:
            known = [field.alias or name for name, field in cls.model_fields.items()]
            problems = [_with_known_keys(problem, known) for problem in error.errors()]
            raise ValidationError.from_exception_data(cls.__name__, problems) from None


def _with_known_keys(problem: ErrorDetails, known: list[str]) -> InitErrorDetails:
    kind = problem["type"]
    details = InitErrorDetails(type=kind, loc=problem["loc"], input=problem["input"])
    if kind in ("extra_forbidden", "unknown_key"):
        context = problem.get("ctx", {"known": known})
        details["type"] = PydanticCustomError("unknown_key", "unknown key", context)
    elif "ctx" in problem:
        details["ctx"] = problem["ctx"]
    return details


# Pydantic's own two inspect their function's signature again for every field, which slows launch.
class Before(BeforeValidator):
    """A BeforeValidator for a type that many fields use. Its function takes only the value."""

    def __get_pydantic_core_schema__(
        self, source_type: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        function = cast(core_schema.NoInfoValidatorFunction, self.func)
        return core_schema.no_info_before_validator_function(function, handler(source_type))


class After(AfterValidator):
    """An AfterValidator for a type that many fields use. Its function takes only the value."""

    def __get_pydantic_core_schema__(
        self, source_type: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        function = cast(core_schema.NoInfoValidatorFunction, self.func)
        return core_schema.no_info_after_validator_function(function, handler(source_type))


def printable(text: str) -> str:
    """Make text that has not been through `plain_text`, such as a path, safe to show."""
    return CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def plain_text(text: str, most: int = limits.LINE) -> str:
    """Collapse white space. Raise ValueError for control characters or too long a text."""
    text = " ".join(text.split())
    if len(text) > most:
        raise ValueError(f"too long: the limit is {most:,} characters")
    if not text.isprintable() and CONTROL.search(text):
        raise ValueError("control characters are not allowed")
    return text


def _checked_name(text: str) -> str:
    name = plain_text(text, limits.NAME)
    if not name:
        raise ValueError("cannot be empty")
    if slug(name).isdecimal():
        raise ValueError(f"a bare number cannot be a name: try 'Unit {name}'")
    return name


def _as_slug(typed: object) -> object:
    return slug(plain_text(typed, limits.NAME)) if isinstance(typed, str) else typed


def _as_list(typed: object) -> object:
    return typed if isinstance(typed, list | tuple) else (typed,)


def _refuse_bool(typed: object) -> object:
    if isinstance(typed, bool):
        raise ValueError("should be a whole number, not true or false")
    return typed


#: Lets a keyword be typed in any case, with spaces for hyphens.
ANY_CASE = Before(_as_slug)
#: Lets a list of one be typed without brackets.
ONE_OR_MANY = Before(_as_list)

Text = Annotated[str, After(plain_text)]
Name = Annotated[str, After(_checked_name)]
Keyword = Annotated[str, ANY_CASE]
Keywords = Annotated[tuple[Keyword, ...], ONE_OR_MANY]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), Before(_refuse_bool)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER), Before(_refuse_bool)]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER), Before(_refuse_bool)]
