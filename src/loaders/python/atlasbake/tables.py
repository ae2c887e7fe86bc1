"""The records of a binary manifest, as docs/formats.md lists them, with what each field must keep to."""

import struct
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, NamedTuple

NONE = 0xFFFFFFFF


class Field(NamedTuple):
    code: str = "I"
    kind: str = ""  # "text", "run", or "" for plain numbers
    target: str = ""  # the table that it points into; "tiles" for a tile's number
    least: int = 0
    most: int = NONE  # for a run, of its length
    optional: bool = False  # it may also be NONE
    default: float = 0


NUMBER, WIDE, COLOR, TEXT = Field(), Field("Q"), Field("4B"), Field("2I", "text", "STRS")
TILE, TEXTURE, PACK = Field(target="tiles"), Field(target="TEXT"), Field(target="PACK", optional=True, default=NONE)
CUTOFF, WEIGHT = Field("d", default=0.5), Field(least=1, most=65535)


def _run(target: str, least: int = 0, most: int = NONE) -> Field:
    return Field("2I", "run", target, least, most)


def _numbers(names: str) -> dict[str, Field]:
    return dict.fromkeys(names.split(), NUMBER)


_MESSAGE = dict(code=TEXT, text=TEXT, file=TEXT, line=NUMBER, texture=TEXTURE)

RECORDS: dict[str, dict[str, Field]] = {
    "LAYO": _numbers("kind tile_width tile_height gutter edge columns rows pages tiles levels origin")
    | _numbers("requested_tile_width requested_tile_height filter")
    | dict(alpha_cutoff=CUTOFF, hash=WIDE, content_id=WIDE, animation_map=TEXT, method_id=WIDE)
    | _numbers("page_width page_height alignment reserved"),
    "IMAG": _numbers("map container encoding zstd") | dict(files=_run("FILE", least=1)),
    "FILE": dict(name=TEXT),
    "PACK": dict(name=TEXT, kind=TEXT) | _numbers("resolution textures tiles"),
    "TEXT": dict(name=TEXT, path=TEXT, tile=TILE, alpha=Field(most=2), uses=NUMBER, pack=PACK, steps=_run("STEP"))
    | dict(details=_run("DETL"), mean_color=COLOR, map_texel=COLOR, interpolate=NUMBER, binary_cutouts=NUMBER)
    | dict(alpha_cutoff=CUTOFF, pixel_hash=WIDE, rules=Field("4I"), variants=_run("VARI", most=1024)),
    "TNAM": dict(index=TEXTURE),
    "STEP": dict(tile=TILE, ticks=Field(least=1)),
    "DETL": dict(kind=TEXT, text=TEXT, pack=PACK),
    "TILE": dict(texture=TEXTURE, step=NUMBER),
    "BLOK": dict(id=NUMBER, name=TEXT, key=TEXT, model=TEXT, faces=Field("6I", target="TEXT"), all=TEXTURE)
    | dict(properties=_run("PROP"), slots=_run("SLOT"), values=_run("PROP", most=1024))
    | dict(variants=_run("PART"), parts=_run("PART", most=512), tint=COLOR),
    "BNAM": dict(index=Field(target="BLOK")),
    "BKEY": dict(index=Field(target="BLOK")),
    "PROP": dict(key=TEXT, value=TEXT),
    "NOTI": _MESSAGE | dict(block=NUMBER),
    "PROB": _MESSAGE | dict(block=NUMBER),
    "VARI": dict(texture=TEXTURE, weight=WEIGHT),
    "SLOT": dict(name=TEXT, texture=TEXTURE),
    "PART": dict(when=_run("TEST"), choices=_run("CHOI", most=1024)),
    "TEST": _numbers("value negated passed failed"),
    "CHOI": dict(mesh=Field(target="MESH"), weight=WEIGHT),
    "MESH": dict(shape=Field(target="SHAP"), covers=NUMBER, passes=NUMBER, textures=_run("MTEX")),
    "MTEX": dict(texture=TEXTURE),
    "SHAP": dict(quads=_run("QUAD", most=1 << 16)),
    "QUAD": dict(positions=Field("12f"), uvs=Field("8f"), slot=NUMBER, cull=Field(most=5, optional=True))
    | dict(facing=Field(most=5), tint=Field("i"), shade=NUMBER, occlusion=NUMBER, light=NUMBER),
    "RECT": _numbers("page x y width height"),
}


class Table:
    """Records are decoded when first asked for. One that is out of range has the defaults."""

    def __init__(self, fields: dict[str, Field], data: bytes, stride: int, strings: bytes) -> None:
        self.fields, self.stride, self.count = fields, stride, len(data) // stride
        self._strings = strings
        self._decoded: dict[int, SimpleNamespace] = {}
        self._offsets: dict[str, int] = {}
        blank = b""
        for name, field in fields.items():
            self._offsets[name] = len(blank)
            blank += (
                struct.pack("<" + field.code, field.default) if field.default else bytes(struct.calcsize(field.code))
            )
        self._size = len(blank)
        if stride != self._size:  # written by another release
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
        """One field of every record, undecoded."""
        code, offset = self.fields[name].code, self._offsets[name]
        row = f"<{offset}x{code}{self._size - offset - struct.calcsize(code)}x"
        return struct.iter_unpack(row, memoryview(self._data)[: -self._size])

    def _value(self, index: int, name: str) -> Any:
        field = self.fields[name]
        values = struct.unpack_from("<" + field.code, self._data, index * self._size + self._offsets[name])
        if field.kind == "text":
            return self._strings[values[0] : sum(values)].decode(errors="replace")
        if field.kind == "run":
            return range(values[0], sum(values))
        if field.optional and values[0] == NONE:
            return None
        return values if len(values) > 1 else values[0]
