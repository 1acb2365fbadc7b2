"""How an option is declared. The declaration yields its flag, config key, keyword, check and help."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Self, TypedDict, TypeVar, Unpack, cast, overload

from twinspot.errors import did_you_mean
from twinspot.options.values import Invalid, Schema, Switch, Value

T = TypeVar("T")
R = TypeVar("R", bound="Record")


class Spelling(TypedDict, total=False):
    short: str
    """A one-letter flag."""
    bare: object
    """The value of the flag when none follows it, and of `true` in a config file."""
    attached: bool
    """The flag's value is only ever given after `=`."""
    flag: bool
    """False for an option of config files alone."""
    key: bool
    """False for an option that config files cannot set."""


class Group:
    """A heading in the help and the reference."""

    def __init__(self, title: str, *, in_api: bool) -> None:
        self.title = title
        self.in_api = in_api
        """Whether `twinspot.scan` takes these options as keywords."""

    def option(self, value: Value[T], default: T, help: str, **spelling: Unpack[Spelling]) -> "Option[T]":
        return Option(self, value, default, help, spelling)

    def optional(self, value: Value[T], help: str, **spelling: Unpack[Spelling]) -> "Option[T | None]":
        """An option that is `None` until it is set."""
        return Option(self, cast("Value[T | None]", value), None, help, spelling)

    def switch(self, help: str, *, on: bool = False, **spelling: Unpack[Spelling]) -> "Option[bool]":
        return Option(self, Switch(), on, help, spelling)


class Option(Generic[T]):
    """A read-only attribute of a `Record`."""

    def __init__(self, group: Group, value: Value[T], default: T, help: str, spelling: Spelling) -> None:
        self.group, self.value, self.default, self.help = group, value, default, help
        self.short = spelling.get("short")
        self.bare = spelling.get("bare")
        self.attached = spelling.get("attached", False)
        self.has_flag = spelling.get("flag", True)
        self.has_key = spelling.get("key", True)
        self.is_switch = isinstance(value, Switch)

    def __set_name__(self, owner: type, name: str) -> None:
        first, *rest = name.split("_")
        self.name = name
        self.key = first + "".join(word.capitalize() for word in rest)
        self.flag = "--" + name.replace("_", "-")
        can_be_off = (self.is_switch or self.bare is not None) and self.has_key
        self.negative_flag = "--no-" + self.flag[2:] if can_be_off else None

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: "Record", owner: type) -> T: ...
    def __get__(self, record: "Record | None", owner: type) -> "Self | T":
        return self if record is None else cast(T, record.given.get(self.name, self.default))

    def __set__(self, record: "Record", value: T) -> None:
        raise AttributeError(f"{self.name} is read-only: use replace()")

    def check(self, raw: object) -> T:
        if raw is None or (raw is False and self.bare is not None):
            return self.default
        return self.value.check(self.bare if raw is True and self.bare is not None else raw)

    def schema(self) -> Schema:
        schema = self.value.schema()
        if self.bare is not None:
            schema = {"anyOf": [schema, {"type": "boolean"}]}
        default = {} if self.default in (None, ()) else {"default": self.default}
        return {"description": self.help, **schema, **default}


class Record:
    """Checked values for the options that a subclass declares, in the order of their declaration."""

    declared: ClassVar[Mapping[str, Option[Any]]]

    def __init_subclass__(cls) -> None:
        cls.declared = {name: option for name, option in vars(cls).items() if isinstance(option, Option)}

    def __init__(self, **given: object) -> None:
        self.given: Mapping[str, object] = given

    def replace(self, **changes: object) -> Self:
        """A copy with other values, which must already have their checked form."""
        return type(self)(**{**self.given, **changes})

    def as_dict(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.declared}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self.given.items())})"

    @classmethod
    def by_key(cls) -> dict[str, Option[Any]]:
        """The options of config files, under their folded keys."""
        return {fold(option.name): option for option in cls.declared.values() if option.has_key}

    @classmethod
    def schema(cls) -> Schema:
        properties = {option.key: option.schema() for option in cls.by_key().values()}
        return {"type": "object", "properties": properties}


class Records(Value[tuple[R, ...]]):
    """A list of tables, each read as a `Record`. `verify` raises `Invalid` for an incomplete one."""

    expected = "a list of tables"

    def __init__(self, record: type[R], verify: Callable[[R], None]) -> None:
        self.record, self.verify = record, verify

    def check(self, raw: object) -> tuple[R, ...]:
        if not isinstance(raw, list | tuple) or not all(isinstance(entry, Mapping) for entry in raw):
            raise self.invalid(raw)
        records = []
        for number, entry in enumerate(raw, 1):
            try:
                records.append(self._check_entry(entry))
            except Invalid as problem:
                raise Invalid(f"has a wrong entry {number}: {problem}") from None
        return tuple(records)

    def _check_entry(self, entry: Mapping[object, object]) -> R:
        options, given = self.record.by_key(), {}
        for key, raw in entry.items():
            if (option := options.get(fold(str(key)))) is None:
                keys = [option.key for option in options.values()]
                hint = did_you_mean(str(key), keys) or f"; the keys are {', '.join(keys)}"
                raise Invalid(f'unknown key "{key}"{hint}')
            try:
                given[option.name] = option.check(raw)
            except Invalid as problem:
                raise Invalid(f"{key} {problem}") from None
        record = self.record(**given)
        self.verify(record)
        return record

    def schema(self) -> Schema:
        return {"type": "array", "items": self.record.schema()}


def fold(key: str) -> str:
    """What `minTokens`, `min-tokens` and `min_tokens` have in common."""
    return key.replace("-", "").replace("_", "").lower()
