"""--models on Java packs. tests/web/deepslate.test.js holds real states to another reader."""

import itertools
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from kit import BLUE, GREEN, RED, bake, codes, diagnose, flat, noise, run, snapshot, write
from mods import SIDES, box, java_mod, pack_metadata

NEWEST = 75
FULL = box([0, 0, 0], [16, 16, 16])


def mod(blockstate, models, number=34, **textures):
    files = {f"assets/m/models/block/{name}.json": model for name, model in models.items()}
    files |= {f"assets/m/textures/block/{name}.png": pixels for name, pixels in ({"t": noise(0)} | textures).items()}
    write("p", files | pack_metadata(number) | {"assets/m/blockstates/b.json": blockstate})
    return "-p", "p", "--models"


def model(*elements, texture="t", **more):
    return {"textures": {"t": f"m:block/{texture}"}, "elements": list(elements), **more}


def state(properties="", key="m:b"):
    return json.loads(run("inspect", "out/a.atlas", f"{key}[{properties}]", "--json").stdout)["state"]


def textures(properties=""):
    return [quad["texture"].removeprefix("m:") for quad in state(properties)["quads"]]


def quads(*elements, number=34, **choice):
    bake(*mod({"variants": {"": {"model": "m:block/a", **choice}}}, {"a": model(*elements)}, number), "--strict")
    return state()["quads"]


def corners(quad):
    """Whichever corner comes first."""
    return sorted(
        tuple(np.round(16 * np.array(at + uv), 3)) for at, uv in zip(quad["positions"], quad["uvs"], strict=True)
    )


def marked(names):
    """For each name, a model with one quad in a texture of that name."""
    models = {name: model(box([0, 0, 0], [16, 16, 16], sides=["up"]), texture=name) for name in names}
    return models, {name: noise(seed) for seed, name in enumerate(names)}


def test_default_uvs_and_winding_of_each_side():
    uv_at = {
        "down": lambda x, y, z: (x, 16 - z),
        "up": lambda x, y, z: (x, z),
        "north": lambda x, y, z: (16 - x, 16 - y),
        "south": lambda x, y, z: (x, 16 - y),
        "west": lambda x, y, z: (z, 16 - y),
        "east": lambda x, y, z: (16 - z, 16 - y),
    }
    found = quads(box([1, 2, 3], [9, 12, 15]))
    assert sorted(quad["facing"] for quad in found) == sorted(SIDES)
    for quad in found:
        assert all((u, v) == uv_at[quad["facing"]](x, y, z) for x, y, z, u, v in corners(quad))
        a, b, c, _ = np.array(quad["positions"])
        assert np.cross(b - a, c - b) @ (a - np.array([5, 7, 9]) / 16) > 0


def test_uvlock_gives_the_default_uvs_of_the_turned_box():
    turns = list(itertools.product(range(0, 360, 90), repeat=2))
    variants = {f"x={x},y={y}": {"model": "m:block/a", "x": x, "y": y, "uvlock": True} for x, y in turns}
    bake(*mod({"variants": variants}, {"a": model(box([1, 2, 3], [9, 12, 15]))}))
    turned = [state(key)["quads"] for key in variants]
    bounds = [16 * np.array([quad["positions"] for quad in six]).reshape(-1, 3) for six in turned]
    plain = {f"n{n}": model(box(at.min(0).round().tolist(), at.max(0).round().tolist())) for n, at in enumerate(bounds)}
    bake(*mod({"variants": {f"n={name}": {"model": f"m:block/{name}"} for name in plain}}, plain))
    for name, six in zip(plain, turned, strict=True):
        assert sorted(map(corners, six)) == sorted(map(corners, state(f"n={name}")["quads"]))
    assert len({str(at.min(0)) for at in bounds}) == 16


@pytest.mark.parametrize(
    ("side", "turn", "expected"),
    [
        ("up", {"x": 90}, "north"),
        ("north", {"y": 90}, "east"),
        ("up", {"z": 90}, "east"),
        ("north", {"y": -90}, "west"),
    ],
)
def test_a_choice_turns_the_face_and_its_cull_side(side, turn, expected):
    (quad,) = quads(box([0, 0, 0], [16, 16, 16], sides=[side], cullface=side), number=NEWEST, **turn)
    assert quad["facing"] == quad["cull"] == expected


def test_a_faces_own_settings():
    element = box([0, 0, 0], [16, 16, 16], "t", ["south"], uv=[8, 0, 0, 4], rotation=90, tintindex=2, cullface="bottom")
    (quad,) = quads(element | {"shade": False, "light_emission": 9})
    assert quad["positions"] == [[0, 1, 1], [0, 0, 1], [1, 0, 1], [1, 1, 1]]
    assert quad["uvs"] == [[0.5, 0.25], [0, 0.25], [0, 0], [0.5, 0]]
    assert (quad["tint"], quad["cull"], quad["shade"], quad["light"]) == (2, None, False, 9)


