"""Finds the rectangles in which an image differs from another bake's."""

from collections.abc import Iterator

from .atlas import Atlas
from .layout import TexelRect
from .pixels import Pixels


def _tile_signature(atlas: Atlas, tile: int) -> object:
    if tile >= atlas.layout().tiles:
        return None
    source = atlas.tile_source(tile)
    return atlas.texture(source.texture).pixel_hash, source.step, atlas.layout().cell_rect(tile)


def _tile_settings(atlas: Atlas) -> object:
    layout = atlas.layout()
    shape = layout.page_width(), layout.page_height(), layout.pages, layout.levels
    return atlas.method_id(), layout.kind, layout.origin, layout.edge, layout.gutter, shape


def changed_tiles(before: Atlas, after: Atlas) -> list[int] | None:
    """Returns the tiles in which two bakes differ, or None if the whole image is to be copied.

    Equal bakes give None too, since an engine may reload to undo its own changes.
    """
    if (
        not after.method_id()
        or _tile_settings(before) != _tile_settings(after)
        or before.content_id() == after.content_id()
    ):
        return None
    tiles = range(max(before.layout().tiles, after.layout().tiles))
    changed = [tile for tile in tiles if _tile_signature(before, tile) != _tile_signature(after, tile)]
    return None if 2 * len(changed) > len(tiles) else changed


def _widen_to_blocks(start: int, length: int, extent: int, block: int) -> tuple[int, int]:
    first = start - start % block
    return first, min(extent, -(-(start + length) // block) * block) - first


def regions(
    before: Atlas, after: Atlas, tiles: list[int], pixels: Pixels, level: int
) -> Iterator[tuple[TexelRect, bytes]]:
    """Yields the cells of these tiles in both bakes, widened to whole blocks, with the rows that `after` has there."""
    layout = after.layout()
    block, unit = (1, 4) if pixels.encoding() == "rgba8" else (4, 16)
    row_bytes = -(-layout.page_width(level) // block) * unit
    # A cell that a tile has left is copied too, so that the device holds just what the file does.
    cells = {of.cell_rect(tile, level) for of in (before.layout(), layout) for tile in tiles if tile < of.tiles}
    for cell in sorted(cells):
        x, width = _widen_to_blocks(cell.x, cell.width, layout.page_width(level), block)
        y, height = _widen_to_blocks(cell.y, cell.height, layout.page_height(level), block)
        corner = cell.page * layout.page_bytes(pixels.encoding(), level) + y // block * row_bytes + x // block * unit
        starts = (corner + row * row_bytes for row in range(-(-height // block)))
        rows = (pixels.level(level)[at : at + -(-width // block) * unit] for at in starts)
        yield TexelRect(cell.page, x, y, width, height), b"".join(rows)
