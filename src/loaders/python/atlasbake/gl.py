"""Loads an atlas into the current context of OpenGL 3.3 core or OpenGL ES 3.0, under any library."""

import os
from dataclasses import dataclass

from . import lookup
from .atlas import Atlas
from .facts import FILTERS, MAPS, Encoding, Map
from .files import Error, Source, label_of
from .gl_device import FORMATS, RGBA, TEXTURE_2D, TEXTURE_2D_ARRAY, UNSIGNED_BYTE, Device, ProcLoader, pointer_to
from .pixels import Decoders, Pixels
from .regions import changed_tiles, regions

__all__ = ["LoadedAtlas", "Options", "load", "min_filter_for"]

NEAREST, NEAREST_MIPMAP_NEAREST, REPEAT, CLAMP_TO_EDGE = 0x2600, 0x2700, 0x2901, 0x812F
_SAMPLING = (0x2801, 0x2800, 0x2802, 0x2803, 0x813D)  # the filters, the wraps and the last level
_TEXTURE0, _ACTIVE_TEXTURE, _OUT_OF_MEMORY = 0x84C0, 0x84E0, 0x0505


@dataclass(frozen=True)
class Options:
    """The filters and the wrap are GL's own constants."""

    min_filter: int | None = None  # None means the filter that the cutouts were baked for.
    mag_filter: int = NEAREST
    wrap: int = REPEAT
    max_tile_size: int = 0  # Levels whose tiles are larger than this are not uploaded.
    srgb: bool = False  # If true, colour is sampled as linear light instead of the stored values.
    decoders: Decoders | None = None


def min_filter_for(atlas: Atlas) -> int:
    return (NEAREST_MIPMAP_NEAREST, 0x2702, 0x2703)[FILTERS.index(atlas.filter())]


def _file_stamp(source: Source) -> tuple[int, ...] | None:
    try:
        status = os.stat(source) if isinstance(source, str | os.PathLike) else None
    except OSError:
        return None
    return status and (status.st_ino, status.st_size, status.st_mtime_ns)


