"""Replaces the texture manager of engines that descend from python-minecraft-clone."""

import logging
import sys
from typing import Any

from . import gl
from .atlas import Atlas, meshes_valid_by_tile
from .files import Error, Source, label_of
from .gl_device import FORMATS, TEXTURE_2D_ARRAY, Device
from .pixels import Pixels


class _Names(list[str]):
    """Lists every baked name. These engines take `index(name)` as the layer, which equal textures may share."""

    def __init__(self, atlas: Atlas) -> None:
        super().__init__(atlas.texture(id).name for id in range(atlas.texture_count()))
        self._atlas = atlas

    def index(self, name: str, *_: Any) -> int:
        return self._atlas.tile(name)


class TextureManager:
    """Loads the whole atlas and leaves it bound. The bake's tile size replaces the size that is passed."""

    def __init__(
        self, texture_width: int, texture_height: int, max_textures: int, path: Source = "assets/blocks.atlas"
    ) -> None:
        self.texture_width, self.texture_height, self.max_textures = texture_width, texture_height, max_textures
        self._device = Device(None)
        self._reported: set[str] = set()
        frames = self._checked_frames(Atlas.open(path), path)
        self._loaded = gl.load(path, gl.Options(min_filter=getattr(sys.modules.get("options"), "MIPMAP_TYPE", None)))
        self.texture_array = self._loaded.texture()
        self._device.bind_texture(TEXTURE_2D_ARRAY, self.texture_array)
        self._track_animations(frames)

    def add_texture(self, texture: str) -> None:
        """Everything is loaded already, so this only reports a name that was not baked."""
        if not self.atlas().contains(texture) and texture not in self._reported:
            self._reported.add(texture)
            message = "%r was not baked and gets layer 0; use it in a block, or bake with --include"
            logging.getLogger("atlasbake").warning(message, texture)

    def generate_mipmaps(self) -> None:
        """The mips were baked; generating them again would lose the leaves."""

    def animate(self, seconds: float) -> None:
        """Call it on every frame. It copies the frame that is due into the layer of each animated texture."""
        if not self._owns_layers:
            raise Error("bad_argument", "an animated texture shares its layer with another; bake with --dedupe names")
        for id, shown in self._playing.items():
            if (due := self.atlas().frame_at(id, seconds * 20).tile) != shown:
                self._playing[id] = due
                self._copy_tile(due, self.atlas().tile(id))

    def reload(self, path: Source) -> None:
        """Switches to another bake of the same blocks, keeping `texture_array`. On Error the old one stays."""
        atlas = Atlas.open(path)
        frames = self._checked_frames(atlas, path)
        if not meshes_valid_by_tile(self.atlas(), atlas):
            cause = "puts its textures on other layers; bake both from the same definition, with --dedupe names"
            raise Error("bad_argument", f"{label_of(path)}: {cause}")
        # A reload skips the layers that two bakes share, so an animated layer must first get its own frame back.
        for id, shown in self._playing.items():
            if shown != (layer := self.atlas().tile(id)):
                self._playing[id] = layer
                self._copy_tile(layer, layer)
        self._loaded.reload(path)
        self._track_animations(frames)

    def atlas(self) -> Atlas:
        return self._loaded.atlas()

    def lookup_texture(self) -> int:
        return self._loaded.lookup_texture()

    def _checked_frames(self, atlas: Atlas, path: Source) -> Pixels | None:
        """Raises Error if the manager cannot use this bake. Returns its pixels if it has animations to play."""
        if atlas.layout().kind != "layers":
            raise Error("bad_argument", f"{label_of(path)}: TextureManager needs layers; bake with --layout layers")
        if atlas.texture_count() > self.max_textures:
            cause = f"holds {atlas.texture_count()} textures with the placeholder, and max_textures is"
            raise Error("bad_argument", f"{label_of(path)}: {cause} {self.max_textures}; raise that, or bake fewer")
        is_animated = any(atlas.texture(id).step_count for id in range(atlas.texture_count()))
        return Pixels.open(atlas, path) if is_animated else None

    def _track_animations(self, frames: Pixels | None) -> None:
        atlas = self.atlas()
        self.texture_width, self.texture_height = atlas.layout().tile_width, atlas.layout().tile_height
        self.textures: list[str] = _Names(atlas)
        layers = [atlas.tile(id) for id in range(atlas.texture_count())]
        self._frames = frames
        self._playing = {id: layer for id, layer in enumerate(layers) if atlas.texture(id).step_count}
        self._owns_layers = all(layers.count(layer) == 1 for layer in self._playing.values())

    def _copy_tile(self, tile: int, layer: int) -> None:
        assert self._frames is not None
        layout, encoding = self.atlas().layout(), self._frames.encoding()
        with self._device.uploading():
            self._device.bind_texture(TEXTURE_2D_ARRAY, self.texture_array)
            for level in range(layout.levels):
                size = layout.page_bytes(encoding, level)
                data = self._frames.level(level)[tile * size : (tile + 1) * size]
                self._device.write_rect(level, layout.cell_rect(layer, level), FORMATS[encoding][0], data)
