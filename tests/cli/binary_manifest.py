"""A reader of STEM.atlas that knows only docs/reference/formats.md, and takes its record layouts from there."""

import collections
import math
import re
import struct

import kit

NONE = 0xFFFFFFFF
FACES = ("east", "west", "top", "bottom", "south", "north")
CODES = {"": "I", "text": "2I", "rgba": "4B", "u64": "Q", "f64": "d", "i32": "i", "xyz4": "12f", "uv4": "8f"}
CODES |= {"f32": "f", "pose": "9f"}

SPECIFICATION = (kit.ROOT / "docs/reference/formats.md").read_text(encoding="utf-8")
RECORDS = {
    tag: (int(size), re.findall(r"(\w+)(?: `(\w+)`)?(?:, |$)", fields))
    for tag, size, fields in re.findall(r"^\| `([A-Z]{4})` \| (\d+) \| .*? \| (.*) \|$", SPECIFICATION, re.M)
}


def words(field):
    return re.findall(r"`(.*?)`", re.search(rf"^\| {field}\b[^|]*\| (`.*) \|$", SPECIFICATION, re.M)[1])


def directory(data):
    """Each tag's offset, count and stride."""
    magic, version, size, count = struct.unpack_from("<8s3I", data)
    assert (magic, size) == (b"ATLSBAKE", len(data)) and version in (1, 2)
    return {tag.decode(): place for tag, *place in struct.iter_unpack("<4s3I", data[24 : 24 + 16 * count])}


