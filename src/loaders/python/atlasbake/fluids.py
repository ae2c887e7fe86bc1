"""Shapes a fluid by its neighbours, as fluids.cpp does in the runtime."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from .facts import ALL_SIDES, FACES, Quad, State
from .manifest import Manifest
from .states import texture_members

MIDDLE, _UP = 13, 9
_STEPS = (1, -1, _UP, -_UP, 3, -3)
# These are the corners of each face, from its top left. Bit 0 is x, bit 1 is z and bit 2 is y.
_CORNERS = ((7, 3, 1, 5), (4, 0, 2, 6), (4, 6, 7, 5), (2, 0, 1, 3), (6, 2, 3, 7), (5, 1, 0, 4))
_INSET = 0.001


def _is_solid(state: State) -> bool:
    return state.kind != "fluid" and state.sides & ALL_SIDES != 0


def _height_in(around: Sequence[State], at: int) -> float:
    if not around[MIDDLE].holds_fluid_of(around[at]):
        return -1 if _is_solid(around[at]) else 0
    return 1 if around[MIDDLE].holds_fluid_of(around[at + _UP]) else around[at].fluid_height


def _corner_height(around: Sequence[State], x: int, z: int) -> float:
    heights = [_height_in(around, MIDDLE + step) for step in (0, x, z)]
    if max(heights[1:]) > 0:  # the block across the corner counts only if fluid lies between
        heights.append(_height_in(around, MIDDLE + x + z))
    weighted = [height for height in heights if height >= 0 for _ in range(10 if height >= 0.8 else 1)]
    return 1 if max(heights) >= 1 else sum(weighted) / max(len(weighted), 1)


def _slope_toward(around: Sequence[State], at: int) -> float:
    own, beside, below = around[MIDDLE], around[at], around[at - _UP]
    if own.holds_fluid_of(beside):
        return own.fluid_height - beside.fluid_height
    falls = beside.fluid == "none" and not _is_solid(beside) and own.holds_fluid_of(below)
    return own.fluid_height - below.fluid_height + 8 / 9 if falls else 0


def fluid_quads(
    manifest: Manifest, around: Sequence[State], fluid: State, stored: Quad, slots: Mapping[str, int]
) -> list[Quad]:
    """`stored` is one of the fluid's own quads, which has its tint and light."""
    east, south = (_slope_toward(around, MIDDLE + step) - _slope_toward(around, MIDDLE - step) for step in (1, 3))
    speed = math.hypot(east, south)
    quads = []
    for side, face in enumerate(FACES):
        neighbour = around[MIDDLE + _STEPS[side]]
        if (around[MIDDLE].waterlogged and around[MIDDLE].hides(face)) or fluid.hidden_by(neighbour, face):
            continue
        is_flat = face in ("top", "bottom")
        is_still = face == "bottom" or (is_flat and speed < 0.001)
        positions, uvs = [], []
        for corner, bits in enumerate(_CORNERS[side]):
            x, z = 2 * (bits & 1) - 1, (bits & 2) - 1
            height = _corner_height(around, x, 3 * z) if bits >= 4 else 0
            position = [bits & 1, height, bits >> 1 & 1]
            if face != "top":
                position[side // 2] = _INSET if side % 2 else 1 - _INSET
            positions.append(tuple(position))
            if not is_flat:
                uvs.append((corner // 2 / 2, (1 - height) / 2))
            elif is_still:
                uvs.append((corner // 2, (corner + 1) >> 1 & 1))
            else:
                uvs.append((0.5 + (x * south - z * east) / 4 / speed, 0.5 + (x * east + z * south) / 4 / speed))
        is_glassy = not is_flat and _is_solid(neighbour) and neighbour.sides == ALL_SIDES and neighbour.covers == 0
        overlay = slots.get("overlay", 0) if is_glassy else 0
        members = texture_members(manifest, overlay or slots.get("still" if is_still else "flow", 0), tuple(uvs))
        members |= dict(cull=None, facing=face, ambient_occlusion=False, two_sided=overlay == 0)
        quads.append(replace(stored, positions=tuple(positions), **members))
    return quads