@pytest.mark.parametrize(("angle", "reach"), [(45, 8), (22.5, 8 * np.tan(np.pi / 8))])
def test_rescale_keeps_a_turned_plane_as_wide_as_the_block(angle, reach):
    turn = {"rotation": {"origin": [8, 8, 8], "axis": "y", "angle": angle, "rescale": True}}
    (quad,) = quads(box([0, 0, 8], [16, 16, 8], sides=["south"]) | turn)
    assert np.allclose(
        [corner[:3] for corner in corners(quad)[::3]], [[0, 0, 8 + reach], [16, 16, 8 - reach]], atol=0.01
    )


def test_three_angles_turn_about_x_first():
    turn = {"rotation": {"origin": [8, 8, 8], "x": 90, "y": 90}}
    assert quads(box([0, 0, 0], [16, 16, 16], sides=["up"]) | turn, number=NEWEST)[0]["facing"] == "east"


def test_variants_match_whatever_the_order_and_whatever_is_left_out():
    models, pictures = marked(["off", "on", "rare"])
    lit = [{"model": "m:block/on"}, {"model": "m:block/rare", "weight": 5}]
    baked = bake(
        *mod({"variants": {"lit=false": {"model": "m:block/off"}, "lit=true,side=a": lit}}, models, **pictures)
    )
    assert textures("side=b,lit=false") == ["off"] and textures("side=a,lit=true,more=1") == ["on"]
    assert textures("lit=true") == ["on"] and textures() == ["off"] and textures("lit=true,side=b") == []
    assert [choice.get("weight", 1) for choice in baked.manifest["blocks"][0]["variants"][1]["choices"]] == [1, 5]
    assert sorted(baked.names) == ["m:off", "m:on", "m:rare"]


def test_multipart_conditions():
    conditions = {
        "list": ({"a": "1|2"}, lambda a, b: a in "12"),
        "both": ({"a": 1, "b": True}, lambda a, b: a == "1" and b == "true"),
        "not": ({"a": "!1|2"}, lambda a, b: a == "3"),
        "nest": (
            {"OR": [{"a": "3"}, {"AND": [{"b": "false"}, {"OR": [{"a": "1"}, {"a": "9"}]}]}]},
            lambda a, b: a == "3" or (b == "false" and a == "1"),
        ),
    }
    models, pictures = marked(conditions)
    parts = [{"when": when, "apply": {"model": f"m:block/{name}"}} for name, (when, _) in conditions.items()]
    bake(*mod({"multipart": parts}, models, **pictures))
    for a, b in itertools.product("123", ["true", "false"]):
        assert textures(f"a={a},b={b}") == [name for name, (_, holds) in conditions.items() if holds(a, b)]
    assert textures() == textures("a=1,b=false")


def test_the_states_of_a_multipart_are_never_enumerated():
    parts = [{"when": {f"p{n}": "true"}, "apply": {"model": "m:block/a"}} for n in range(200)]
    baked = bake(*mod({"multipart": parts}, {"a": model(FULL)}))
    assert len(baked.manifest["meshes"]) == 1 and len(textures("p7=true,p8=false,p199=true")) == 12


def test_variables_are_followed_after_merging_and_a_packs_own_parent_wins():
    parent = {"textures": {"t": "#side", "side": "m:block/t"}, "elements": [box([0, 0, 0], [4, 4, 4], sides=["up"])]}
    child = {"parent": "block/cube_all", "textures": {"side": "m:block/u", "all": "m:block/t"}}
    flags = mod({"variants": {"": {"model": "m:block/a"}}}, {"a": child}, u=noise(1))
    bake(*flags)
    assert textures() == ["t"] * 6
    write("p", {"assets/minecraft/models/block/cube_all.json": parent})
    bake(*flags)
    assert textures() == ["u"]


def test_covered_sides_passes_and_faces():
    holes, glass = noise(1), flat((9, 9, 9, 99))
    holes[0, 0, 3] = 0
    cube = {"parent": "block/cube_top", "textures": {"side": "m:block/holes", "top": "m:block/t"}}
    halves = model(box([0, 0, 0], [16, 8, 16]), box([8, 8, 0], [16, 16, 16]))
    models = {"cube": cube, "stairs": halves, "glass": model(FULL, texture="glass")}
    variants = {f"is={name}": {"model": f"m:block/{name}"} for name in models}
    baked = bake(*mod({"variants": variants}, models, holes=holes, glass=glass))
    found = {name: (sorted(state(f"is={name}")["covers"]), state(f"is={name}")["passes"]) for name in models}
    assert found == {
        "cube": (["up"], ["opaque", "cutout"]),
        "stairs": (["down", "east"], ["opaque"]),
        "glass": ([], ["translucent"]),
    }
    assert baked.faces(1) == dict.fromkeys(["east", "west", "bottom", "south", "north"], "m:holes") | {"top": "m:t"}


