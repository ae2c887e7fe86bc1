"""Defines the queries' results, which mirror atlasbake/atlas.hpp. An enum's value is a string here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Alpha = Literal["opaque", "cutout", "translucent"]
Face = Literal["east", "west", "top", "bottom", "south", "north"]
Map = Literal["color", "normal", "specular"]
Container = Literal["ktx2", "png", "dds"]
Encoding = Literal["rgba8", "bc7", "bc3", "astc"]
MipFilter = Literal["nearest-mipmap-nearest", "nearest-mipmap-linear", "linear-mipmap-linear"]
StateKind = Literal["model", "fluid", "empty", "code", "unknown"]
Fluid = Literal["none", "water", "lava", "other"]
TintKind = Literal["grass", "foliage", "dry_foliage", "water", "constant", "none"]

ALL_SIDES = 63

# Each tuple is in the order of its enum's numbers in a manifest.
ALPHAS: tuple[Alpha, ...] = ("opaque", "cutout", "translucent")
FACES: tuple[Face, ...] = ("east", "west", "top", "bottom", "south", "north")
MAPS: tuple[Map, ...] = ("color", "normal", "specular")
FILTERS: tuple[MipFilter, ...] = ("nearest-mipmap-nearest", "nearest-mipmap-linear", "linear-mipmap-linear")

Color = tuple[int, int, int, int]
Position = tuple[int, int, int]
Corners = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Texture:
    id: int
    name: str
    tile: int
    alpha: Alpha
    alpha_cutoff: float
    mean_color: Color
    uses: int
    pack: int | None
    path: str
    step_count: int
    interpolate: bool
    pixel_hash: int
    detail_count: int
    variant_count: int


@dataclass(frozen=True)
class Variant:
    texture: int
    weight: int


@dataclass(frozen=True)
class Step:
    tile: int
    ticks: int


@dataclass(frozen=True)
class Frame:
    """At one moment a texture shows `tile`, faded toward `next_tile` by `blend`."""

    step: int
    next_step: int
    tile: int
    next_tile: int
    blend: float


@dataclass(frozen=True)
class Detail:
    kind: str
    pack: int | None
    text: str


@dataclass(frozen=True)
class TileSource:
    texture: int
    step: int


@dataclass(frozen=True)
class Block:
    index: int
    id: int
    name: str
    key: str
    model: str
    faces: tuple[int, ...]
    all: int
    property_count: int
    slot_count: int
    value_count: int
    tint: Color

    def face(self, which: Face) -> int:
        return self.faces[FACES.index(which)]


@dataclass(frozen=True)
class State:
    """Describes what a block draws with some property values. Only its own Atlas can use it. `State()` is air."""

    quad_count: int = 0
    covers: int = 0
    passes: int = 0
    _parts: tuple[int, ...] = field(default=(), repr=False)
    kind: StateKind = "empty"
    block: int | None = None
    fluid: Fluid = "none"
    fluid_height: float = 0.0
    sides: int = 0
    waterlogged: bool = False
    joins: bool = False
    _mesh: int | None = field(default=None, repr=False)
    _tint: Color = field(default=(0, 0, 0, 0), repr=False)

    def holds_fluid_of(self, other: "State") -> bool:
        return self.fluid == other.fluid and (self.fluid != "other" or self.block == other.block)

    def hidden_by(self, neighbour: "State", side: Face) -> bool:
        """True if the block that lies beyond `side` hides that side of this one."""
        is_covered = neighbour.hides(FACES[FACES.index(side) ^ 1])
        if self.kind == "fluid":
            return self.holds_fluid_of(neighbour) or (is_covered and side != "top")
        return is_covered or (self.joins and self.block == neighbour.block)

    def hides(self, side: Face) -> bool:
        return bool(self.covers >> FACES.index(side) & 1)

    def needs(self, render_pass: Alpha) -> bool:
        return bool(self.passes >> ALPHAS.index(render_pass) & 1)


@dataclass(frozen=True)
class Quad:
    """The corners run counter-clockwise, as seen from outside."""

    positions: Corners
    uvs: Corners
    tile_uvs: Corners
    atlas_uvs: Corners
    page: int
    texture: int
    alpha: Alpha
    cull: Face | None
    facing: Face
    tint: int
    shade: bool
    ambient_occlusion: bool
    light: int
    tint_kind: TintKind
    color: Color
    two_sided: bool


@dataclass(frozen=True)
class Display:
    """A point p goes to translation / 16 + Rx Ry Rz (scale * (p - 0.5)). The angles are in degrees."""

    rotation: tuple[float, ...] = (0.0, 0.0, 0.0)
    translation: tuple[float, ...] = (0.0, 0.0, 0.0)
    scale: tuple[float, ...] = (1.0, 1.0, 1.0)


@dataclass(frozen=True)
class Item:
    key: str
    state: State
    displays: Mapping[str, Display]
    front_lit: bool

    def display(self, context: str) -> Display:
        return self.displays[context]


@dataclass(frozen=True)
class Slot:
    name: str
    texture: int


@dataclass(frozen=True)
class Property:
    key: str
    value: str


@dataclass(frozen=True)
class Pack:
    name: str
    kind: str
    resolution: int
    textures: int
    tiles: int


@dataclass(frozen=True)
class Image:
    """A member is None if a later release wrote a value that this one does not know."""

    map: Map | None
    container: Container | None
    encoding: Encoding | None
    zstd: bool
    file_count: int


@dataclass(frozen=True)
class Message:
    code: str
    text: str
    file: str
    line: int
    texture: int
