"""What depends on a block's properties and position: its state, its quads, and the variant of a texture."""

from types import SimpleNamespace

from .facts import Position, Quad, State
from .manifest import Manifest
from .tables import NONE, Table, fill


def pick(table: Table, run: range, position: Position) -> SimpleNamespace:
    """A variant or a choice, by weight, as the shader picks it."""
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


def find_state(manifest: Manifest, block: SimpleNamespace, given: dict[str, str]) -> State:
    tables = manifest.tables

    def holds(part: int) -> bool:
        when, at = tables["PART"][part].when, 0
        while at < len(when):
            test = tables["TEST"][when[at]]
            asked = tables["PROP"].within(block.values, test.value)
            passes = asked.key in given and (given[asked.key] == asked.value) != test.negated
            at = max(test.pass_ if passes else test.fail, at + 1)
        return at == len(when)

    variant = next(filter(holds, block.variants), None)
    parts = tuple(filter(holds, block.parts)) if variant is None else (variant,)
    quad_count = covers = passes = 0
    for part in parts:
        meshes = [tables["MESH"][tables["CHOI"][choice].mesh] for choice in tables["PART"][part].choices]
        always = NONE
        for mesh in meshes:
            always &= mesh.covers
            passes |= mesh.passes
        covers |= always
        quad_count += max((len(tables["SHAP"][mesh.shape].quads) for mesh in meshes), default=0)
    return State(quad_count, covers, passes, parts)


def quads_of_mesh(manifest: Manifest, index: int) -> list[Quad]:
    tables, layout = manifest.tables, manifest.layout
    mesh = tables["MESH"][index]
    quads = []
    for number in tables["SHAP"][mesh.shape].quads:
        record = tables["QUAD"][number]
        texture_id = tables["MTEX"].within(mesh.textures, record.slot).value
        texture = tables["TEXT"][texture_id]
        page, u0, v0, u1, v1 = layout.uv(texture.tile)
        uvs = tuple(record.uvs[at : at + 2] for at in range(0, 8, 2))
        tile_uvs = tuple((u, v if layout.origin == "top-left" else 1 - v) for u, v in uvs)
        quad = fill(
            Quad,
            record,
            positions=tuple(record.positions[at : at + 3] for at in range(0, 12, 3)),
            uvs=uvs,
            tile_uvs=tile_uvs,
            atlas_uvs=tuple((u0 + u * (u1 - u0), v0 + v * (v1 - v0)) for u, v in tile_uvs),
            page=page,
            texture=texture_id,
            alpha=texture.alpha,
        )
        quads.append(quad)
    return quads