def test_a_tinted_block_gets_a_colour_from_the_colormap():
    flags = mod({"variants": {"": {"model": "m:block/a"}}}, {"a": model(box([0, 0, 0], [16, 16, 16], tintindex=0))})
    write(
        "p/assets/minecraft/textures/colormap",
        {f"{name}.png": flat((9, 200, 7, 255), 256) for name in ("grass", "foliage")},
    )
    assert bake(*flags).manifest["blocks"][0]["tint"] == [9, 200, 7, 255]


def test_the_blocks_of_a_definition_answer_too():
    write(".", {"p/a.png": noise(1), "b.txt": '1 c "C" cube a\n2 p "P" plant a\n3 o "O" own a'})
    bake("b.txt", "-p", "p")
    assert [len(state(key=key)["quads"]) for key in "cpo"] == [6, 4, 0] and len(state(key="c")["covers"]) == 6


def test_the_fallback_gives_only_what_is_referred_to():
    flags = mod({"variants": {"": {"model": "block/fence"}}}, {})
    game = {"models/block/fence.json": {"textures": {"t": "block/oak"}, "elements": [FULL]}}
    game |= {"textures/block/oak.png": noise(1), "textures/block/idle.png": b"", "blockstates/idle.json": "{"}
    write("game/assets/minecraft", game)
    assert bake(*flags, "--include", "m:t").codes == ["needs-game"]
    baked = bake(*flags, "--fallback", "game", "--strict")
    assert (baked.names, baked.diagnostics, [block["key"] for block in baked.manifest["blocks"]]) == (
        ["oak"],
        [],
        ["m:b"],
    )


def test_a_higher_blockstate_replaces_state_by_state():
    models, pictures = marked(["low", "high"])
    flags = mod({"variants": {f"a={n}": {"model": "m:block/low"} for n in "12"}}, models, **pictures)
    write("top", pack_metadata() | {"assets/m/blockstates/b.json": {"variants": {"a=2": {"model": "m:block/high"}}}})
    bake(*flags, "-p", "top")
    assert (textures("a=1"), textures("a=2")) == (["low"], ["high"])


def test_every_kind_of_atlas_source():
    sheet = noise(1, 32, 16)
    sources = [
        {"type": "directory", "source": "more", "prefix": "x/"},
        {"type": "minecraft:single", "resource": "m:gui/a", "sprite": "m:one"},
        {"type": "filter", "pattern": {"path": "gone"}},
        {
            "type": "unstitch",
            "resource": "m:gui/sheet",
            "divisor_x": 2,
            "regions": [{"sprite": "m:cut", "x": 1, "y": 0, "width": 1, "height": 1}],
        },
        {
            "type": "paletted_permutations",
            "textures": ["m:gui/a"],
            "palette_key": "m:gui/key",
            "permutations": {"blue": "m:gui/blue"},
        },
    ]
    images = {"more/deep/b": noise(2), "more/gone": noise(3), "gui/a": flat(RED), "gui/sheet": sheet}
    images |= {"gui/key": np.array([[GREEN, RED]], np.uint8), "gui/blue": np.array([[RED, BLUE]], np.uint8)}
    write("p", {f"assets/m/textures/{name}.png": pixels for name, pixels in images.items()})
    write("p", {"assets/minecraft/atlases/blocks.json": {"sources": sources}})
    sprites = ["m:x/deep/b", "m:one", "m:cut", "m:gui/a_blue"]
    names = {side: sprite for side, sprite in zip(SIDES, sprites, strict=False)}
    faces = {side: {"texture": f"#{side}"} for side in names}
    flags = mod(
        {"variants": {"": {"model": "m:block/a"}}}, {"a": {"textures": names, "elements": [FULL | {"faces": faces}]}}
    )
    baked = bake(*flags, "--strict")
    for sprite, pixels in zip(sprites, [noise(2), flat(RED), sheet[:, 16:], flat(BLUE)], strict=True):
        assert (baked.tile(sprite) == pixels).all(), sprite
    assert bake("-p", "p").names == ["m:t"]
    assert bake("-p", "p", "--include", "m:x/*").names == ["m:t", "m:x/deep/b"]


