"""The shapes, states and icons of Bedrock's blocks and items."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from kit import bake, diagnose, noise, run, write
from mods import bedrock_manifest, keys, lines

FULL = "minecraft:geometry.full_block"
SIDES = ["east", "west", "up", "down", "south", "north"]


def named(components):
    return {f"minecraft:{name}": value for name, value in components.items()}


def painted(texture="a", **more):
    return {"*": {"texture": f"m:{texture}", **more}}


def when(condition, **components):
    return {"condition": condition, "components": named(components)}


def block(*permutations, description=None, version="1.26.0", **components):
    components = named({"geometry": "geometry.g", "material_instances": painted()} | components)
    body = {"description": {"identifier": "m:b", **(description or {})}, "components": components}
    text = lines({"format_version": version, "minecraft:block": body | {"permutations": list(permutations)}})
    return {"B/blocks/b.json": text}


def cube(origin=(-8, 0, -8), size=(4, 2, 6), **more):
    return {"origin": origin, "size": size, "uv": [0, 0], **more}


def bone(name, *cubes, **more):
    return {"name": name, "cubes": cubes, **more}


def geometry(*bones, **more):
    description = {"identifier": "geometry.g", "texture_width": 32, "texture_height": 16}
    return {
        "R/models/any/name.json": lines({"minecraft:geometry": [{"description": description, "bones": bones, **more}]})
    }


def addon(*parts):
    resources = bedrock_manifest() | keys(**{f"m__{name}": f"textures/blocks/{name}" for name in "abc"})
    resources |= {f"textures/blocks/{name}.png": noise(seed) for seed, name in enumerate("abc")}
    files = {f"R/{path}": c for path, c in resources.items()} | {
        "B/manifest.json": bedrock_manifest("data")["manifest.json"]
    }
    for part in (block(), geometry(bone("root", cube())), *parts):
        files |= part
    return "-p", write("p", files)


def state(properties=""):
    return json.loads(run("inspect", "out/a.atlas", f"m:b[{properties}]", "--json").stdout)["state"]


def quads(*parts):
    bake(*addon(*parts), "--models", "--strict")
    return state()["quads"]


def bounds(found):
    points = np.round(16 * np.array([quad["positions"] for quad in found]).reshape(-1, 3), 3)
    return points.min(0).tolist(), points.max(0).tolist()


def rects(found):
    """By side, the UVs of its top left and bottom right corners, in texels."""
    return {quad["facing"]: np.round(np.array(quad["uvs"])[[0, 2]] * (32, 16)).ravel().tolist() for quad in found}


def shown(properties=""):
    return {quad["texture"] for quad in state(properties)["quads"]}


def test_a_box_unfolds_and_x_points_west():
    found = quads(geometry(bone("root", cube(uv=[1, 2]))))
    assert bounds(found) == ([12, 0, 0], [16, 2, 6])
    unfolded = rects(found)
    assert [unfolded[side] for side in SIDES] == [
        [1, 8, 7, 10], [11, 8, 17, 10], [11, 8, 7, 2], [15, 2, 11, 8], [17, 8, 21, 10], [7, 8, 11, 10]
    ]  # fmt: skip
    assert not any(quad["cull"] for quad in found)

    found = quads(geometry(bone("root", cube(uv=[1, 2]), mirror=True, inflate=0.5)))
    assert bounds(found) == ([11.5, -0.5, -0.5], [16.5, 2.5, 6.5])
    assert (rects(found)["east"], rects(found)["north"]) == ([17, 8, 11, 10], [11, 8, 7, 10])


def test_faces_have_their_own_uvs_and_materials():
    faces = {
        "north": {"uv": [8, 1], "uv_size": [-4, 2], "material_instance": "lid"},
        "up": {"uv": [2, 3], "material_instance": "absent"},
        "south": {"uv": [0, 0], "uv_size": [4, 2], "uv_rotation": 180},
    }
    instances = painted() | {"lid": {"texture": "m:b"}, "up": {"texture": "m:c"}}
    found = quads(geometry(bone("root", cube(uv=faces))), block(material_instances=instances))
    assert rects(found) == {"north": [8, 1, 4, 3], "up": [6, 9, 2, 3], "south": [4, 2, 0, 0]}
    assert {quad["facing"]: quad["texture"] for quad in found} == {"north": "m:b", "up": "m:c", "south": "m:a"}


@pytest.mark.parametrize(
    ("rotation", "expected"),
    [
        ([90, 0, 0], ([6, 0, 6], [7, 4, 8])),
        ([0, 90, 0], ([4, 0, 6], [8, 2, 7])),
        ([0, 0, 90], ([6, -2, 8], [8, -1, 12])),
    ],
)
def test_a_bone_turns_about_its_pivot(rotation, expected):
    assert bounds(quads(geometry(bone("root", cube((1, 0, 0), (1, 2, 4)), rotation=rotation)))) == expected


def test_a_cube_turns_first_and_its_ancestors_last():
    child = bone("child", cube((0, 0, 0), (2, 2, 4), rotation=[90, 0, 0]), parent="Root", rotation=[0, 90, 0])
    found = quads(geometry(child, bone("root", rotation=[0, 0, 90], pivot=[0, 8, 0])))
    assert bounds(found) == ([13, 5, 6], [17, 7, 8])


def test_the_old_form_inherits():
    old = {
        "geometry.base": {"texturewidth": 32, "textureheight": 16, "bones": [bone("a", cube()), bone("b", cube())]},
        "geometry.g:geometry.base": {"bones": [bone("a", cube((0, 0, 0))), bone("b", reset=True)]},
    }
    found = quads({"R/models/any/name.json": old})
    assert len(found) == 12 and bounds(found) == ([4, 0, 0], [16, 2, 14]) and rects(found)["east"] == [0, 6, 6, 8]


def test_built_in_shapes():
    found = quads(block(geometry=FULL))
    assert sorted(quad["cull"] for quad in found) == sorted(SIDES) and rects(found)["down"] == [0, 0, 32, 16]
    for old in (block(geometry=FULL, version="1.21.80"), block(geometry=FULL + "_v1")):
        assert rects(quads(old))["down"] == [32, 16, 0, 0]
    assert len(quads(block(geometry="minecraft:geometry.cross"))) == 4


def test_materials_light_and_tint():
    def flags(**more):
        quad = quads(block(**more))[0]
        return quad.get("twoSided", False), quad["shade"], quad["ambientOcclusion"]

    assert flags(material_instances=painted(render_method="alpha_test", ambient_occlusion=0.0)) == (True, True, False)
    assert flags(material_instances=painted(render_method="alpha_test_single_sided")) == (False, True, True)
    assert flags(light_emission=3) == (False, False, False)
    assert flags(light_emission=3, material_instances=painted(face_dimming=True)) == (False, True, False)

    instances = painted(tint_method="grass") | {"up": {"texture": "m:a", "tint_method": "birch_foliage"}}
    grass = {"R/textures/colormap/grass.png": np.full((256, 256, 4), (1, 2, 3, 255), np.uint8)}
    tints = {
        quad["facing"]: (quad["tintKind"], quad["color"]) for quad in quads(block(material_instances=instances), grass)
    }
    assert (tints["up"], tints["east"]) == (("constant", [128, 167, 85, 255]), ("grass", [1, 2, 3, 255]))


@pytest.mark.parametrize(
    ("rotation", "start", "end"),
    [([90, 0, 0], "up", "south"), ([0, 90, 0], "north", "west"), ([0, 0, 90], "up", "west")],
)
def test_a_transformation_is_right_handed(rotation, start, end):
    instances = painted() | {start: {"texture": "m:b"}}
    found = quads(block(geometry=FULL, material_instances=instances, transformation={"rotation": rotation}))
    assert [(quad["facing"], quad["cull"]) for quad in found if quad["texture"] == "m:b"] == [(end, end)]


def test_scale_translation_and_uv_lock():
    pose = {"scale": [0.5, 0.5, 0.5], "scale_pivot": [0, -0.5, 0], "translation": [0, 0, 0.25]}
    found = quads(block(geometry=FULL, transformation=pose))
    assert bounds(found) == ([4, 0, 8], [12, 8, 16]) and not any(quad["cull"] for quad in found)
    for lock, expected in [(True, [0, 0, 32, 16]), (False, [32, 16, 0, 0])]:
        turned = block(geometry={"identifier": FULL, "uv_lock": lock}, transformation={"rotation": [0, 180, 0]})
        assert rects(quads(turned))["up"] == expected


def test_culling_rules():
    rules = [
        {"direction": "down", "geometry_part": {"bone": "root", "cube": 1, "face": "north"}},
        {"direction": "up", "geometry_part": {"bone": "root", "cube": 0}, "cull_against_full_and_opaque": False},
        {"direction": "west", "geometry_part": {"bone": "arm"}},
    ]
    found = quads(
        geometry(bone("root", cube(), cube((0, 0, 0))), bone("arm", cube((0, 4, 0)))),
        block(geometry={"identifier": "geometry.g", "culling": "m:rules"}),
        {
            "R/block_culling/x.json": {
                "minecraft:block_culling_rules": {"description": {"identifier": "m:rules"}, "rules": rules}
            }
        },
    )
    assert [quad["cull"] for quad in found] == [None] * 11 + ["down"] + ["west"] * 6


def test_permutations_replace_whole_components_in_order():
    description = {
        "states": {"m:age": {"values": {"min": 1, "max": 3}}, "m:lit": [False, True]},
        "traits": {"minecraft:placement_direction": {"enabled_states": ["minecraft:cardinal_direction"]}},
    }
    permutations = [
        when("q.block_state('m:age') >= 2", material_instances=painted("b")),
        when("Query.block_state('m:lit') && q.block_state('m:age') != 2", material_instances=painted("c")),
        when("q.block_state('minecraft:cardinal_direction') == 'north'", transformation={"rotation": [0, 180, 0]}),
    ]
    baked = bake(*addon(block(*permutations, description=description)), "--models", "--strict")
    assert [shown(p) for p in ("", "m:age=3", "m:age=3,m:lit=true", "m:age=2,m:lit=true")] == [
        {"m:a"},
        {"m:b"},
        {"m:c"},
        {"m:b"},
    ]
    assert bounds(state("minecraft:cardinal_direction=north")["quads"]) == ([0, 0, 10], [4, 2, 16])
    assert state("m:age=4")["kind"] == "unknown"
    assert [slot["name"] for slot in baked.manifest["blocks"][0]["slots"]] == ["0/*", "1/*"]


def test_the_manifest_grows_with_shapes_and_not_with_combinations():
    names = [f"m:s{index}" for index in range(16)]
    bones = [bone(name, cube((index - 8, 0, 0), (1, 1, 1))) for index, name in enumerate(names)]
    visibility = {name: f"q.block_state('{name}')" for name in names}
    permutations = [
        when(f"q.block_state('{a}') && !q.block_state('{b}')", material_instances=painted("bc"[index % 2]))
        for index, (a, b) in enumerate(itertools.permutations(names, 2))
    ]
    shaped = {"identifier": "geometry.g", "bone_visibility": visibility}
    states = {"states": {name: [False, True] for name in names}}
    bake(*addon(geometry(*bones), block(*permutations, description=states, geometry=shaped)), "--models", "--strict")
    assert state()["quads"] == [] and bounds(state("m:s0=true,m:s2=true")["quads"]) == ([13, 0, 8], [16, 1, 9])
    assert shown(",".join(f"{name}=true" for name in names)) == {"m:a"}
    assert Path("out/a.atlas").stat().st_size < 200_000


@pytest.mark.parametrize(
    ("part", "code", "on_the_line", "kind", "count"),
    [
        (block(geometry="geometry.gone"), "missing-model", "geometry.gone", "code", 0),
        (geometry(bone("a", cube(), parent="b"), bone("b", parent="a")), "bad-model", '"b"', "model", 6),
        (geometry(bone("a", cube(), poly_mesh={})), "not-drawn", "poly_mesh", "code", 6),
        (geometry(bone("a", cube(size=[1, 2]))), "bad-model", "size", "code", 0),
        (block(when("math.random(0, 1) > 0.5", geometry=FULL)), "not-drawn", "math.random", "code", 6),
    ],
)
def test_what_cannot_be_drawn_is_named_and_the_rest_is_baked(part, code, on_the_line, kind, count):
    (found,) = bake(*addon(part), "--models").diagnostics
    assert (found["code"], found["severity"]) == (code, "warning")
    assert on_the_line in Path(found["file"]).read_text().splitlines()[found["line"] - 1]
    assert (state()["kind"], len(state()["quads"])) == (kind, count)


@pytest.mark.parametrize(
    "part",
    [
        geometry(*(bone(str(index)) for index in range(1025))),
        geometry(bone("0"), *(bone(str(index + 1), parent=str(index)) for index in range(65))),
        geometry(bone("a", *[cube()] * 4097)),
        block(description={"states": {"m:n": {"values": {"min": 0, "max": 2**31 - 1}}}}),
    ],
)
def test_a_limit_stops_the_bake(part):
    found = diagnose("bake", *addon(part), "--models", "-o", "out/a", status=1)
    assert [" over " in one["message"] for one in found if one["severity"] == "error"] == [True]


def item(name, **components):
    return {
        f"B/items/{name}.json": lines(
            {"minecraft:item": {"description": {"identifier": f"m:{name}"}, "components": named(components)}}
        )
    }


ICONS = {
    "R/textures/item_texture.json": lines({"texture_data": {"m:a": {"textures": "textures/items/gem"}}}),
    "R/textures/items/gem.png": noise(9),
}


def test_an_item_of_the_oldest_format_has_its_icon_in_the_resource_pack():
    told = run("icons", *addon(ICONS, item("x", use_duration=32)), "-o", "icons").stderr
    assert "'m:x' has no icon, because no file in a behaviour or resource pack gives it a minecraft:icon" in told
    bake(
        *addon(ICONS, item("x", use_duration=32), {"R/items/x.json": item("x", icon="m:a")["B/items/x.json"]}),
        "--items",
        "--strict",
    )
    found = json.loads(run("inspect", "out/a.atlas", "--item", "m:x", "--json").stdout)["item"]
    assert {quad["texture"] for quad in found["quads"]} == {"m:item/a"}


def test_items():
    def drawn(key):
        found = json.loads(run("inspect", "out/a.atlas", "--item", key, "--json").stdout)["item"]
        return len(found["quads"]), {quad["texture"] for quad in found["quads"]}

    forms = (
        item("x", icon="m:a") | item("y", icon={"texture": "m:a"}) | item("z", icon={"textures": {"default": "m:a"}})
    )
    baked = bake(*addon(ICONS, forms, item("seed", block_placer={"block": "m:b"})), "--items", "--strict")
    assert [drawn(f"m:{name}") for name in "xyz"] == [(6, {"m:item/a"})] * 3 and (
        baked.tile("m:item/a") == noise(9)
    ).all()
    assert drawn("m:b") == drawn("m:seed") == (6, {"m:a"})

    bake(*addon(geometry(bone("root", cube()), item_display_transforms={"gui": {"rotation": [0, 45, 0]}})), "--items")
    poses = json.loads(run("inspect", "out/a.atlas", "--item", "m:b", "--json").stdout)["item"]["display"]
    assert (poses["gui"]["rotation"], poses["ground"]["translation"]) == ([0, 45, 0], [0, 3, 0])

    visual = {"geometry": "minecraft:geometry.cross", "material_instances": painted("c")}
    assert "m:c" not in bake(*addon(block(item_visual=visual)), "--models").names
    bake(*addon(block(item_visual=visual)), "--items")
    assert drawn("m:b") == (4, {"m:c"})
    bake(*addon(item("b", icon="m:a")), "--items")
    assert drawn("m:b") == (6, {"m:item/a"})


def test_an_addon_may_lie_beside_pictures():
    flags = addon({"banner.png": noise(1), "logo.png": noise(2)})
    assert [b["key"] for b in bake(*flags, "--models", "--strict").manifest["blocks"]] == ["m:b"]


UUID = "6b1f3c0e-5a7d-4c11-9e21-00000000000"


def manifest(folder, kind, header, module):
    return {f"{folder}/manifest.json": lines({"header": {"uuid": header}, "modules": [{"type": kind, "uuid": module}]})}


def layers(**more):
    return {"R/textures/blocks/a.texture_set.json": lines({"minecraft:texture_set": {"color": "a", **more}})}


LIT = {"states": {"m:side": ["left", "right"]}}
# The files with the mistake; its code; its cure; and the files once that cure has been followed.
MISTAKES = {
    "identifier": (block(geometry="geometry.h"), "missing-model", "mean 'geometry.g'", block()),
    "no prefix": (block(geometry="g"), "missing-model", "mean 'geometry.g'", block()),
    "parent": (
        geometry(bone("root"), bone("arm", parent="rot")),
        "bad-model",
        "mean 'root'",
        geometry(bone("root"), bone("arm", parent="root")),
    ),
    "size": (
        block() | geometry(bone("a", cube(size=(4, 2, 31)))),
        "loose-json",
        "within 30",
        geometry(bone("a", cube(size=(4, 2, 30)))),
    ),
    "twin bones": (geometry(bone("a"), bone("a")), "loose-json", "rename one", geometry(bone("a"), bone("b"))),
    "twin geometries": (
        {"R/models/copy.json": {"geometry.g": {}}},
        "loose-json",
        "rename or delete",
        {"R/models/copy.json": {"geometry.h": {}}},
    ),
    "an entity's JSON": (
        {"R/models/entity/e.json": '{"a": 1 "b": 2}'},
        "bad-model",
        "",
        {"R/models/entity/e.json": {}},
    ),
    "hidden bone": (
        block(geometry={"identifier": "geometry.g", "bone_visibility": {"rot": False}}),
        "loose-json",
        "mean 'root'",
        block(geometry={"identifier": "geometry.g", "bone_visibility": {"root": False}}),
    ),
    "state": (
        block(when("q.block_state('m:sied') == 'left'"), description=LIT),
        "bad-model",
        "mean 'm:side'",
        block(when("q.block_state('m:side') == 'left'"), description=LIT),
    ),
    "value": (
        block(when("q.block_state('m:side') == 'lfet'"), description=LIT),
        "loose-json",
        "'left', 'right'",
        block(when("q.block_state('m:side') == 'left'"), description=LIT),
    ),
    "no instance": (block(material_instances={"up": {"texture": "m:a"}}), "missing-texture", 'named "*"', block()),
    "tint": (
        block(material_instances=painted(tint_method="gras")),
        "loose-json",
        "mean 'grass'",
        block(material_instances=painted(tint_method="grass")),
    ),
    "icon": (item("x", icon="m:aa"), "missing-texture", "mean 'm:a'", item("x", icon="m:a")),
    "icon's path": (
        {name: text.replace("gem", "gme") for name, text in ICONS.items() if name.endswith(".json")},
        "missing-texture",
        "mean 'textures/items/gem'",
        ICONS,
    ),
    "icons' JSON": ({"R/textures/item_texture.json": '{"a": 1 "b": 2}'}, "bad-pack-table", "", ICONS),
    "two packs' UUID": (
        manifest("B", "data", UUID + "1", UUID + "2") | manifest("R", "resources", UUID + "1", UUID + "4"),
        "repeated-uuid",
        "a new one",
        manifest("R", "resources", UUID + "3", UUID + "4"),
    ),
    "a module's UUID": (
        manifest("B", "data", UUID + "1", UUID + "1"),
        "repeated-uuid",
        "a new one",
        manifest("B", "data", UUID + "1", UUID + "2"),
    ),
    "no UUID": (
        manifest("B", "data", UUID, UUID + "2"),
        "bad-pack-metadata",
        "a new one",
        manifest("B", "data", UUID + "1", UUID + "2"),
    ),
    "heightmap": (layers(heightmap="b"), "bad-texture-set", "greyscale", {"R/textures/blocks/b.png": noise(1)[..., 0]}),
    "constant": (
        layers(metalness_emissive_roughness=[1]),
        "bad-texture-set",
        "3 numbers",
        layers(metalness_emissive_roughness=[1, 0, 0]),
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_named_and_its_cure_works(mistake):
    wrong, code, cure, right = MISTAKES[mistake]
    (found,) = diagnose("check", *addon(ICONS, wrong), "--strict", status=1)
    assert found["code"] == code and cure in found["message"] and found["line"] > 0, found
    assert found["file"].removeprefix("p/") in wrong
    assert diagnose("check", "-p", write("p", right), "--strict") == []


def test_the_games_textures_are_one_note_until_it_is_given():
    paths = {"m:a": "items/gem", "m:gems": "items/gems", "m:apple": "items/apple", "m:candle": "items/candles/candle"}
    table = {"texture_data": {key: {"textures": f"textures/{path}"} for key, path in paths.items()}}
    flags = addon(ICONS, {"R/textures/item_texture.json": table}, item("x", icon="stick"))
    assert [(one["code"], one["severity"]) for one in diagnose("check", *flags, "--strict")] == [("needs-game", "note")]
    write("game", bedrock_manifest() | {"textures/items/apple.png": noise(1)})
    found = diagnose("check", *flags, "--fallback", "game", "--strict", status=1)
    assert [one["code"] for one in found] == ["missing-texture"] * 3
