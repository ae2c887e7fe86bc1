"""Java items in both of their forms."""

import json
from pathlib import Path

import pytest
from kit import RED, bake, flat, noise, run, write
from mods import box, pack_metadata


def flat_model(*layers, **more):
    return {"parent": "item/generated", "textures": {f"layer{n}": name for n, name in enumerate(layers)}, **more}


def leaf(name, **more):
    return {"type": "model", "model": f"m:item/{name}", **more}


def mod(files, number=46):
    own = {f"textures/item/{name}.png": noise(ord(name)) for name in "abc"}
    own |= {f"models/item/{name}.json": flat_model(f"m:item/{name}") for name in "abc"}
    write("p", pack_metadata(number) | {f"assets/m/{path}": content for path, content in (own | files).items()})
    return "-p", "p", "--items"


def item(key="m:x"):
    return json.loads(run("inspect", "out/a.atlas", "--item", key, "--json").stdout)["item"]


def shown(key="m:x"):
    return sorted({quad["texture"].removeprefix("m:item/") for quad in item(key)["quads"]})


@pytest.mark.parametrize(
    ("node", "wanted"),
    [
        ({"type": "condition", "property": "broken", "on_true": leaf("a"), "on_false": leaf("b")}, ["b"]),
        (
            {
                "type": "select",
                "property": "display_context",
                "cases": [{"when": ["ground", "gui"], "model": leaf("a")}],
                "fallback": leaf("b"),
            },
            ["a"],
        ),
        (
            {
                "type": "select",
                "property": "trim_material",
                "cases": [{"when": "gold", "model": leaf("a")}],
                "fallback": leaf("b"),
            },
            ["b"],
        ),
        (
            {
                "type": "range_dispatch",
                "property": "time",
                "entries": [{"threshold": t, "model": leaf(n)} for t, n in ((0.5, "a"), (0, "c"), (-1, "b"))],
            },
            ["c"],
        ),
        (
            {"type": "range_dispatch", "property": "time", "entries": [{"threshold": 1, "model": leaf("a")}]},
            ["atlasbake:missing"],
        ),
        (
            {"type": "minecraft:composite", "models": [leaf("a"), {"type": "bundle/selected_item"}, leaf("c")]},
            ["a", "c"],
        ),
        ({"type": "empty"}, []),
    ],
)
def test_each_node_takes_its_default_pick(node, wanted):
    bake(*mod({"items/x.json": {"model": node}, "items/y.json": {"model": leaf("a")}}), "--strict")
    assert shown() == wanted


def test_overrides_and_templates_of_the_older_form():
    overrides = [{"predicate": {"pull": value}, "model": f"m:item/{name}"} for value, name in ((0, "b"), (1, "c"))]
    files = {"models/item/x.json": flat_model("m:item/a", overrides=overrides)}
    files |= {"models/item/base.json": {"parent": "item/generated"}}
    files |= {"models/item/y.json": {"parent": "m:item/base", "textures": {"layer0": "m:item/a"}}}
    baked = bake(*mod(files, 34), "--strict")
    assert [one["key"] for one in baked.manifest["items"]] == ["m:a", "m:x", "m:y"]
    assert shown() == ["b"]


def test_a_flat_item_without_layers_gets_a_warning_and_no_clear_icon():
    arguments = mod({"models/item/x.json": {"parent": "item/generated"}}, 34)
    told = run("icons", *arguments, "-o", "icons").stderr
    assert "'m:x' has no icon, because its flat model has no texture 'layer0'" in told
    assert sorted(path.stem for path in Path("icons/m").iterdir()) == ["a", "b", "c"]


