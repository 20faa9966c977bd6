"""The cycle limits of a workload. They come from the schema and the values alone, never from the compiler."""

from dataclasses import dataclass
from typing import Any

from tests.workloads.generate import Value

Type = Any
COUNT_BYTES = 4
FRAME_WORDS = 256


@dataclass
class Limits:
    """Cycles for one pass."""

    bus: int = 0  # the beats on prefix
    field: int = 0  # at one field a cycle
    wide: int = 0  # tokens, if each start takes four bytes and a List's end a token of its own
    budget: int = 0  # those, and one more for each start that directly follows another
    framed_budget: int = 0  # and two more for each frame with elements, of up to FRAME_WORDS beats


def ceil_div(a: int, b: int) -> int:
    return -(-a // b)


class _Counter:
    """Counts the bytes, tokens and frames of messages."""

    def __init__(self, schema: dict[str, Type], bus_bytes: int) -> None:
        self.schema = schema
        self.bus_bytes = bus_bytes
        self.token_bytes = max(bus_bytes, COUNT_BYTES)
        self.beats = self.fields = self.tokens = self.frames = 0
        self.latest_start = -1  # its place among the tokens, from 1
        self.starts_after_starts = 0
        self.bytes = 0  # of this message
        self.run = 0  # bytes that no token holds yet

    def message(self, name: str, value: Value) -> None:
        self.bytes = 0
        self._element(name, value)
        self.beats += ceil_div(self.bytes, self.bus_bytes)

    def _resolve(self, type_: Type) -> list[Any]:
        """The type as [kind, ...], with a struct as ["Struct", fields] and a scalar as ["Bytes", size]."""
        if type_ == "string":
            return ["Array", "u8"]
        if type_ == "bool":
            return ["Bytes", 1]
        if isinstance(type_, str):
            return (
                self._resolve(self.schema[type_]) if type_ in self.schema else ["Bytes", int(type_[1:]) // 8]
            )
        if isinstance(type_[0], list):
            return ["Struct", type_]
        if type_[0] in ("Struct", "string"):
            return self._resolve(type_[1] if type_[0] == "Struct" else "string")
        if type_[0] == "Enum":
            return ["Bytes", type_[2]["bytes"] if len(type_) > 2 else 1]
        if type_[0] == "Bits":
            return ["Bytes", ceil_div(sum(field[1] for field in type_[1]), 8)]
        return list(type_)

    def _fixed(self, type_: Type) -> tuple[int, int] | None:
        """The bytes and the field tokens of a fixed-size type."""
        kind, inner, *rest = self._resolve(type_)
        if kind == "Bytes":
            return inner, ceil_div(inner, self.token_bytes)
        if kind == "Struct":
            parts = [part for field in inner if (part := self._fixed(field[1]))]
            return (sum(p[0] for p in parts), sum(p[1] for p in parts)) if len(parts) == len(inner) else None
        if kind == "Fixed" and (element := self._fixed(inner)):
            size = element[0] * rest[0]
            return size, 1 if size <= self.token_bytes else 1 + element[1] * rest[0]
        return None

    def _close_run(self) -> None:
        self.tokens += ceil_div(self.run, self.token_bytes)
        self.run = 0

    def _start(self, wire_bytes: int) -> None:
        self.bytes += wire_bytes
        self.fields += 1
        self.run += COUNT_BYTES
        self._close_run()
        self.starts_after_starts += self.tokens == self.latest_start + 1
        self.latest_start = self.tokens

    def _element(self, type_: Type, value: Value) -> None:
        self._walk(type_, value)
        self._close_run()

    def _elements(self, type_: Type, values: list[Value]) -> None:
        fixed = self._fixed(type_)
        if fixed and fixed[0] <= self.token_bytes:
            self.bytes += fixed[0] * len(values)
            self.fields += fixed[1] * len(values)
            self.tokens += ceil_div(len(values), self.token_bytes // fixed[0])
        else:
            for value in values:
                self._element(type_, value)

    def _end_list(self, type_: Type, length: int) -> None:
        fixed = self._fixed(type_)
        frame = max(1, FRAME_WORDS * self.bus_bytes // fixed[0]) if fixed else 1
        self.frames += ceil_div(length, frame)
        self.fields += 1
        self.tokens += 1

    def _choice(self, type_: Type, value: Value) -> None:
        self._start(1)
        if value is not None:
            self._element(type_, value)

    def _walk(self, type_: Type, value: Value) -> None:
        kind, inner, *_ = self._resolve(type_)
        fixed = self._fixed(type_)
        if fixed and (kind == "Bytes" or fixed[0] <= self.token_bytes):
            self.bytes += fixed[0]
            self.run += fixed[0]
            self.fields += fixed[1]
        elif kind == "Struct":
            for name, field_type, *_ in inner:
                self._walk(field_type, value[name])
        elif kind == "Optional":
            self._choice(inner, value)
        elif kind == "Union":
            ((name, contents),) = value.items()
            self._choice(next(variant[1] for variant in inner if variant[0] == name), contents)
        else:
            self._start(0 if kind == "Fixed" else COUNT_BYTES)
            self._elements(inner, list(value.encode()) if isinstance(value, str) else value)
            if kind == "List":
                self._end_list(inner, len(value))


def limits(schema: dict[str, Type], values: list[Value], bus_bytes: int) -> Limits:
    """For the schema's first type, with tokens as wide as the bus."""
    counter = _Counter(schema, bus_bytes)
    message = next(name for name in schema if not name.startswith("$"))
    for value in values:
        counter.message(message, value)
    budget = counter.tokens + counter.starts_after_starts
    return Limits(counter.beats, counter.fields, counter.tokens, budget, budget + 2 * counter.frames)
