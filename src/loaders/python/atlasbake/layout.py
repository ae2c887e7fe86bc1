"""Says where each tile is. A tile lies in a cell, cells fill pages, and the pages are the layers of an array."""

from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Literal, NamedTuple

from .facts import Encoding
from .tables import from_record


class UvRect(NamedTuple):
    """Bounds a tile without its gutter, in the texture as uploaded. u0 < u1 and v0 < v1 in either origin."""

    page: int
    u0: float
    v0: float
    u1: float
    v1: float


class TexelRect(NamedTuple):
    """Counts texels in the stored rows of one level."""

    page: int
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Layout:
    kind: Literal["layers", "grid", "packed"]
    tile_width: int  # In a packed bake, this is the commonest size.
    tile_height: int
    gutter: int
    edge: Literal["clamp", "wrap"]
    columns: int
    rows: int
    pages: int
    tiles: int
    levels: int
    origin: Literal["bottom-left", "top-left"]
    alpha_cutoff: float
    requested_tile_width: int
    requested_tile_height: int
    hash: int
    _page: tuple[int, int] = field(repr=False)
    _alignment: int = field(repr=False)
    _rects: tuple[TexelRect, ...] = field(repr=False)  # These are a packed bake's tiles, with y down.

    @staticmethod
    def of(r: SimpleNamespace, rects: tuple[TexelRect, ...]) -> "Layout":
        grid = r.columns * (r.tile_width + 2 * r.gutter), r.rows * (r.tile_height + 2 * r.gutter)
        return from_record(
            Layout,
            r,
            requested_tile_width=r.requested_tile_width or r.tile_width,
            requested_tile_height=r.requested_tile_height or r.tile_height,
            _page=(r.page_width, r.page_height) if rects else grid,
            _alignment=r.alignment,
            _rects=rects,
        )

    def page_width(self, level: int = 0) -> int:
        return max(1, self._page[0] >> level)

    def page_height(self, level: int = 0) -> int:
        return max(1, self._page[1] >> level)

    def page_bytes(self, encoding: Encoding, level: int) -> int:
        width, height = self.page_width(level), self.page_height(level)
        return width * height * 4 if encoding == "rgba8" else -(-width // 4) * -(-height // 4) * 16

    def bytes(self, encoding: Encoding) -> int:
        """Returns the size of all pages and levels together."""
        return self.pages * sum(self.page_bytes(encoding, level) for level in range(self.levels))

    def uv(self, tile: int) -> UvRect:
        page, x, y, width, height = self.tile_rect(tile)
        across, down = self._page
        return UvRect(page, x / across, y / down, (x + width) / across, (y + height) / down)

    def tile_rect(self, tile: int, level: int = 0) -> TexelRect:
        """Returns where a tile lies in a level, without its gutter."""
        if self._rects:
            return self._packed_rect(tile, level, 0, 1)
        page, x, y, width, height = self.cell_rect(tile, level)
        margin = self.gutter >> level
        return TexelRect(page, x + margin, y + margin, width - 2 * margin, height - 2 * margin)

    def cell_rect(self, tile: int, level: int = 0) -> TexelRect:
        """Returns the tile's rectangle with its gutter."""
        if self._rects:
            return self._packed_rect(tile, level, self.gutter, self._alignment)
        page, cell = divmod(tile, self.columns * self.rows)
        row, column = divmod(cell, self.columns)
        row = row if self.origin == "top-left" else self.rows - 1 - row
        width, height = self.page_width(level) // self.columns, self.page_height(level) // self.rows
        return TexelRect(page, column * width, row * height, width, height)

    def level_for_tile_size(self, max_side: int) -> int:
        """Returns the first level whose tiles fit `max_side`, or else the last level. 0 means no limit."""
        level = 0
        while max_side and level + 1 < self.levels and max(self.tile_width, self.tile_height) >> level > max_side:
            level += 1
        return level

    def _packed_rect(self, tile: int, level: int, margin: int, alignment: int) -> TexelRect:
        page, x, y, *size = self._rects[tile if 0 <= tile < self.tiles else 0]
        level = min(level, self.levels - 1)
        # A size that is no whole number of texels at this level is rounded up, into its padding.
        width, height = (((-(-(side + 2 * margin) // alignment) * alignment - 1) >> level) + 1 for side in size)
        x, y = (x - margin) >> level, (y - margin) >> level
        y = y if self.origin == "top-left" else self.page_height(level) - y - height
        return TexelRect(page, x, y, width, height)
