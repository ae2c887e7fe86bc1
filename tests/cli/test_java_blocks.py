"""Java blocks from their state strings: defaults, kinds, tints, and the shapes that have no model file."""

import json

import numpy as np
import pytest
from kit import RED, bake, flat, noise, run, write
from mods import box, pack_metadata

GREY = flat((128, 128, 128, 255))


def pack(blocks, models, textures, space="minecraft", number=46):
    files = {f"blockstates/{name}.json": content for name, content in blocks.items()}
    files |= {f"models/block/{name}.json": content for name, content in models.items()}
    files |= {f"textures/{name}.png": content for name, content in textures.items()}
    write("p", pack_metadata(number) | {f"assets/{space}/{path}": content for path, content in files.items()})
    return "-p", "p", "--models"


def only(model):
    return {"variants": {"": {"model": model}}}


def state(text):
    return json.loads(run("inspect", "out/a.atlas", text if "[" in text else f"{text}[]", "--json").stdout)["state"]


def bounds(text):
    points = np.array([quad["positions"] for quad in state(text)["quads"]]).reshape(-1, 3) * 16
    return [points.min(0).round(1).tolist(), points.max(0).round(1).tolist()]


def cube(texture, **face):
    return {"textures": {"t": texture, "particle": "#t"}, "elements": [box([0, 0, 0], [16, 16, 16], **face)]}


@pytest.mark.parametrize(
    ("name", "key", "values", "default"),
    [
        ("log", "axis", "x y z", "y"),
        ("stove", "facing", "east north south west", "north"),
        ("steps", "shape", "inner_left outer_left straight", "straight"),
        ("crop", "age", "2 10 1", "1"),
        ("lamp", "lit", "true false", "false"),
        ("soul_campfire", "lit", "false true", "true"),
        ("big_hopper", "facing", "north down", "down"),
        ("odd", "mood", "calm wild", "calm"),
    ],
)
def test_a_property_that_is_left_out_takes_its_default(name, key, values, default):
    variants = {f"{key}={value}": {"model": f"m:block/v{value}"} for value in values.split()}
    models = {f"v{value}": cube(f"m:block/v{value}") for value in values.split()}
    baked = bake(*pack({name: {"variants": variants}}, models, {f"block/{m}": noise(1) for m in models}, "m"))
    assert {quad["texture"] for quad in state(f"m:{name}[other=1]")["quads"]} == {f"m:v{default}"}
    assert set(baked.faces(1).values()) == {f"m:v{default}"}
    assert state(f"m:{name}[{key}=eats]")["kind"] == "unknown"


def test_a_multipart_has_defaults_that_it_never_mentions():
    parts = [{"when": when, "apply": {"model": "m:block/a"}} for when in ({"up": "true"}, {"east": "low|tall"})]
    bake(*pack({"mud_wall": {"multipart": parts}}, {"a": cube("m:block/a")}, {"block/a": GREY}, "m"))
    counts = [len(state(f"m:mud_wall[{text}]")["quads"]) for text in ("", "east=low", "up=false", "east=none")]
    assert counts == [6, 12, 0, 6]


def test_kinds():
    blocks = {name: only(f"block/{name}") for name in ("air", "beacon_thing", "water", "stone")}
    models = {"air": {}, "beacon_thing": {"textures": {"particle": "block/stone"}}, "stone": cube("block/stone")}
    models["water"] = {"textures": {"particle": "block/water_still"}}
    textures = {f"block/{name}": noise(len(name)) for name in ("stone", "water_still", "water_flow", "water_overlay")}
    arguments = pack(blocks, models, textures)
    assert "water_overlay" in bake(*arguments).names
    assert [state(name)["kind"] for name in blocks] == ["empty", "code", "fluid", "model"]
    assert [bounds(f"water[level={level}]")[1][1] for level in (0, 4, 7, 9)] == [14.2, 7.1, 1.8, 14.2]
    assert "because its model has no elements" in run("bake", *arguments, "-o", "out/a").stdout


