"""A NamedTuple's fields as JSON keys of the same names, so that a new field needs no edit in the backup.

Unlike the store's codec, it writes points as people do, and trusts nothing that it reads.
"""

from collections.abc import Collection
from functools import cache
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from inkscore.exchange.backup.format import ANY_COUNT, HIGHEST_COUNT
from inkscore.exchange.json_fields import Value
from inkscore.games.figures import Points, json_number

Kind = TypeVar("Kind")

LONGEST_TEXT = 2_000


@cache
def _annotations(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def written_fields(record: Any, always: Collection[str] = (), but: Collection[str] = ()) -> dict[str, Any]:
    """Those that differ from their defaults, and those to write `always`."""
    kind: Any = type(record)
    defaults = kind._field_defaults
    return {
        name: _written(value, annotation)
        for (name, annotation), value in zip(_annotations(kind).items(), record, strict=True)
        if name not in but and (name in always or name not in defaults or value != defaults[name])
    }


def _written(value: Any, annotation: Any) -> Any:
    if value is None:
        return None
    if hasattr(value, "_fields"):
        return written_fields(value)
    if isinstance(value, tuple):
        return list(map(_written, value, _item_kinds(_without_none(annotation), len(value))))
    return json_number(value) if _without_none(annotation) == Points else value


def read_fields(kind: type[Kind], value: Value, longest: int = LONGEST_TEXT, /, **known: Any) -> Kind:
    """Fields that are not `known` come from the keys of their names. `longest` limits any text."""
    some: Any = kind
    present = value.keys()
    for name, annotation in _annotations(some).items():
        is_given = name in present and value.field(name).given
        if name not in known and (is_given or name not in some._field_defaults):
            known[name] = _read(value.field(name), annotation, name, longest)
    return kind(**known)


def read_edits(record: Value, estimate: int = 0) -> int:
    """Version 1 did not count edits. How far play has got stands in, so that the later copy wins a merge."""
    return min(record.field("edits", estimate).whole(0, ANY_COUNT), HIGHEST_COUNT)


def _read(value: Value, annotation: Any, name: str, longest: int) -> Any:
    if annotation != _without_none(annotation) and not value.given:
        return None
    annotation = _without_none(annotation)
    if annotation == Points:
        return value.points()
    if annotation is bool:
        return value.flag()
    if annotation is int:
        return value.whole(-HIGHEST_COUNT, HIGHEST_COUNT)
    if annotation is str:
        return value.words(longest, shortest=0)
    if get_origin(annotation) is Literal:
        return value.one_of(get_args(annotation))
    if get_origin(annotation) is not tuple:
        return read_fields(annotation, value, longest)
    noun, kinds = name.replace("_", " ").removesuffix("s"), get_args(annotation)
    items = value.items(noun) if kinds[-1] is Ellipsis else value.items("item", len(kinds), len(kinds))
    pairs = zip(items, _item_kinds(annotation, len(items)), strict=True)
    return tuple(_read(item, kind, "item", longest) for item, kind in pairs)


def _item_kinds(annotation: Any, count: int) -> tuple[Any, ...]:
    kinds = get_args(annotation)
    return kinds[:1] * count if kinds[-1] is Ellipsis else kinds


@cache
def _without_none(annotation: Any) -> Any:
    arguments = get_args(annotation)
    return arguments[0] if arguments[1:] == (NoneType,) else annotation
