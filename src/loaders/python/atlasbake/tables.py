"""Decodes the tables of a binary manifest, by the fields that records.py gives for each."""

import struct
from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

NONE = 0xFFFFFFFF
_Fact = TypeVar("_Fact")
_CODES = {"u8": "B", "i32": "i", "u32": "I", "u64": "Q", "f32": "f", "f64": "d", "flag": "I", "text": "II", "run": "II"}


class Field(NamedTuple):
    type: str = "u32"
    length: int = 1
    words: Sequence[str] = ()  # These are an enum's values. A number past them is decoded as None.
    target: str = ""  # This names the table that the field points into, or is "tiles" for a tile's number.
    least: int = 0
    most: int = NONE  # This limits a number, or the length of a run.
    optional: bool = False  # If true, the field may be NONE, which is decoded as None.
    blank: float = 0  # The field has this value where a file lacks it.

    @property
    def code(self) -> str:
        return _CODES[self.type] * self.length


def from_record(kind: type[_Fact], record: SimpleNamespace, /, **derived: object) -> _Fact:
    """Makes a dataclass. A member that is not derived comes from the record's field of the same name."""
    known = vars(record) | derived
    return kind(**{name: known[name] for name in kind.__annotations__})


class Table:
    """Records are decoded when first asked for. An index out of range gives a record of default values."""

    def __init__(self, fields: dict[str, Field], data: bytes, stride: int, strings: bytes) -> None:
        self.fields, self.stride, self.count = fields, stride, len(data) // stride
        self._strings = strings
        self._decoded: dict[int, SimpleNamespace] = {}
        self._offsets: dict[str, int] = {}
        blank = b""
        for name, field in fields.items():
            self._offsets[name] = len(blank)
            blank += struct.pack("<" + field.code, field.blank) if field.blank else bytes(struct.calcsize(field.code))
        self._size = len(blank)
        if stride != self._size:  # Another release's records are cut or filled to this one's size.
            kept = min(stride, self._size)
            data = b"".join(data[at : at + kept] + blank[kept:] for at in range(0, len(data), stride))
        self._data = data + blank

    def __getitem__(self, index: int) -> SimpleNamespace:
        index = index if 0 <= index < self.count else self.count
        if index not in self._decoded:
            self._decoded[index] = SimpleNamespace(**{name: self._value(index, name) for name in self.fields})
        return self._decoded[index]

    def __iter__(self) -> Iterator[SimpleNamespace]:
        return (self[index] for index in range(self.count))

    def within(self, run: range, index: int) -> SimpleNamespace:
        return self[run[index] if 0 <= index < len(run) else self.count]

    def column(self, name: str) -> Iterator[tuple[int, ...]]:
        """Yields one field of every record, as its stored numbers."""
        code, offset = self.fields[name].code, self._offsets[name]
        row = f"<{offset}x{code}{self._size - offset - struct.calcsize(code)}x"
        return struct.iter_unpack(row, memoryview(self._data)[: -self._size])

    def _value(self, index: int, name: str) -> Any:
        field = self.fields[name]
        values = struct.unpack_from("<" + field.code, self._data, index * self._size + self._offsets[name])
        if field.type == "text":
            return self._strings[values[0] : sum(values)].decode(errors="replace")
        if field.type == "run":
            return range(values[0], sum(values))
        if field.type == "flag":
            return values[0] != 0
        if field.words:
            return field.words[values[0]] if values[0] < len(field.words) else None
        if field.optional and values[0] == NONE:
            return None
        return values if len(values) > 1 else values[0]
