"""Finds what depends on a block's properties and position: its state, its quads, and the variant of a texture."""

import re
from array import array
from collections.abc import Iterable
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from .facts import FACES, Color, Corners, Face, Position, Quad, State, StateKind, TintKind
from .manifest import Manifest
from .tables import NONE, Table, from_record

_BOOLEANS = ("true", "false")
_UNTINTED = ("none", (255, 255, 255, 255))


def pick(table: Table, run: range, position: Position) -> SimpleNamespace:
    """Picks one of the weighted records for a block's position, just as the shader does."""
    if len(run) == 1:
        return table[run[0]]
    x, y, z = position
    lot = (x * 0x9E3779B1 + y * 0x85EBCA77 + z * 0xC2B2AE3D) & NONE
    lot = (lot ^ lot >> 16) * 0x7FEB352D & NONE
    lot = (lot ^ lot >> 15) * 0x846CA68B & NONE
    lot = (lot ^ lot >> 16) % sum(table[index].weight for index in run)
    for index in run:
        lot -= table[index].weight
        if lot < 0:
            break
    return table[index]


def _state_of_parts(manifest: Manifest, choices: Iterable[list[int]]) -> State:
    """Returns a State with the members that follow from its parts. Each part lists the meshes it chooses from."""
    tables = manifest.tables
    quad_count = covers = passes = sides = 0
    for indexes in choices:
        meshes = [tables["MESH"][index] for index in indexes]
        always = NONE
        for mesh in meshes:
            always &= mesh.covers
            passes |= mesh.passes
            sides |= _sides_of(tables, mesh.shape)
        covers |= always
        quad_count += max((len(tables["SHAP"][mesh.shape].quads) for mesh in meshes), default=0)
    return State(quad_count, covers, passes, sides=sides)


def _sides_of(tables: dict[str, Table], shape: int) -> int:
    record = tables["SHAP"][shape]
    if not hasattr(record, "sides"):  # The table caches its decoded records, so this is worked out once.
        record.sides = sum({side_bit(tables["QUAD"][quad].cull) for quad in record.quads})
    return int(record.sides)


def side_bit(cull: Face | None) -> int:
    return 1 << (6 if cull is None else FACES.index(cull))


def item_state(manifest: Manifest, item: SimpleNamespace) -> State:
    return replace(_state_of_parts(manifest, [[item.mesh]]), covers=0, kind=item.kind, _mesh=item.mesh)


def find_state(manifest: Manifest, index: int, given: dict[str, str], takes_first: bool = False) -> State:
    tables = manifest.tables
    if not 0 <= index < tables["BLOK"].count:
        return State(kind="unknown")
    block = tables["BLOK"][index]
    values = [(tables["PROP"][at].key, tables["PROP"][at].value) for at in block.values]
    first = dict(reversed(values))
    chosen = first | given if block.defaults or takes_first else given
    if block.defaults and any(value in _BOOLEANS and chosen[key] not in _BOOLEANS for key, value in first.items()):
        return State(kind="unknown", block=index)

    def holds(part: int) -> bool:
        when, at = tables["PART"][part].when, 0
        while at < len(when):
            test = tables["TEST"][when[at]]
            asked = tables["PROP"].within(block.values, test.value)
            passes = asked.key in chosen and (chosen[asked.key] == asked.value) != test.negated
            at = max(test.pass_ if passes else test.fail, at + 1)
        return at == len(when)

    variant = next(filter(holds, block.variants), None)
    numbers = tuple(filter(holds, block.parts)) if variant is None else (variant,)
    is_unlisted = any(key in first and (key, value) not in values for key, value in given.items())
    if not numbers and (is_unlisted if block.parts else block.variants):
        return State(kind="unknown", block=index)

    parts = [tables["PART"][number] for number in numbers]
    kind: StateKind = "empty" if block.parts or block.variants else "code"
    height = 0.0
    for part in parts:
        kind = part.kind if kind == "empty" or part.kind == "model" else kind
        height = part.fluid_height if part.kind == "fluid" else height
    is_wet = given.get("waterlogged", "true" if block.waterlogged == "by_default" else "") == "true"
    waterlogged = kind != "fluid" and (is_wet or block.waterlogged == "always")
    return replace(
        _state_of_parts(manifest, ([tables["CHOI"][choice].mesh for choice in part.choices] for part in parts)),
        _parts=numbers,
        kind=kind,
        block=index,
        fluid=block.fluid if kind == "fluid" else "water" if waterlogged else "none",
        fluid_height=8 / 9 if waterlogged else height,
        waterlogged=waterlogged,
        joins=block.joins,
        _tint=block.tint,
    )


def texture_members(manifest: Manifest, texture_id: int, uvs: Corners) -> dict[str, Any]:
    """Returns the members of a Quad that follow from its texture and its UVs."""
    texture, layout = manifest.tables["TEXT"][texture_id], manifest.layout
    page, u0, v0, u1, v1 = layout.uv(texture.tile)
    tile_uvs = tuple((u, v if layout.origin == "top-left" else 1 - v) for u, v in uvs)
    atlas_uvs = tuple((u0 + u * (u1 - u0), v0 + v * (v1 - v0)) for u, v in tile_uvs)
    return dict(uvs=uvs, tile_uvs=tile_uvs, atlas_uvs=atlas_uvs, page=page, texture=texture_id, alpha=texture.alpha)


def quads_of_mesh(manifest: Manifest, index: int, block_tint: Color) -> list[Quad]:
    """A quad whose tint the mesh does not list gets `block_tint`."""
    tables = manifest.tables
    mesh = tables["MESH"][index]
    tints = {tint.index: (tint.kind, tint.color) for tint in (tables["TINT"][at] for at in mesh.tints)}
    unlisted = ("constant", block_tint) if block_tint[3] else _UNTINTED
    quads = []
    for number in tables["SHAP"][mesh.shape].quads:
        record = tables["QUAD"][number]
        uvs = tuple(record.uvs[at : at + 2] for at in range(0, 8, 2))
        kind, color = tints.get(record.tint, unlisted) if record.tint >= 0 else _UNTINTED
        positions = tuple(record.positions[at : at + 3] for at in range(0, 12, 3))
        texture = texture_members(manifest, tables["MTEX"].within(mesh.textures, record.slot).value, uvs)
        quads.append(from_record(Quad, record, positions=positions, tint_kind=kind, color=color, **texture))
    return quads


def climate_color(manifest: Manifest, kind: TintKind, temperature: float, downfall: float) -> Color | None:
    # The game has these as 32-bit floats, which can decide the texel.
    warmth, wetness = array("f", (min(value, 1) if value > 0 else 0 for value in (temperature, downfall)))
    x, y = int((1 - warmth) * 255), int((1 - warmth * wetness) * 255)
    at = 3 * y * (y + 1) + 6 * x
    for color_map in manifest.tables["CMAP"]:
        if color_map.kind == kind and re.fullmatch("[0-9a-f]{6}", digits := color_map.texels[at : at + 6]):
            red, green, blue = bytes.fromhex(digits)
            return red, green, blue, 255
    return None