class LoadedAtlas:
    """Holds an atlas and its GL textures. The textures last until reset(), or as long as the context."""

    _atlas: Atlas

    def __init__(self, source: Source, options: Options, loader: ProcLoader | None) -> None:
        self._device, self._options, self._source = Device(loader), options, source
        self._names: dict[str, int] = {}
        self._encodings: dict[str, Encoding] = {}  # A map is listed only if its texture holds `_atlas`.
        self._table = b""
        self.reload(source)

    def atlas(self) -> Atlas:
        return self._atlas

    def texture(self, map: Map = "color") -> int:
        """Returns a GL_TEXTURE_2D_ARRAY, or 0 for a map that was not baked."""
        return self._names.get(map, 0)

    def lookup_texture(self) -> int:
        """Returns the GL_TEXTURE_2D in which the functions of atlasbake.glsl look texture ids up."""
        return self._names.get("lookup", 0)

    def first_level(self) -> int:
        return self._atlas.layout().level_for_tile_size(self._options.max_tile_size)

    def bind(self, unit: int = 0, lookup_unit: int | None = None, map: Map = "color") -> None:
        """Binds the textures to texture units, which moderngl cannot do for textures that it did not make."""
        active = self._device.integer(_ACTIVE_TEXTURE)
        self._device.active_texture(_TEXTURE0 + unit)
        self._device.bind_texture(TEXTURE_2D_ARRAY, self.texture(map))
        if lookup_unit is not None:
            self._device.active_texture(_TEXTURE0 + lookup_unit)
            self._device.bind_texture(TEXTURE_2D, self.lookup_texture())
        self._device.active_texture(active)

    def is_outdated(self) -> bool:
        """True if the manifest on disk was replaced since it was last loaded or tried."""
        return _file_stamp(self._source) not in (None, self._stamp)

    def reload(self, source: Source) -> None:
        """Loads another bake into the same texture names. If it is refused, the old atlas stays as it was.

        If the layout is the same, only the tiles that changed are uploaded.
        """
        stamp = _file_stamp(source)
        if source == self._source:
            self._stamp = stamp  # a bake that fails to load is not tried on every frame
        atlas = Atlas.open(source)
        # The first load maps the files, for speed. A reload copies them, since another program may be writing them.
        maps = {
            map: Pixels.open(atlas, source, map=map, decoders=self._options.decoders, mapped=not self._names)
            for map in MAPS
            if map == "color" or atlas.has_map(map)
        }
        self._check_device(atlas, maps["color"], label_of(source))
        changed = changed_tiles(self._atlas, atlas) if self._encodings else None
        held, self._encodings = self._encodings, {}
        table = atlas.lookup_table()
        self._device.take_error()
        with self._device.uploading():
            for map, pixels in maps.items():
                self._fill_map(atlas, map, pixels, changed if held.get(map) == pixels.encoding() else None)
            if not held or table != self._table:
                self._fill_lookup(table)
        if error := self._device.take_error():
            if not hasattr(self, "_atlas"):
                self.reset()
            if error == _OUT_OF_MEMORY:
                raise Error("out_of_memory", f"{label_of(source)}: the device has no memory for it; set max_tile_size")
            cause = f"the driver refused the upload with GL error {error}; check the filters and wrap in Options"
            raise Error("gl_failure", f"{label_of(source)}: {cause}")
        for name in self._names.keys() - {"lookup", *maps}:
            self._device.delete_texture(self._names.pop(name))
        self._atlas, self._source, self._stamp = atlas, source, stamp
        self._encodings, self._table = {map: pixels.encoding() for map, pixels in maps.items()}, table

    def reset(self) -> None:
        """Deletes the textures. The context must be current."""
        self._encodings = {}
        while self._names:
            self._device.delete_texture(self._names.popitem()[1])

    def _check_device(self, atlas: Atlas, color: Pixels, label: str) -> None:
        layout = atlas.layout()
        first = layout.level_for_tile_size(self._options.max_tile_size)
        if layout.pages > (most := self._device.integer(0x88FF)):
            cause = f"has {layout.pages} layers and this device allows {most}; bake with --layout grid"
            raise Error("device_limit", f"{label}: {cause}")
        if (side := max(layout.page_width(first), layout.page_height(first))) > (most := self._device.integer(0x0D33)):
            cause = f"has pages of {side} texels and this device allows {most}; bake with --max-extent {most}"
            raise Error("device_limit", f"{label}: {cause}")
        if extension := self._device.missing_extension(color.encoding()):
            cause = f"is encoded as {color.encoding()} and this device lacks {extension}; bake with another --encoding"
            raise Error("unsupported_encoding", f"{label}: {cause}")

    def _bind_with(self, name: str, target: int, *sampling: int) -> None:
        if name not in self._names:
            self._names[name] = self._device.new_texture()
        self._device.bind_texture(target, self._names[name])
        for parameter, value in zip(_SAMPLING, sampling, strict=True):
            self._device.tex_parameter(target, parameter, int(value))

    def _fill_map(self, atlas: Atlas, map: Map, pixels: Pixels, changed: list[int] | None) -> None:
        layout, options = atlas.layout(), self._options
        first = layout.level_for_tile_size(options.max_tile_size)
        filters = options.min_filter or min_filter_for(atlas), options.mag_filter
        if map == "specular":  # its channels hold classes, which must not be mixed
            filters = NEAREST_MIPMAP_NEAREST, NEAREST
        self._bind_with(map, TEXTURE_2D_ARRAY, *filters, options.wrap, options.wrap, layout.levels - first - 1)
        format = FORMATS[pixels.encoding()][options.srgb and map == "color"]
        for level in range(first, layout.levels):
            if changed is not None:
                for rect, rows in regions(self._atlas, atlas, changed, pixels, level):
                    self._device.write_rect(level - first, rect, format, rows)
                continue
            data = pixels.level(level)
            size = layout.page_width(level), layout.page_height(level), layout.pages
            image = TEXTURE_2D_ARRAY, level - first, format, *size, 0
            if pixels.encoding() == "rgba8":
                self._device.tex_image_3d(*image, RGBA, UNSIGNED_BYTE, pointer_to(data))
            else:
                self._device.compressed_tex_image_3d(*image, len(data), pointer_to(data))

    def _fill_lookup(self, table: bytes) -> None:
        rgba32ui, rgba_integer, unsigned_int = 0x8D70, 0x8D99, 0x1405
        self._bind_with("lookup", TEXTURE_2D, NEAREST, NEAREST, CLAMP_TO_EDGE, CLAMP_TO_EDGE, 0)
        rows = len(table) // (16 * lookup.WIDTH)
        self._device.tex_image_2d(TEXTURE_2D, 0, rgba32ui, lookup.WIDTH, rows, 0, rgba_integer, unsigned_int, table)


def load(source: Source, options: Options | None = None, loader: ProcLoader | None = None) -> LoadedAtlas:
    """Uploads every map and level, or raises Error. Bindings and unpack state are left as they were."""
    return LoadedAtlas(source, options or Options(), loader)