@pytest.mark.parametrize(
    ("text", "kind", "color"),
    [
        ("grass_block", "grass", [50, 173, 0]),
        ("oak_leaves", "foliage", [0x77, 0xAB, 0x2F]),
        ("birch_leaves", "constant", [0x80, 0xA7, 0x55]),
        ("pale_oak_leaves", "none", [255, 255, 255]),
        ("stonecutter", "none", [255, 255, 255]),
        ("redstone_wire", "constant", [76, 0, 0]),
        ("redstone_wire[power=15]", "constant", [255, 50, 0]),
        ("melon_stem[age=3]", "constant", [96, 231, 12]),
    ],
)
def test_tints_are_by_state(text, kind, color):
    places = np.stack([*np.meshgrid(range(256), range(256)), np.zeros((256, 256)), np.full((256, 256), 255)], -1)
    textures = {"block/a": GREY, "colormap/grass": places.astype(np.uint8)}
    bake(*pack({text.split("[")[0]: only("block/a")}, {"a": cube("block/a", tintindex=0)}, textures))
    assert {(quad["tintKind"], *quad["color"]) for quad in state(text)["quads"]} == {(kind, *color, 255)}


@pytest.mark.parametrize(("pixels", "kind"), [(GREY, "foliage"), (flat(RED), "none")])
def test_a_mods_tint_is_guessed_only_for_grey_textures(pixels, kind):
    bake(*pack({"elm_leaves": only("m:block/a")}, {"a": cube("m:block/a", tintindex=0)}, {"block/a": pixels}, "m"))
    assert state("m:elm_leaves")["quads"][0]["tintKind"] == kind


@pytest.mark.parametrize(
    ("text", "textures", "wanted"),
    [
        ("chest", "chest/normal", [[1, 0, 0], [15, 14, 15]]),
        ("chest[facing=east]", "chest/normal", [[1, 0, 1], [16, 14, 15]]),
        ("chest[type=left]", "chest/normal chest/normal_left chest/normal_right", [[1, 0, 0], [16, 14, 15]]),
        ("red_bed[part=head]", "bed/red", [[0, 0, 0], [16, 9, 16]]),
        ("elm_wall_sign[facing=south]", "signs/elm", [[0, 4.3, 0.3], [16, 12.3, 1.7]]),
        ("elm_sign[rotation=4]", "signs/elm", [[7.3, 0, 0], [8.7, 17.3, 16]]),
        ("skeleton_wall_skull[facing=north]", "skeleton/skeleton", [[4, 4, 8], [12, 12, 16]]),
        ("lime_shulker_box[facing=west]", "shulker/shulker_lime", [[0, 0, 0], [16, 16, 16]]),
    ],
)
def test_shapes_that_have_no_model(text, textures, wanted):
    images = {f"entity/{name}": noise(len(name), 64) for name in textures.split()}
    arguments = pack({text.split("[")[0]: only("block/a")}, {"a": {}}, images | {"block/a": GREY})
    bake(*arguments, "--strict")
    assert state(text)["kind"] == "model" and bounds(text) == wanted
    assert {quad["texture"] for quad in state(text)["quads"]} <= images.keys()
    write("p", {"assets/minecraft/models/block/a.json": cube("block/a")})
    bake(*arguments)
    assert [quad["texture"] for quad in state(text)["quads"]] == ["a"] * 6


@pytest.mark.parametrize(
    ("text", "faces"),
    [("elm_hanging_sign[attached=false]", 8), ("elm_hanging_sign[attached=true]", 2), ("elm_wall_hanging_sign[]", 8)],
)
def test_a_hanging_signs_chains_show_from_both_sides(text, faces):
    bake(*pack({text.split("[")[0]: only("block/a")}, {"a": {}}, {"entity/signs/hanging/elm": noise(1, 64)}))
    quads = state(text)["quads"]
    chains = [quad for quad in quads if {round(32 * v) for _, v in quad["uvs"]} == {6, 12}]
    assert len(chains) == faces and chains == [quad for quad in quads if quad.get("twoSided")]


def test_a_chests_front_shows_its_part_of_the_sheet():
    bake(*pack({"chest": only("block/a")}, {"a": {}}, {"entity/chest/normal": noise(1, 64)}))
    front = next(quad for quad in state("chest[facing=south]")["quads"] if quad["facing"] == "south")
    corners = {
        tuple(round(16 * n) for n in p[:2]): [round(64 * n) for n in uv]
        for p, uv in zip(front["positions"], front["uvs"], strict=True)
    }
    assert corners == {(1, 10): [56, 43], (1, 0): [56, 33], (15, 0): [42, 33], (15, 10): [42, 43]}


