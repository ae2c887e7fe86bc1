"""answers.cpp, for the Python package."""

import contextlib
import dataclasses
import sys
import typing
import zlib

import atlasbake

POSITIONS = [(0, 0, 0), (1, 2, 3), (-7, 64, 900000), (2147483647, -1, 5)]


def words(value):
    if dataclasses.is_dataclass(value):
        value = dataclasses.astuple(value)
    if isinstance(value, tuple):
        return "".join(map(words, value))
    return f"{'-' if value is None else int(value) if isinstance(value, bool) else value}\t"


def line(*values):
    print(words(values))


def some(record, names):
    return tuple(getattr(record, name) for name in names.split())


def code_of(error):
    return typing.get_args(atlasbake.files.Code).index(error.code) + 1


def textures(atlas):
    for id in range(atlas.texture_count() + 1):
        t = atlas.texture(id)
        facts = some(t, "id name tile alpha alpha_cutoff mean_color uses pack path step_count interpolate pixel_hash")
        line("texture", facts, atlas.id(t.name), atlas.uv(t.name))
        for index in range(t.step_count + 1):
            line("step", atlas.step(id, index), atlas.frame_uv(id, index))
        for ticks in (-1.5, 0, 2.25, 1000003.5):
            line("frame", atlas.frame_at(id, ticks))
        for index in range(t.detail_count):
            line("detail", atlas.detail(id, index))
        for index in range(t.variant_count):
            line("variant", atlas.variant_at(id, index))
        for position in POSITIONS:
            line("picked", atlas.variant(id, position))


def state(atlas, found):
    line("state", some(found, "quad_count covers passes kind block fluid fluid_height sides waterlogged joins"))
    for position, visible in [(None, 63), (POSITIONS[1], 63), (POSITIONS[2], 0b100110)]:
        for quad in atlas.quads(found, position, visible):
            line("quad", quad)


def worlds(atlas):
    keys = [atlas.block_at(index).key for index in range(atlas.block_count())]
    ends = ("", "[waterlogged=true]", "[level=3]", "[level=6]")
    states = [atlasbake.State()] * 4 + [atlas.state(key + end) for key in keys for end in ends]
    lot = 1
    for _ in range(300):
        around = [states[0 if (lot := lot * 75 % 65537) % 3 == 0 else lot % len(states)] for _ in range(27)]
        line("world", around[13].hidden_by(around[14], "east"), around[13].hidden_by(around[22], "top"))
        for quad in atlas.fluid_quads(around):
            line("quad", quad)
    for kind in ("grass", "foliage", "water"):
        for climate in (-1, 0.2, 0.6, 0.8, 2):
            line("climate", atlas.climate_color(kind, climate, 1 - climate / 2) or (0, 0, 0, 0))


def items(atlas):
    for index in range(atlas.item_count() + 1):
        item = atlas.item(atlas.item_at(index).key.removeprefix("minecraft:"))
        line("item", item.key, item.front_lit)
        for display in item.displays.values():
            line("display", display)
        state(atlas, item.state)


def blocks(atlas):
    for b in map(atlas.block_at, range(atlas.block_count())):
        line(
            "block",
            some(b, "id name key model faces all tint"),
            atlas.block(b.id).index,
            (atlas.block(b.name) or b).index,
        )
        for at in range(b.property_count):
            line("property", atlas.property(b, at))
        for at in range(b.slot_count):
            line("slot", atlas.slot_at(b, at).name, atlas.slot(b, atlas.slot_at(b, at).name))
        state(atlas, atlas.first_state(b))
        for end in ("", "[]", "[waterlogged=false]", "["):
            state(atlas, atlas.state(b.name + end))
        properties = ""
        for at in range(b.value_count):
            properties = f"{atlas.value(b, at).key}={atlas.value(b, at).value}, {properties}"
            state(atlas, atlas.state(b, properties))
            if at == 0:
                state(atlas, atlas.state(f"{b.key}[{atlas.value(b, at).key}=absent]"))


def pixels(atlas, path, only_verdicts):
    layout = atlas.layout()
    for kind in ("color", "normal", "specular"):
        try:
            opened = atlasbake.Pixels.open(atlas, path, map=kind)
        except atlasbake.Error as error:
            line("refused", code_of(error))
            continue
        line("pixels", opened.encoding())
        for level in range(0 if only_verdicts else layout.levels):
            line("level", zlib.adler32(opened.level(level)))
            for tile in range(layout.tiles):
                texels = b""
                with contextlib.suppress(atlasbake.Error):
                    texels = opened.copy_tile(tile, level)
                line("tile", layout.tile_rect(tile, level), layout.cell_rect(tile, level), zlib.adler32(texels))


def summary(atlas):
    layout = atlas.layout()
    facts = some(layout, "kind tile_width tile_height gutter edge columns rows pages tiles levels origin hash")
    line("layout", facts, layout.page_width(), layout.page_height(), layout.level_for_tile_size(4))
    facts = atlas.bytes(), atlas.content_id(), atlas.filter(), atlas.cycle_ticks(), atlas.animation_map_file()
    line("atlas", facts, zlib.adler32(atlas.lookup_table()), atlas.contains("absent"), bool(atlas.block("absent")))
    for index in range(atlas.pack_count()):
        line("pack", atlas.pack(index))
    for index in range(atlas.image_count()):
        line("image", some(atlas.image(index), "map container encoding zstd"), atlas.image_file(index))
    for index in range(atlas.problem_count()):
        line("problem", atlas.problem(index))


def main(only_verdicts):
    before = None
    for path in sys.argv[1 + only_verdicts :]:
        try:
            atlas = atlasbake.open(path)
        except atlasbake.Error as error:
            line("refused", code_of(error), path)
            continue
        line("opened", path)
        pixels(atlas, path, only_verdicts)
        if only_verdicts:
            continue
        summary(atlas)
        textures(atlas)
        blocks(atlas)
        worlds(atlas)
        items(atlas)
        if before:
            line("meshes", atlasbake.meshes_valid_by_tile(before, atlas), atlasbake.meshes_valid_by_id(before, atlas))
        before = atlas


main(sys.argv[1] == "--verdicts")
