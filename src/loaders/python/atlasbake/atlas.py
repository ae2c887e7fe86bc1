"""Answers the queries about a bake from its manifest, with no GL."""

import builtins
import functools
import math
from collections.abc import Mapping, Sequence
from types import SimpleNamespace

from . import facts, fluids, states
from .files import Source, manifest_file
from .layout import Layout, UvRect
from .lookup import lookup_table
from .manifest import Manifest, read_manifest
from .tables import from_record


class Atlas:
    """An atlas never changes. An unknown name or id gives the placeholder, and another bad index an empty record."""

    def __init__(self, manifest: Manifest) -> None:
        self._manifest = manifest
        self._tables = manifest.tables
        self._mesh = functools.cache(functools.partial(states.quads_of_mesh, manifest))

    @staticmethod
    def open(source: Source) -> "Atlas":
        """Reads and checks a manifest, or raises Error. The images are not touched."""
        return Atlas(read_manifest(manifest_file(source)))

    def layout(self) -> Layout:
        return self._manifest.layout

    def bytes(self) -> int:
        """Returns the GPU memory that all maps and levels take."""
        images = [self.image(index) for index in range(self.image_count())]
        compressed = {image.map for image in images if image.encoding != "rgba8"}
        return sum(self.layout().bytes("bc7" if m in compressed else "rgba8") for m in facts.MAPS if self.has_map(m))

    def method_id(self) -> int:
        """Two bakes have the same method id if their tiles were made in the same way. An older bake has 0."""
        return int(self._tables["LAYO"][0].method_id)

    def content_id(self) -> int:
        return int(self._tables["LAYO"][0].content_id)

    def filter(self) -> facts.MipFilter:
        """Returns the mip filter under which the cutouts keep their coverage."""
        return self._tables["LAYO"][0].filter or "nearest-mipmap-linear"

    def texture_count(self) -> int:
        return self._tables["TEXT"].count

    def contains(self, name: str) -> bool:
        return name in self._ids

    def id(self, name: str) -> int:
        return self._ids.get(name, 0)

    def texture(self, which: int | str) -> facts.Texture:
        r = self._record(which)
        counts = dict(step_count=len(r.steps), detail_count=len(r.details), variant_count=len(r.variants))
        return from_record(facts.Texture, r, id=self._id_of(which), **counts)

    def tile(self, which: int | str) -> int:
        return int(self._record(which).tile)

    def uv(self, which: int | str) -> UvRect:
        return self.layout().uv(self.tile(which))

    def detail(self, id: int, index: int) -> facts.Detail:
        return facts.Detail(**vars(self._tables["DETL"].within(self._record(id).details, index)))

    def tile_source(self, tile: int) -> facts.TileSource:
        return facts.TileSource(**vars(self._tables["TILE"][tile]))

    def variant(self, id: int, position: facts.Position) -> int:
        """Returns the texture to show for `id` in the block at this position."""
        run = self._tables["TEXT"][id].variants
        return int(states.pick(self._tables["VARI"], run, position).texture) if run else id

    def variant_at(self, id: int, index: int) -> facts.Variant:
        return facts.Variant(**vars(self._tables["VARI"].within(self._record(id).variants, index)))

    def step(self, id: int, index: int) -> facts.Step:
        """Steps wrap around. Every step of a still texture is its tile, for 0 ticks."""
        run = self._record(id).steps
        return facts.Step(**vars(self._tables["STEP"][run[index % len(run)]])) if run else facts.Step(self.tile(id), 0)

    def frame_uv(self, id: int, index: int) -> UvRect:
        return self.layout().uv(self.step(id, index).tile)

    def frame_at(self, id: int, ticks: float) -> facts.Frame:
        texture = self._record(id)
        steps = [self._tables["STEP"][index] for index in texture.steps]
        if not steps:
            return facts.Frame(0, 0, texture.tile, texture.tile, 0.0)
        time = ticks % sum(step.ticks for step in steps) if math.isfinite(ticks) else 0
        now = 0
        while now + 1 < len(steps) and time >= steps[now].ticks:
            time -= steps[now].ticks
            now += 1
        following = (now + 1) % len(steps)
        blend = time / steps[now].ticks if texture.interpolate else 0.0
        return facts.Frame(now, following, steps[now].tile, steps[following].tile, blend)

    def uv_at(self, id: int, ticks: float) -> UvRect:
        return self.layout().uv(self.frame_at(id, ticks).tile)

    def cycle_ticks(self) -> int:
        """Returns the ticks after which all animations start over together. Wrap a shader's time here."""
        return self._manifest.cycle_ticks

    def lookup_table(self) -> builtins.bytes:
        """Returns the table that the shader's functions read, as RGBA32UI texels in whole rows of 1024."""
        return lookup_table(self._manifest)

    def block_count(self) -> int:
        return self._tables["BLOK"].count

    def block_at(self, index: int) -> facts.Block:
        r = self._tables["BLOK"][index]
        counts = dict(property_count=len(r.properties), slot_count=len(r.slots), value_count=len(r.values))
        faces = tuple(getattr(r, face) for face in facts.FACES)
        return from_record(facts.Block, r, index=index, faces=faces, **counts)

    def block(self, which: int | str) -> facts.Block | None:
        """Finds a block by id, by name, or else by key. If several match, the lowest id wins."""
        return self.block_at(self._blocks[which]) if which in self._blocks else None

    def property(self, block: facts.Block, index: int) -> facts.Property:
        return facts.Property(**vars(self._tables["PROP"].within(self._tables["BLOK"][block.index].properties, index)))

    def slot(self, block: facts.Block, name: str) -> int:
        """Returns the slot's texture id, or 0 if the block does not fill that slot."""
        slots = (self.slot_at(block, index) for index in range(block.slot_count))
        return next((slot.texture for slot in slots if slot.name == name), 0)

    def slot_at(self, block: facts.Block, index: int) -> facts.Slot:
        return facts.Slot(**vars(self._tables["SLOT"].within(self._tables["BLOK"][block.index].slots, index)))

    def state(self, block: facts.Block | str, properties: str | Mapping[str, str | int | bool] = "") -> facts.State:
        """Takes a whole state, such as "minecraft:furnace[lit=true]", or else a block with "facing=east,lit=true" or
        a mapping. A property that is left out has its default, if the manifest stores defaults."""
        if isinstance(block, str):
            name, bracket, rest = block.partition("[")
            index = self._blocks.get(name, -1)
            if bracket and not rest.endswith("]"):
                index = -1
            properties = rest[:-1] if bracket else properties
        else:
            index = block.index
        if isinstance(properties, str):
            pairs = (pair.lstrip(" ").partition("=") for pair in reversed(properties.split(",")))
            properties = {key: value for key, equals, value in pairs if equals}
        given = {
            key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in properties.items()
        }
        return states.find_state(self._manifest, index, given)

    def first_state(self, block: facts.Block) -> facts.State:
        """Returns the state in which each property has the first of its values, which is its default."""
        return states.find_state(self._manifest, block.index, {}, takes_first=True)

    def value(self, block: facts.Block, index: int) -> facts.Property:
        """Returns one of the property values that the block's files mention. Those of one key are adjacent."""
        return facts.Property(**vars(self._tables["PROP"].within(self._tables["BLOK"][block.index].values, index)))

    def quads(
        self, state: facts.State, position: facts.Position | None = None, visible: int = facts.ALL_SIDES
    ) -> list[facts.Quad]:
        """Without a position, weighted choices take the first. `visible` has a bit for each side that is not hidden."""
        visible |= states.side_bit(None)
        if not state.sides & visible:
            return []
        choices, meshes = self._tables["CHOI"], [] if state._mesh is None else [state._mesh]
        for part in state._parts:
            if run := self._tables["PART"][part].choices:
                meshes.append((choices[run[0]] if position is None else states.pick(choices, run, position)).mesh)
        quads = [quad for mesh in meshes for quad in self._mesh(mesh, state._tint)]
        return [quad for quad in quads if states.side_bit(quad.cull) & visible] if state.sides & ~visible else quads

    def fluid_quads(self, around: Sequence[facts.State]) -> list[facts.Quad]:
        """Returns the visible faces of the fluid in the middle of 27 blocks, indexed by 13 + x + 3 * z + 9 * y."""
        fluid = self._water if around[fluids.MIDDLE].waterlogged else around[fluids.MIDDLE]
        if fluid.kind != "fluid" or fluid.block is None or not (stored := self.quads(fluid)):
            return []
        slots = (self._tables["SLOT"][at] for at in reversed(self._tables["BLOK"][fluid.block].slots))
        return fluids.fluid_quads(self._manifest, around, fluid, stored[0], {s.name: s.texture for s in slots})

    def climate_color(self, kind: facts.TintKind, temperature: float, downfall: float) -> facts.Color | None:
        """Reads the packs' colour map for a biome's climate, if they have one for this kind."""
        return states.climate_color(self._manifest, kind, temperature, downfall)

    def item_count(self) -> int:
        return self._tables["ITEM"].count

    def item_at(self, index: int) -> facts.Item:
        """Items are in order of key. An index or key that has none gives an item whose state is "unknown"."""
        if not 0 <= index < self.item_count():
            unposed = dict.fromkeys(self._tables["DISP"].fields, facts.Display())
            return facts.Item("", facts.State(kind="unknown"), unposed, False)
        r = self._tables["ITEM"][index]
        poses = vars(self._tables["DISP"][r.display])
        displays = {context: facts.Display(pose[:3], pose[3:6], pose[6:]) for context, pose in poses.items()}
        return facts.Item(r.key, states.item_state(self._manifest, r), displays, r.front_lit)

    def item(self, key: str) -> facts.Item:
        return self.item_at(self._items.get(key, self._items.get(f"minecraft:{key}", -1)))

    def pack_count(self) -> int:
        return self._tables["PACK"].count

    def pack(self, index: int) -> facts.Pack:
        return facts.Pack(**vars(self._tables["PACK"][index]))

    def image_count(self) -> int:
        return self._tables["IMAG"].count

    def image(self, index: int) -> facts.Image:
        r = self._tables["IMAG"][index]
        return from_record(facts.Image, r, file_count=len(r.files))

    def image_file(self, image: int, index: int = 0) -> str:
        return str(self._tables["FILE"].within(self._tables["IMAG"][image].files, index).value)

    def has_map(self, map: facts.Map) -> bool:
        return any(self.image(index).map == map for index in range(self.image_count()))

    def animation_map_file(self) -> str:
        return str(self._tables["LAYO"][0].animation_map)

    def notice_count(self) -> int:
        return self._tables["NOTI"].count

    def notice(self, index: int) -> facts.Message:
        return self._message("NOTI", index)

    def problem_count(self) -> int:
        return self._tables["PROB"].count

    def problem(self, index: int) -> facts.Message:
        return self._message("PROB", index)

    def _message(self, tag: str, index: int) -> facts.Message:
        r = self._tables[tag][index]
        return from_record(facts.Message, r, text=r.message)

    def _id_of(self, which: int | str) -> int:
        return self.id(which) if isinstance(which, str) else which if 0 <= which < self.texture_count() else 0

    def _record(self, which: int | str) -> SimpleNamespace:
        return self._tables["TEXT"][self._id_of(which)]

    @functools.cached_property
    def _ids(self) -> dict[str, int]:
        return {texture.name: id for id, texture in reversed(list(enumerate(self._tables["TEXT"])))}

    @functools.cached_property
    def _items(self) -> dict[str, int]:
        return {item.key: index for index, item in enumerate(self._tables["ITEM"])}

    @functools.cached_property
    def _water(self) -> facts.State:
        index = next((index for index, block in enumerate(self._tables["BLOK"]) if block.fluid == "water"), -1)
        return states.find_state(self._manifest, index, {}, takes_first=True)

    @functools.cached_property
    def _blocks(self) -> dict[int | str, int]:
        blocks = list(enumerate(self._tables["BLOK"]))[::-1]
        found = {getattr(block, field): index for field in ("id", "key", "name") for index, block in blocks}
        found.pop("", None)
        return found


def _named_textures(atlas: Atlas) -> list[facts.Texture]:
    """Returns every texture but the placeholder and a lock file's vacant ids."""
    return [t for t in map(atlas.texture, range(atlas.texture_count())) if not t.name.startswith("atlasbake:")]


def meshes_valid_by_tile(before: Atlas, after: Atlas) -> bool:
    """True if a mesh that stores `before`'s tile numbers or UVs shows the same textures with `after`."""
    return before.layout().origin == after.layout().origin and all(
        after.contains(t.name) and after.tile(t.name) == t.tile and after.uv(t.name) == before.uv(t.id)
        for t in [before.texture(0), *_named_textures(before)]
    )


def meshes_valid_by_id(before: Atlas, after: Atlas) -> bool:
    """True if a mesh that stores `before`'s texture ids shows the same textures with `after`."""
    same_origin = before.layout().origin == after.layout().origin
    return same_origin and all(after.texture(t.id).name == t.name for t in _named_textures(before))
