"""Turns NamedTuples into JSON objects and back, by field name, for both the save and the backup.

The annotations say how to read each field, so a new field with a default needs no change here. A field that
has its default is left out, which means that changing a default changes both formats.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from types import NoneType
from typing import Any, NamedTuple, Protocol, get_args, get_origin


class Codec(NamedTuple):
    encode: Callable[[Any], Any]  # from a value to what JSON holds
    decode: Callable[[Any], Any]


def unchanged(value: Any) -> Any:
    return value


AS_IS = Codec(unchanged, unchanged)
_NO_DEFAULT = object()


class Encoding(Hashable, Protocol):
    """What differs between formats: how a single value is written, and how far input is trusted."""

    def single(self, annotation: Any) -> Codec | None:
        """Returns the codec for a type that is not to be taken apart, and None for any other."""

    def is_null(self, source: Any) -> bool: ...

    def items(self, source: Any, field: str, length: int | None) -> Iterable[Any]:
        """Opens the list in the field of that name. `length` is given if the type fixes it."""

    def fields(self, source: Any, kind: Any) -> Mapping[str, Any]:
        """Opens an object, and returns the fields of `kind` that are to be read from it."""


def _field_codecs(kind: type, dialect: Encoding) -> dict[str, Codec]:
    return {name: _codec(annotation, dialect, name) for name, annotation in kind.__annotations__.items()}


def _record_codec(kind: Any, dialect: Encoding) -> Codec:
    codecs = field_codecs(kind, dialect)
    fields = [(name, codecs[name].encode, kind._field_defaults.get(name, _NO_DEFAULT)) for name in codecs]

    def encode(record: Any) -> dict[str, Any]:
        return {
            name: value if encoder is unchanged else encoder(value)
            for (name, encoder, default), value in zip(fields, record, strict=False)
            if value != default
        }

    def decode(source: Any) -> Any:
        found = dialect.fields(source, kind)
        return kind(**{name: codecs[name].decode(field) for name, field in found.items()})

    return Codec(encode, decode)


# As decorators these would lose their signatures, and mypy does not take a NamedTuple's class for hashable.
field_codecs: Callable[[type, Encoding], dict[str, Codec]] = cache(_field_codecs)
record_codec: Callable[[type, Encoding], Codec] = cache(_record_codec)


def _codec(annotation: Any, dialect: Encoding, field: str = "item") -> Codec:
    if single := dialect.single(annotation):
        return single
    if hasattr(annotation, "_fields"):
        return record_codec(annotation, dialect)
    arguments = get_args(annotation)
    if get_origin(annotation) is tuple and arguments[-1] is Ellipsis:
        return _sequence(_codec(arguments[0], dialect), dialect, field)
    if get_origin(annotation) is tuple:
        return _fixed_tuple([_codec(argument, dialect) for argument in arguments], dialect)
    if arguments[1:] == (NoneType,):
        return _optional(_codec(arguments[0], dialect, field), dialect)
    raise TypeError(f"A record can't hold a {annotation}.")


def _sequence(item: Codec, dialect: Encoding, field: str) -> Codec:
    if item is AS_IS:
        return Codec(unchanged, tuple)
    return Codec(
        lambda values: list(map(item.encode, values)),
        lambda source: tuple(map(item.decode, dialect.items(source, field, None))),
    )


def _fixed_tuple(items: list[Codec], dialect: Encoding) -> Codec:
    def decode(source: Any) -> tuple[Any, ...]:
        parts = dialect.items(source, "item", len(items))
        return tuple(item.decode(part) for item, part in zip(items, parts, strict=True))

    return Codec(
        lambda values: [item.encode(value) for item, value in zip(items, values, strict=True)], decode
    )


def _optional(present: Codec, dialect: Encoding) -> Codec:
    if present is AS_IS:
        return AS_IS
    return Codec(
        lambda value: None if value is None else present.encode(value),
        lambda source: None if dialect.is_null(source) else present.decode(source),
    )
