"""Builds the table that the shader's functions read. docs/reference/formats.md gives its layout."""

from array import array
from itertools import accumulate, chain

from .manifest import Manifest

WIDTH = 1024

Texel = tuple[int, int, int, int]


def lookup_table(manifest: Manifest) -> bytes:
    layout, tables = manifest.layout, manifest.tables
    count = tables["TEXT"].count
    first_step = 2 + count
    more = first_step + tables["STEP"].count
    rects = [layout.tile_rect(tile) for tile in range(layout.tiles if layout.kind == "packed" else 0)]
    first_list = more + 1 + len(rects)

    textures: list[Texel] = []
    steps: list[Texel] = []
    lists: list[Texel] = []
    variants: list[Texel] = []
    # Whole columns are read, since decoding every record would take longer than a small upload.
    columns = (tables["TEXT"].column(name) for name in ("tile", "steps", "interpolate", "variants"))
    for (tile,), (first, length), (fades,), (first_variant, variant_count) in zip(*columns, strict=True):
        start = 0
        for index in range(length):
            step, following = tables["STEP"][first + index], tables["STEP"][first + (index + 1) % length]
            steps.append((step.tile, following.tile, start, step.ticks if fades else 0))
            start += step.ticks
        textures.append((tile, first_step + first, length, start))
        own = [tables["VARI"][first_variant + index] for index in range(variant_count)]
        totals = list(accumulate(variant.weight for variant in own))
        lists.append((first_list + count + len(variants), totals[-1], 0, 0) if own else (0, 0, 0, 0))
        variants += [(variant.texture, total, 0, 0) for variant, total in zip(own, totals, strict=True)]

    has_variants = tables["VARI"].count != 0
    touching_levels = layout.levels if layout.kind != "layers" and layout.gutter == 0 else 0
    page = layout.page_width() | layout.page_height() << 16
    texels = [
        (layout.columns, layout.rows, layout.tile_width, layout.tile_height),
        (layout.gutter, int(layout.origin == "bottom-left"), count, more),
        *textures,
        *steps,
        *[(0, 0, 0, 0)] * (tables["STEP"].count - len(steps)),
        (page, touching_levels, more + 1 if rects else 0, first_list if has_variants else 0),
        *((rect.x, rect.y, rect.page, rect.width | rect.height << 16) for rect in rects),
        *(lists + variants if has_variants else []),
    ]
    return array("I", chain.from_iterable(texels)).tobytes() + bytes(-len(texels) % WIDTH * 16)
