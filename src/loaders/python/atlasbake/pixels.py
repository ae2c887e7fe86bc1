"""Reads a bake's KTX2, DDS or PNG files into buffers, for icons, tools and any graphics API."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from .atlas import Atlas
from .facts import Encoding, Map
from .files import Buffer, Error, File, Source, image_file
from .layout import Layout

_VULKAN = {"rgba8": (37, 43), "bc7": (145, 146), "bc3": (137, 138), "astc": (157, 158)}
_DXGI = {"rgba8": (28, 29), "bc7": (98, 99), "bc3": (77, 78), "astc": (0, 0)}


@dataclass(frozen=True)
class Decoders:
    """Only PNG and --zstd need a decoder, since the standard library cannot read them."""

    zstd: Callable[[memoryview], Buffer] | None = None
    """Decompresses one Zstandard frame."""
    png: Callable[[memoryview], Buffer] | None = None
    """Decodes a PNG file to RGBA8, top row first."""


@dataclass
class _Reader:
    file: File
    stamp: bytes
    layout: Layout
    encoding: Encoding

    def require_intact(self, holds: bool, kind: str) -> None:
        if not holds:
            cause = f"is cut off, damaged or not a {kind} file; bake or copy it again"
            raise Error("malformed", f"{self.file.label}: {cause}")

    def require_same_bake(self, header: memoryview, holds: bool) -> None:
        if not holds or self.stamp not in bytes(header):
            cause = "comes from another bake than the manifest; bake again, and copy all of its files together"
            raise Error("mismatched", f"{self.file.label}: {cause}")

    def has_shape(self, width: int, height: int, pages: int, levels: int) -> bool:
        wanted = self.layout.page_width(), self.layout.page_height(), self.layout.pages, self.layout.levels
        return (width, height, pages or 1, levels or 1) == wanted

    def size(self, level: int) -> int:
        return self.layout.page_bytes(self.encoding, level) * self.layout.pages

    def decoder(self, decoders: Decoders, name: str, kind: str) -> Callable[[memoryview, int], memoryview]:
        function = getattr(decoders, name)
        if function is None:
            raise Error(
                "needs_extras", f"{self.file.label}: needs Decoders({name}=...); pass one, or bake a plain KTX2"
            )

        def decode(data: memoryview, level: int) -> memoryview:
            try:
                result = memoryview(function(data)).cast("B")
            except Exception as error:
                raise Error("malformed", f"{self.file.label}: {error}; bake or copy it again") from error
            self.require_intact(len(result) == self.size(level), kind)
            return result

        return decode

    def ktx2(self, decoders: Decoders) -> list[memoryview]:
        data = self.file.data
        self.require_intact(len(data) >= 80 and data[:12] == b"\xabKTX 20\xbb\r\n\x1a\n", "KTX2")
        code, width, height, depth, pages, faces, count, scheme, at, size = struct.unpack_from("<I4x7I8x2I", data, 12)
        self.require_intact(faces == 1 and depth == 0 and at + size <= len(data), "KTX2")
        fits = self.has_shape(width, height, pages, count) and code in _VULKAN[self.encoding] and scheme in (0, 2)
        self.require_same_bake(data[at : at + size], fits)
        decode = self.decoder(decoders, "zstd", "KTX2") if scheme else None
        self.require_intact(80 + 24 * self.layout.levels <= len(data), "KTX2")
        levels = []
        for level in range(self.layout.levels):
            at, size, inflated = struct.unpack_from("<3Q", data, 80 + 24 * level)
            self.require_intact(at + size <= len(data) and inflated == self.size(level), "KTX2")
            self.require_intact(inflated // 32768 <= size if decode else inflated == size, "KTX2")
            levels.append(decode(data[at : at + size], level) if decode else data[at : at + size])
        return levels

    def dds(self) -> list[memoryview]:
        data, layout = self.file.data, self.layout
        self.require_intact(len(data) >= 148 and data[:4] == b"DDS ", "DDS")
        height, width, count, code, pages = struct.unpack_from("<12x2I8xI96xI8xI", data)
        self.require_same_bake(data[:148], self.has_shape(width, height, pages, count) and code in _DXGI[self.encoding])
        total = layout.bytes(self.encoding)
        self.require_intact(148 + total <= len(data), "DDS")
        # DDS keeps a page's levels together, and GL wants a level's pages together.
        levels, start = [], 148
        for level in range(layout.levels):
            size = layout.page_bytes(self.encoding, level)
            starts = range(start, start + total, total // layout.pages)
            levels.append(memoryview(b"".join(data[at : at + size] for at in starts)))
            start += size
        return levels

    def png(self, decoders: Decoders, level: int) -> memoryview:
        data, layout = self.file.data, self.layout
        decode = self.decoder(decoders, "png", "PNG")
        self.require_intact(len(data) >= 96 and data[:4] == b"\x89PNG", "PNG")
        self.require_same_bake(data[:96], self.encoding == "rgba8")
        width, height = layout.page_width(level), layout.page_height(level)
        self.require_intact(struct.unpack_from(">2I", data, 16) == (width, height * layout.pages), "PNG")
        upright = decode(data, level)
        if layout.origin == "top-left":
            return upright
        rows = (page * height + y for page in range(layout.pages) for y in reversed(range(height)))
        return memoryview(b"".join(upright[row * width * 4 : (row + 1) * width * 4] for row in rows))


class Pixels:
    """Holds every level of one map."""

    def __init__(self, layout: Layout, encoding: Encoding, levels: list[memoryview]) -> None:
        self._layout, self._encoding, self._levels = layout, encoding, levels

    @staticmethod
    def open(
        atlas: Atlas,
        source: Source,
        *,
        map: Map = "color",
        require_rgba8: bool = False,
        decoders: Decoders | None = None,
        mapped: bool = False,
    ) -> "Pixels":
        """`mapped` spares a copy, but then a file that is overwritten in place can kill the process."""
        if not atlas.has_map(map):
            raise Error("bad_argument", "the atlas has no such map; bake with --maps")
        usable = [
            (container, index, image.encoding)
            for container in ("ktx2", "dds", "png")
            for index in range(atlas.image_count())
            if (image := atlas.image(index)).map == map and image.container == container
            if image.encoding is not None and (image.encoding == "rgba8" or not require_rgba8)
        ]
        if not usable:
            cause = "the bake has no image in a usable encoding; add --image png to it"
            raise Error("unsupported_encoding", f"{atlas.image_file(0)}: {cause}")
        container, index, encoding = usable[0]
        layout, decoders = atlas.layout(), decoders or Decoders()
        stamp = f"atlasbake id {atlas.content_id():016x}-{map[0]}".encode()

        def reader(number: int = 0) -> _Reader:
            return _Reader(image_file(source, atlas.image_file(index, number), mapped), stamp, layout, encoding)

        if container == "png":
            return Pixels(layout, encoding, [reader(level).png(decoders, level) for level in range(layout.levels)])
        return Pixels(layout, encoding, reader().ktx2(decoders) if container == "ktx2" else reader().dds())

    def encoding(self) -> Encoding:
        return self._encoding

    def level(self, level: int) -> memoryview:
        """Returns a level's pages end to end, with rows in the layout's origin. Past the last level it is empty."""
        return self._levels[level] if 0 <= level < len(self._levels) else memoryview(b"")

    def copy_tile(self, tile: int, level: int = 0) -> bytes:
        """Returns a tile as RGBA8, top row first and without its gutter. Layout.tile_rect gives its size."""
        layout = self._layout
        if self._encoding != "rgba8":
            raise Error("unsupported_encoding", "the pixels are compressed; add --image png, and set require_rgba8")
        if not (0 <= tile < layout.tiles and 0 <= level < layout.levels):
            raise Error("bad_argument", f"the atlas has {layout.tiles} tiles and {layout.levels} levels")
        page, x, y, width, height = layout.tile_rect(tile, level)
        rows = range(y, y + height)[:: 1 if layout.origin == "top-left" else -1]
        starts = (((page * layout.page_height(level) + row) * layout.page_width(level) + x) * 4 for row in rows)
        return b"".join(self._levels[level][at : at + 4 * width] for at in starts)