@pytest.mark.parametrize(("bare", "kind"), [("lower", "code"), ("upper", "empty")])
def test_a_mods_block_that_has_no_elements_by_default_is_drawn_in_code(bare, kind):
    variants = {
        f"half={half}": {"model": "m:block/bare" if half == bare else "m:block/full"} for half in ("lower", "upper")
    }
    full = {"textures": {"t": "m:item/a"}, "elements": [box([0, 0, 0], [16, 16, 16])]}
    files = {"blockstates/x.json": {"variants": variants}, "models/block/bare.json": {}, "models/block/full.json": full}
    arguments = mod(files, 34)
    bake(*arguments)
    assert json.loads(run("inspect", "out/a.atlas", f"m:x[half={bare}]", "--json").stdout)["state"]["kind"] == kind
    run("icons", *arguments, "-o", "icons")
    assert Path("icons/m/x.png").exists() == (kind == "empty")


def test_a_flat_item_has_a_rim_around_its_texels_and_a_tint_for_each_layer():
    dot = flat((0, 0, 0, 0))
    dot[2:4, 5] = RED
    tints = [{"type": "constant", "value": [1, 0, 0]}, {"type": "dye", "default": 0x80010203 - (1 << 32)}]
    files = {"textures/item/a.png": dot, "models/item/a.json": flat_model("m:item/a", "m:item/b")}
    bake(*mod(files | {"items/x.json": {"model": leaf("a", tints=tints)}}))
    quads = item()["quads"]
    assert {(quad["texture"], *quad["color"]) for quad in quads} == {
        ("m:item/a", 255, 0, 0, 255),
        ("m:item/b", 1, 2, 3, 128),
    }
    rims = {
        q["facing"]: sorted({(16 * x, 16 * y) for x, y, _ in q["positions"]})
        for q in quads[2:]
        if q["texture"] == "m:item/a"
    }
    assert rims == {
        "east": [(6, 12), (6, 14)],
        "west": [(5, 12), (5, 14)],
        "up": [(5, 14), (6, 14)],
        "down": [(5, 12), (6, 12)],
    }


def test_each_display_context_comes_whole_from_the_nearest_model():
    hand = {"rotation": [1, 2, 3], "translation": [4, 5, 600]}
    parent = {"display": {"gui": {"rotation": [9, 9, 9]}, "thirdperson_righthand": hand}}
    own = {
        "parent": "m:item/b",
        "display": {"gui": {"scale": [2, 2, 2]}},
        "textures": {"t": "m:item/a"},
        "elements": [box([0, 0, 0], [1, 1, 1])],
    }
    bake(*mod({"models/item/a.json": own, "models/item/b.json": parent, "items/x.json": {"model": leaf("a")}}))
    display = item()["display"]
    assert display["gui"].get("rotation", [0, 0, 0]) == [0, 0, 0] and display["gui"]["scale"] == [2, 2, 2]
    assert [display["thirdperson_lefthand"][key] for key in ("rotation", "translation")] == [[1, -2, -3], [-4, 5, 80]]


def test_a_special_model_takes_the_shape_of_its_block():
    node = {"type": "special", "base": "m:item/base", "model": {"type": "chest", "texture": "m:elm"}}
    files = {
        "items/x.json": {"model": node},
        "models/item/base.json": {},
        "textures/entity/chest/elm.png": noise(1, 64),
    }
    bake(*mod(files), "--strict")
    assert [quad["texture"] for quad in item()["quads"]] == ["m:entity/chest/elm"] * 18


def test_the_items_atlas_may_make_textures():
    source = {
        "type": "paletted_permutations",
        "textures": ["m:trim"],
        "palette_key": "m:key",
        "permutations": {"gold": "m:gold"},
    }
    files = {
        "textures/trim.png": flat(RED),
        "textures/key.png": flat(RED, 1),
        "textures/gold.png": flat((9, 8, 7, 255), 1),
    }
    write("p", {"assets/minecraft/atlases/items.json": {"sources": [source]}})
    files |= {"models/item/a.json": flat_model("m:trim_gold"), "items/x.json": {"model": leaf("a")}}
    assert tuple(bake(*mod(files, 75), "--strict").tile("m:trim_gold")[0, 0]) == (9, 8, 7, 255)