def test_loader_models_that_are_pure_data():
    slab = {"elements": [box([0, 0, 0], [16, 8, 16])]}
    children = {"a": slab, "b": {"parent": "m:block/plain", "transform": {"translation": [0, 1, 0]}}, "off": slab}
    models = {
        "plain": cube("m:block/b"),
        "composite": {
            "loader": "forge:composite",
            "textures": {"t": "m:block/a"},
            "children": children,
            "visibility": {"off": False},
        },
        "separate": {"loader": "neoforge:separate_transforms", "base": {"parent": "m:block/plain"}},
        "turned": slab | {"textures": {"t": "m:block/a"}, "transform": {"rotation": {"x": 180}, "origin": "center"}},
        "mesh": {
            "loader": "forge:obj",
            "model": "m:models/block/x.obj",
            "flip_v": True,
            "textures": {"0": "m:block/a"},
        },
        "coded": {"loader": "m:magic"},
    }
    obj = "mtllib x.mtl\nv 0 0 0\nv 1 0 0\nv 1 .5 0\nvt 0 0\nvt 1 0\nvt 1 .25\nusemtl one\nf 3/3 2/2 1/1\n"
    write("p/assets/m/models/block", {"x.obj": obj, "x.mtl": "newmtl one\nmap_Kd #0\n"})
    blocks = {name: only(f"m:block/{name}") for name in models}
    assert bake(*pack(blocks, models, {"block/a": noise(1), "block/b": noise(2)}, "m")).codes == ["unknown-shape"]
    assert [quad["texture"] for quad in state("m:composite")["quads"]] == ["m:a"] * 6 + ["m:b"] * 6
    assert bounds("m:composite") == [[0, 0, 0], [16, 32, 16]] and bounds("m:turned") == [[0, 8, 0], [16, 16, 16]]
    assert state("m:separate")["quads"] == state("m:plain")["quads"]
    (triangle,) = state("m:mesh")["quads"]
    assert (triangle["texture"], triangle["cull"], triangle["uvs"][0]) == ("m:a", "north", [1, 0.75])
    assert state("m:coded")["kind"] == "code"


def test_a_composite_that_holds_itself_is_refused():
    model = {"loader": "forge:composite", "children": {"a": {"parent": "m:block/a"}, "b": {"parent": "m:block/a"}}}
    done = run("bake", *pack({"b": only("m:block/a")}, {"a": model}, {"block/a": GREY}, "m"), "-o", "a", status=1)
    assert "holds itself" in done.stderr


def reported(shared, case):
    return bake("-p", shared / "cases/reports" / case / "pack", "--models")


def test_rules_of_later_versions(shared):
    reported(shared, "negated-term")
    assert len(state("m:b[s=low]")["quads"]) == 6
    reported(shared, "empty-elements")
    assert (state("m:b")["kind"], state("m:b")["quads"]) == ("empty", [])
    reported(shared, "duplicate-key")
    assert state("m:b[a=x]")["quads"][0]["texture"] == "m:blue"
    (variant,) = reported(shared, "large-weights").manifest["blocks"][0]["variants"]
    assert [choice.get("weight", 1) for choice in variant["choices"]] == [9, 1]


def test_rules_of_earlier_versions(shared):
    reported(shared, "rescale-zero")
    assert {point[axis] for point in state("m:b")["quads"][0]["positions"] for axis in (0, 2)} == {0.146447, 0.853553}
    reported(shared, "uvlock-mirrored")
    (top,) = state("m:b")["quads"]
    assert [[1 - x, z] for x, _, z in top["positions"]] == top["uvs"]
    reported(shared, "generated-block")
    quads = state("m:b[flat=true]")["quads"]
    assert {quad["texture"] for quad in quads} == {"m:red"} and len(quads) == 6
    assert {point[2] for quad in quads for point in quad["positions"]} == {0.46875, 0.53125}
