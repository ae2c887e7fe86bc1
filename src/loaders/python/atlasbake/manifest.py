"""Checks a binary manifest once, by the rules of docs/reference/formats.md, so that no query has to."""

import math
import struct
from dataclasses import dataclass
from types import SimpleNamespace

from .files import Error, File
from .layout import Layout, TexelRect
from .records import RECORDS
from .tables import NONE, Field, Table

VERSION = 2
MAX_PAGE_SIDE = 32768


@dataclass
class Manifest:
    tables: dict[str, Table]
    layout: Layout
    cycle_ticks: int


class _Damaged(Exception):
    pass


def _require(holds: bool, part: str) -> None:
    if not holds:
        raise _Damaged(part)


def _find_tables(data: memoryview, count: int) -> tuple[dict[str, Table], bytes]:
    _require(24 + 16 * count <= len(data), "directory")
    found: dict[str, tuple[bytes, int]] = {}
    for tag, offset, records, stride in struct.iter_unpack("<4s3I", data[24 : 24 + 16 * count]):
        name = tag.decode("latin-1")
        if name not in found and (name in RECORDS or name == "STRS"):
            _require(stride != 0 and offset + records * stride <= len(data), "directory")
            found[name] = bytes(data[offset : offset + records * stride]), stride
    strings, stride = found.get("STRS", (b"", 1))
    _require(stride == 1, "directory")
    return {tag: Table(fields, *found.get(tag, (b"", 1)), strings) for tag, fields in RECORDS.items()}, strings


def _is_valid_layout(r: SimpleNamespace) -> bool:
    packed, cells = r.kind == "packed", r.columns * r.rows
    width = r.page_width if packed else (r.tile_width + 2 * r.gutter) * r.columns
    height = r.page_height if packed else (r.tile_height + 2 * r.gutter) * r.rows
    sides = (r.tile_width, r.tile_height, r.columns, r.rows)
    if None in (r.kind, r.edge, r.origin) or 0 in sides or max(*sides, width, height) > MAX_PAGE_SIDE:
        return False
    if not 1 <= r.tiles <= 1 << 22 or (r.pages > r.tiles if packed else r.pages != -(-r.tiles // cells)):
        return False
    if not 1 <= r.levels <= 16 or max(width, height) >> (r.levels - 1) == 0:
        return False
    coarsest = 1 << (r.levels - 1)
    if r.kind == "layers":
        return bool(cells == 1 and r.gutter == 0)
    if not packed:
        return bool((r.tile_width | r.tile_height | r.gutter) % coarsest == 0)
    aligned = r.alignment in (coarsest, 4 * coarsest) and (width | height) % r.alignment == 0
    return bool(aligned and cells == 1 and r.gutter % coarsest == 0 and r.gutter <= MAX_PAGE_SIDE)


def _packed_rects(r: SimpleNamespace, tables: dict[str, Table]) -> tuple[TexelRect, ...]:
    def fits(at: int, size: int, page: int) -> bool:
        return bool(at >= r.gutter and (at - r.gutter) % r.alignment == 0 and 0 < size <= page - at - r.gutter)

    table = tables["RECT"]
    _require(table.stride >= 20 and table.count >= r.tiles, "RECT")
    rects = tuple(TexelRect(**vars(table[tile])) for tile in range(r.tiles))
    for page, x, y, width, height in rects:
        _require(page < r.pages and fits(x, width, r.page_width) and fits(y, height, r.page_height), "RECT")
    # Two tiles may not share a 4x4 block of a compressed image.
    _require(r.alignment >> r.levels != 0 or all(image.encoding == "rgba8" for image in tables["IMAG"]), "RECT")
    return rects


def _is_valid(table: Table, name: str, field: Field, counts: dict[str, int], strings: bytes) -> bool:
    if field.type == "text":
        ends = (at + size for at, size in table.column(name) if size != 0)
        return all(end < len(strings) and strings[end] == 0 for end in ends)
    if field.type == "run":
        return all(at + n <= counts[field.target] and field.least <= n <= field.most for at, n in table.column(name))
    most = counts[field.target] - 1 if field.target else field.most
    if field.least == 0 and most == NONE:
        return True
    numbers = (number for row in table.column(name) for number in row)
    return all(field.least <= number <= most or (field.optional and number == NONE) for number in numbers)


def _common_cycle(tables: dict[str, Table]) -> int:
    ticks = [count for (count,) in tables["STEP"].column("ticks")]
    cycle, end = 1, 0
    for first, count in tables["TEXT"].column("steps"):
        _require(first == end, "counts")
        end += count
        loop = sum(ticks[first:end])
        _require(loop <= NONE, "animations")
        cycle = min(math.lcm(cycle, loop or 1), 1 << 20)
    return cycle


def _read(data: memoryview, table_count: int) -> Manifest:
    tables, strings = _find_tables(data, table_count)
    record = tables["LAYO"][0]
    _require(_is_valid_layout(record), "layout")
    layout = Layout.of(record, _packed_rects(record, tables) if record.kind == "packed" else ())
    counts = {tag: table.count for tag, table in tables.items()} | {"tiles": layout.tiles}
    for tag, table in tables.items():
        _require(all(_is_valid(table, name, field, counts, strings) for name, field in table.fields.items()), tag)
    _require(counts["IMAG"] != 0 and counts["TILE"] in (0, layout.tiles), "counts")
    _require(0 != counts["TEXT"] == counts["TNAM"] and counts["BLOK"] == counts["BNAM"] == counts["BKEY"], "counts")
    _require(sum(count for _, count in tables["TEXT"].column("variants")) <= counts["VARI"], "counts")
    return Manifest(tables, layout, _common_cycle(tables))


def read_manifest(file: File) -> Manifest:
    label, data = file
    magic, version, size, table_count = struct.unpack_from("<8s3I", bytes(data[:24]).ljust(24, b"\0"))
    if magic != b"ATLSBAKE":
        if bytes(data).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            raise Error("needs_extras", f"{label}: is the JSON manifest; open the .atlas file beside it")
        raise Error("malformed", f"{label}: this is not an atlasbake manifest; give the .atlas file of a bake")
    if len(data) >= 24 and version > VERSION:
        raise Error(
            "newer_version",
            f"{label}: the manifest has format version {version} and this package reads up to {VERSION}; update it",
        )
    if size != len(data):
        raise Error("malformed", f"{label}: the manifest is cut off or has the wrong length; bake or copy it again")
    try:
        _require(version != 0, "directory")
        return _read(data, table_count)
    except _Damaged as part:
        raise Error("malformed", f"{label}: the manifest is damaged ({part}); bake it again") from None