def test_a_jar_a_nested_jar_and_a_source_tree_are_one_mod():
    def facts(pack):
        baked = bake("-p", pack, "--models", "--strict")
        return baked.names, baked.manifest["shapes"], Path("out/a.ktx2").read_bytes()

    files = java_mod()
    write("plain", files)
    shutil.move(shutil.make_archive("inner", "zip", "plain"), "inner.jar")
    write("outer", {"META-INF/jars/inner.jar": Path("inner.jar").read_bytes(), "assets/o/lang/en_us.json": {}})
    write("outer", {"fabric.mod.json": {"jars": [{"file": "META-INF/jars/inner.jar"}]}})
    shutil.move(shutil.make_archive("outer", "zip", "outer"), "outer.jar")
    write(
        "tree", {f"src/{'generated' if 'models' in path else 'main'}/resources/{path}": c for path, c in files.items()}
    )
    assert facts("plain") == facts("inner.jar") == facts("outer.jar") == facts("tree")

    for loader in ("common", "fabric", "forge"):
        shutil.copytree("tree", f"many/{loader}")
    assert facts("many") == facts("plain")


def test_a_lock_keeps_the_ids_of_blocks_which_follow_the_definitions():
    def ids():
        baked = bake("b.txt", "-p", "p", "--models", "--lock", "ids.lock")
        return {block["key"]: block["id"] for block in baked.manifest["blocks"]}

    write("p", java_mod())
    write(".", {"b.txt": '7 rock "Rock" cube m:ore'})
    assert ids() == {"rock": 7, "m:ore": 8, "m:post": 9}
    shutil.copy("p/assets/m/blockstates/ore.json", "p/assets/m/blockstates/anvil.json")
    assert ids() == {"rock": 7, "m:ore": 8, "m:post": 9, "m:anvil": 10}


def test_diff_reports_a_changed_shape():
    quads(FULL)
    shutil.copytree("out", "old")
    quads(box([0, 0, 0], [16, 8, 16]))
    report = json.loads(run("diff", "old/a.atlas", "out/a.atlas", "--report", "json", status=1).stdout)
    assert [list(block["changes"]) for block in report["blocks"]["changed"]] == [["shape"]]


def test_a_cycle_of_models_is_named_and_drawn_as_missing():
    write("p", java_mod() | {"assets/m/models/block/pillar.json": {"parent": "m:block/post"}})
    (cycle,) = diagnose("bake", "-p", "p", "--models", "--strict", "-o", "out/a", status=1)
    assert "m:block/post -> m:block/pillar -> m:block/post" in cycle["message"] and not Path("out").exists()
    bake("-p", "p", "--models")
    assert {quad["texture"] for quad in state(key="m:post")["quads"]} == {"atlasbake:missing"}
    assert {quad["texture"] for quad in state(key="m:ore")["quads"]} == {"m:ore"}


def test_a_loaders_model_warns_once_and_is_a_cube():
    variants = {f"a={n}": {"model": "m:block/a", "y": 90 * n} for n in range(3)}
    assert bake(*mod({"variants": variants}, {"a": {"loader": "m:pipes"}}), "--include", "m:t").codes == [
        "unknown-shape"
    ]
    assert textures("a=1") == ["atlasbake:missing"] * 6


@pytest.mark.parametrize(
    ("blockstate", "models", "words"),
    [
        ({"multipart": [{"apply": {"model": "m:block/n0"}}] * 513}, {}, "512 parts"),
        (
            {"variants": {"": {"model": "m:block/n0"}}},
            {f"n{n}": {"parent": f"m:block/n{n + 1}"} for n in range(70)},
            "64 ancestors",
        ),
        (
            {"variants": {"": {"model": "m:block/a"}}},
            {"a": model(*[box([0] * 3, [1] * 3, sides=["up"])] * 4097)},
            "4096 elements",
        ),
    ],
)
def test_limits_are_named(blockstate, models, words):
    (found,) = diagnose("bake", *mod(blockstate, models), "-o", "out/a", status=1)
    assert found["code"] == "bad-model" and words in found["message"]


def test_files_as_people_save_them_give_the_same_bake():
    def baked(encode):
        write("p", {path: encode(c) if isinstance(c, str) else c for path, c in java_mod().items()})
        return bake("-p", "p", "--models").manifest["shapes"], Path("out/a.ktx2").read_bytes()

    clean = baked(str.encode)
    assert baked(lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")) == clean
    assert baked(lambda text: text.encode("utf-16")) == clean


def test_javamod_needs_nothing_of_the_game(shared):
    baked = bake("-p", shared / "data/javamod", "--models", "--strict", "-j", 1)
    assert len(baked.manifest["blocks"]) == 126 and set(codes(baked.diagnostics)) <= {"many-layers", "mip-hint"}
    assert not any(0 in mesh.get("textures", []) for mesh in baked.manifest["meshes"])
    first = snapshot("out")
    bake("-p", shared / "data/javamod", "--models", "--strict", "-j", 4)
    assert snapshot("out") == first
