"""Opens what atlasbake baked: `open(path).tile("stone")` with no GL, and `gl.load(path)` with it."""

from . import gl, glsl
from .atlas import Atlas, meshes_valid_by_id, meshes_valid_by_tile
from .facts import (
    ALL_SIDES,
    Block,
    Detail,
    Display,
    Frame,
    Image,
    Item,
    Message,
    Pack,
    Property,
    Quad,
    Slot,
    State,
    Step,
    Texture,
    TileSource,
    Variant,
)
from .files import Error, Source
from .layout import Layout, TexelRect, UvRect
from .pixels import Decoders, Pixels
from .texture_manager import TextureManager

TICKS_PER_SECOND = 20

open = Atlas.open

# `open` is left out, since `import *` would hide Python's own with it.
__all__ = [
    "ALL_SIDES",
    "TICKS_PER_SECOND",
    "Atlas",
    "Block",
    "Decoders",
    "Detail",
    "Display",
    "Error",
    "Frame",
    "Image",
    "Item",
    "Layout",
    "Message",
    "Pack",
    "Pixels",
    "Property",
    "Quad",
    "Slot",
    "Source",
    "State",
    "Step",
    "TexelRect",
    "Texture",
    "TextureManager",
    "TileSource",
    "UvRect",
    "Variant",
    "gl",
    "glsl",
    "meshes_valid_by_id",
    "meshes_valid_by_tile",
]