def tables(data):
    places = directory(data)
    strings = data[places["STRS"][0] :][: places["STRS"][1]]

    def field(at, kind):
        values = struct.unpack_from("<" + CODES[kind], data, at)
        if kind == "text":
            assert strings[sum(values)] == 0
            return strings[values[0] : sum(values)].decode()
        if kind in ("xyz4", "uv4"):
            return [list(values[at : at + len(values) // 4]) for at in range(0, len(values), len(values) // 4)]
        return list(values) if kind in ("rgba", "pose") else f"{values[0]:016x}" if kind == "u64" else values[0]

    def record(start, size, fields):
        values, at = {}, start
        for name, kind in fields:
            values[name] = field(at, kind)
            at += struct.calcsize("<" + CODES[kind])
        assert at == start + size
        values.pop("reserved", None)
        return values

    found = {
        tag: [record(offset + index * stride, *RECORDS[tag]) for index in range(count)]
        for tag, (offset, count, stride) in places.items()
        if tag in RECORDS and tag != "STRS"
    }
    return collections.defaultdict(list, found)


def without(record, **absent):
    return {key: value for key, value in record.items() if key not in absent or value != absent[key]}


def take_run(record, name, table):
    first = record.pop(f"first{name}")
    return table[first : first + record.pop(f"{name.lower()}Count")]


def place(layout, tile, rects):
    across, down = layout["pageWidth"], layout["pageHeight"]
    if layout["kind"] == "packed":
        page, x, y, width, height = rects[tile].values()
    else:
        page, cell = divmod(tile, layout["columns"] * layout["rows"])
        row, column = divmod(cell, layout["columns"])
        width, height, gutter = layout["tileWidth"], layout["tileHeight"], layout["gutter"]
        x, y = column * (width + 2 * gutter) + gutter, row * (height + 2 * gutter) + gutter
    if layout["origin"] == "bottom-left":
        y = down - y - height
    return {"page": page, "uv": [x / across, y / down, (x + width) / across, (y + height) / down]}


def gpu_bytes(layout, images):
    total = 0
    for which in {image["map"] for image in images}:
        plain = all(image["encoding"] == "rgba8" for image in images if image["map"] == which)
        for level in range(layout["levels"]):
            width, height = (max(1, layout[side] >> level) for side in ("pageWidth", "pageHeight"))
            total += 4 * width * height if plain else 16 * math.ceil(width / 4) * math.ceil(height / 4)
    return total * layout["pages"]


def read_texture(texture, table, layout):
    source = {"pack": texture.pop("pack"), "path": texture.pop("path")}
    animation = {
        "interpolate": bool(texture.pop("interpolate")),
        "mapTexel": texture.pop("mapTexel"),
        "steps": take_run(texture, "Step", table["STEP"]),
    }
    if layout["kind"] == "packed":
        animation["steps"] = [step | place(layout, step["tile"], table["RECT"]) for step in animation["steps"]]
    texture["details"] = [without(detail, pack=NONE) for detail in take_run(texture, "Detail", table["DETL"])]
    texture["variants"] = take_run(texture, "Variant", table["VARI"])
    texture["alpha"] = words("alpha")[texture["alpha"]]
    texture["edge"] = texture["edge"] != NONE and words("edge")[texture["edge"]]
    texture = without(texture, coverage=1, fill=1, edge=False, binaryCutouts=0, variants=[])
    if source["pack"] != NONE:
        texture["source"] = source
    if animation["steps"]:
        texture["animation"] = without(animation, mapTexel=[0] * 4)
    return without(
        texture | place(layout, texture["tile"], table["RECT"]), details=[], alphaCutoff=layout["alphaCutoff"]
    )


def read_part(part, table):
    when = [without(test, negated=0) for test in take_run(part, "Test", table["TEST"])]
    choices = [without(choice, weight=1) for choice in take_run(part, "Choice", table["CHOI"])]
    part |= {"when": when, "choices": choices, "kind": words("kind of a part")[part["kind"]]}
    return without(part, when=[], kind="model", fluidHeight=0)


def read_block(block, table):
    block["faces"] = {face: block.pop(face) for face in FACES}
    block["properties"] = take_run(block, "Property", table["PROP"])
    block["slots"] = take_run(block, "Slot", table["SLOT"])
    block["values"] = take_run(block, "Value", table["PROP"])
    for key, run in [("variants", "Variant"), ("parts", "Part")]:
        block[key] = [read_part(dict(part), table) for part in take_run(block, run, table["PART"])]
    block |= {key: words(key)[block[key]] for key in ("waterlogged", "fluid")}
    block = without(block, defaults=0, waterlogged="no", fluid="none", joins=0, whyCode="")
    return without(block, key="", all=0, properties=[], slots=[], values=[], variants=[], parts=[], tint=[0] * 4)


def read_shapes(table):
    for tag, kinds in [("TINT", "kind of a tint"), ("CMAP", "kind of a tint"), ("ITEM", "kind of a part")]:
        for record in table[tag]:
            record["kind"] = words(kinds)[record["kind"]]
    for mesh in table["MESH"]:
        mesh["tints"] = [without(tint, index=0) for tint in take_run(mesh, "Tint", table["TINT"])]
        mesh["textures"] = [entry["texture"] for entry in take_run(mesh, "Texture", table["MTEX"])]
    for quad in table["QUAD"]:
        quad |= {key: quad[key] != NONE and words("cull")[quad[key]] for key in ("cull", "facing")}
    usual = {"cull": False, "tint": -1, "shade": 1, "ambientOcclusion": 1, "light": 0, "twoSided": 0}
    quads = [without(quad, **usual) for quad in table["QUAD"]]
    return {
        "items": [without(item, kind="model", display=0, frontLit=0, whyCode="") for item in table["ITEM"]],
        "displays": [without(poses, **dict.fromkeys(poses, [0] * 6 + [1] * 3)) for poses in table["DISP"]],
        "colorMaps": table["CMAP"],
        "meshes": [without(mesh, textures=[], tints=[]) for mesh in table["MESH"]],
        "shapes": [without({"quads": take_run(shape, "Quad", quads)}, quads=[]) for shape in table["SHAP"]],
    }


def as_json(data):
    """What STEM.json should hold."""
    table = tables(data)
    (layout,) = table["LAYO"]
    for key in ("kind", "edge", "origin", "filter"):
        layout[key] = words(key)[layout[key]]
    if layout["kind"] != "packed":
        assert layout.pop("alignment") == layout["pageWidth"] == layout["pageHeight"] == 0
        layout["pageWidth"] = layout["columns"] * (layout["tileWidth"] + 2 * layout["gutter"])
        layout["pageHeight"] = layout["rows"] * (layout["tileHeight"] + 2 * layout["gutter"])
    for image in table["IMAG"]:
        image |= {key: words(key)[image[key]] for key in ("map", "container", "encoding")}
        image["files"] = [file["name"] for file in take_run(image, "File", table["FILE"])]
    textures = [read_texture(texture, table, layout) for texture in table["TEXT"]]
    loops = [sum(step["ticks"] for step in t["animation"]["steps"]) for t in textures if "animation" in t]
    layout |= {"cycleTicks": min(math.lcm(*loops), 1 << 20), "bytes": gpu_bytes(layout, table["IMAG"])}
    manifest = {
        "format": "atlasbake",
        "version": struct.unpack_from("<I", data, 8)[0],
        "contentId": layout.pop("contentId"),
        "animationMap": layout.pop("animationMap"),
        "layout": layout,
        "images": [without(image, zstd=0) for image in table["IMAG"]],
        "packs": table["PACK"],
        "textures": textures,
        "blocks": [read_block(block, table) for block in table["BLOK"]],
        "rects": table["RECT"],
        "notices": [without(message, line=0, texture=0, block=NONE) for message in table["NOTI"]],
        "problems": [without(message, line=0, texture=0, block=NONE) for message in table["PROB"]],
    }
    optional = ("rects", "meshes", "shapes", "items", "displays", "colorMaps")
    return without(manifest | read_shapes(table), animationMap="", **{key: [] for key in optional})
