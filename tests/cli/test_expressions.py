"""Textures made from others: expressions, sheets, variants and slots."""

import json
import subprocess
from pathlib import Path

import kit
import numpy as np
import pytest
from kit import BLUE, GREEN, RED, flat, noise
from PIL import Image

CLEAR = (0, 0, 0, 0)
INEXACT = ("[hsl", "[colorizehsl", "[contrast", "[overlay", "[hardlight")


def compose(textures, *arguments, **config):
    kit.write(".", {"atlasbake.json": {"textures": textures, **config}})
    return kit.bake("-p", "p", *arguments)


def half(color):
    """The top half alone."""
    pixels = flat(CLEAR)
    pixels[:8] = color
    return pixels


@pytest.mark.parametrize(
    ("lines", "pack", "pictures"),
    [("expressions.txt", ".", "expressions"), ("_reference/cases.txt", "_reference/noise", "cases")],
)
def test_every_texel_is_the_real_engines(shared, lines, pack, pictures):
    root = shared / "data/luanti"
    by_size = {}
    for number, line in enumerate((root / lines).read_text().splitlines(), 1):
        expected = np.array(Image.open(root / f"_reference/{pictures}/{number}.png").convert("RGBA")).astype(int)
        by_size.setdefault(expected.shape[1::-1], {})[f"case{number}"] = (line, expected)
    assert sum(map(len, by_size.values())) >= 58
    for (width, height), cases in by_size.items():
        blocks = "".join(f"{index}: model any, texture.all {name}\n" for index, name in enumerate(cases))
        config = {"textures": {name: case[0] for name, case in cases.items()}, "rules": {"match": "*", "fill": False}}
        kit.write(".", {"b.mccpp": blocks, "atlasbake.json": config})
        bake = kit.bake("b.mccpp", "-p", root / pack, "--tile-size", f"{width}x{height}", "--levels", 1)
        for name, (line, expected) in cases.items():
            assert not any(fact["kind"] == "resized" for fact in bake.textures[name]["details"]), line
            assert np.abs(bake.tile(name) - expected).max() <= any(word in line for word in INEXACT), line


def test_a_pack_that_replaces_a_part_changes_the_whole_and_a_file_of_that_name_wins():
    kit.write(".", {"p/dirt.png": flat(RED), "p/edge.png": half(GREEN), "q/dirt.png": flat(BLUE, 32)})
    bake = compose({"side": "dirt^edge.png"}, "-p", "q", "--depfile", "a.d")
    assert tuple(bake.tile("side")[0, 0]) == GREEN and tuple(bake.tile("side")[31, 0]) == BLUE
    parts = [(fact["pack"], fact["text"]) for fact in bake.textures["side"]["details"] if fact["kind"] == "part"]
    assert parts == [(1, "dirt.png"), (0, "edge.png")]
    story = kit.run("inspect", "out/a.atlas", "side").stdout
    assert "dirt^edge.png" in story and "dirt.png in q" in story and "edge.png in p" in story
    kit.write("q", {"side.png": flat(RED, 32)})
    assert (compose({"side": "dirt^edge.png"}, "-p", "q").tile("side") == RED).all()


def test_a_definition_writes_expressions_and_depends_on_their_parts():
    blocks = '1: texture.all "a.png^[mask:b.png\\^[invert\\:r"\n2: texture.all "x^y.png"\n3: texture.all x^y\n'
    kit.write(".", {"p/a.png": flat((255,) * 4), "p/b.png": flat(GREEN), "p/x^y.png": flat(BLUE), "b.mccpp": blocks})
    bake = kit.bake("b.mccpp", "-p", "p", "--depfile", "a.d")
    assert bake.names == ["a.png^[mask:b.png\\^[invert\\:r", "x^y"]
    assert (bake.tile(bake.names[0]) == (255, 255, 0, 255)).all() and (bake.tile("x^y") == BLUE).all()
    assert "p/a.png" in Path("a.d").read_text() and "p/b.png" in Path("a.d").read_text()


def test_parts_take_aliases_their_own_rules_and_the_colour_key():
    keyed = flat((255, 0, 255, 255))
    keyed[:8] = 255
    kit.write("p", {"soil.png": flat(RED), "edge.png": keyed})
    rules = [{"match": "edge", "tint": "00ff00"}]
    bake = compose({"side": "dirt^edge"}, "--color-key", "ff00ff", aliases={"dirt": "soil"}, rules=rules)
    assert tuple(bake.tile("side")[0, 0]) == GREEN and tuple(bake.tile("side")[15, 0]) == RED


def test_an_alias_may_be_an_expression_where_all_its_parts_are():
    kit.write(".", {"p/side.png": flat(RED), "q/a.png": flat(BLUE)})
    assert (compose({}, "-p", "q", aliases={"side": "a^b"}).tile("side") == RED).all()
    kit.write("q", {"b.png": half(GREEN)})
    assert tuple(compose({}, "-p", "q", aliases={"side": "a^b"}).tile("side")[15, 0]) == BLUE


def test_animated_parts_play_together_and_a_bare_strip_is_one_image():
    two, three = np.vstack([flat(RED), flat(BLUE)]), np.vstack([half(GREEN), half(RED), half(BLUE)])
    timings = {"a.png.mcmeta": {"animation": {"frametime": 3}}, "b.png.mcmeta": {"animation": {"frametime": 1}}}
    kit.write("p", {"a.png": two, "b.png": three, "bare.png": three, **timings})
    rules = [{"match": "played", "animation": {"frametime": 5}}]
    bake = compose({"both": "a^b", "one": "bare^[verticalframe:3:1", "played": "bare^[noalpha"}, rules=rules)
    shown = [(tuple(bake.tile(tile)[0, 0]), tuple(bake.tile(tile)[15, 0]), n) for tile, n in bake.steps("both")]
    assert shown == [(top, bottom, 1) for bottom in (RED, BLUE) for top in (GREEN, RED, BLUE)]
    assert "animation" not in bake.textures["one"] and tuple(bake.tile("one")[0, 0]) == RED
    assert [(tuple(bake.tile(t)[0, 0]), n) for t, n in bake.steps("played")] == [(GREEN, 5), (RED, 5), (BLUE, 5)]


def test_material_maps_follow_the_geometry():
    normal, specular = noise(1, opaque=False), noise(2, opaque=False)
    normal[..., :2] = (200, 128)
    kit.write("p", {"a.png": flat(RED), "a_n.png": normal, "a_s.png": specular, "b.png": half(GREEN)})
    bake = compose({"turned": "a^[transformR90^[brighten", "covered": "a^b", "under": "b^(a^[sheet:2x2:1,1)"}, "--maps")
    assert (bake.tile("turned", kind=".specular") == np.rot90(specular)).all()
    assert (bake.tile("turned", kind=".normal")[..., :2] == (128, 55)).all()  # what leant right now leans up
    covered = bake.tile("covered", kind=".specular")
    assert (covered[:8] == 0).all() and (covered[8:] == specular[8:]).all()
    under = bake.tile("under", kind=".normal")
    assert (under[:8, :8] == normal[8:, 8:]).all() and (under[8:] == (127, 127, 255, 255)).all()


@pytest.mark.parametrize(
    ("expression", "at", "code", "words"),
    [
        ("stone^stoen", "stoen", "missing-texture", "did you mean 'stone'"),
        ("stone^[colourize:red", "[colourize", "bad-expression", "did you mean 'colorize'"),
        ("stone^[opacity:half", "half", "bad-expression", "write [opacity:RATIO"),
        ("stone^[multiply:#12", "#12", "bad-expression", "a colour"),
        ("stone^[mask:stone\\^[opacity\\:x", "x", "bad-expression", "a number"),
        ("stone^(stone", "(", "bad-expression", "add a )"),
        ("stone)", ")", "bad-expression", "closes nothing"),
        ("[brighten", "[", "bad-expression", "put one before it"),
        ("[inventorycube{a{b{c", "[", "bad-expression", "[inventorycube draws an icon"),
        ("stone^[sheet:2x2:7,0", "7", "bad-expression", "from 0 to 1"),
        ("stone^[sheet:32x1:0,0", "[", "bad-expression", "16x16 image cannot be cut"),
        ("stone^[transformQ", "Q", "bad-expression", "R90"),
        ("stone^made", "made", "bad-expression", "made from itself"),
        ("stone^[resize:23000x23000", "[", "bad-expression", "too many texels"),
        ("[png:AAAA", "AAAA", "bad-expression", ";"),
    ],
)
def test_a_fault_is_named_with_its_column(expression, at, code, words):
    line = json.dumps({"textures": {"made": expression}})
    kit.write(".", {"p/stone.png": flat(RED), "atlasbake.json": line})
    (found,) = kit.diagnose("bake", "-p", "p", "-o", "a", status=1)
    assert (found["code"], found["column"]) == (code, line.rindex(at) + 1) and words in found["message"]
    assert kit.bake("-p", "p", "--lenient").textures["made"]["tile"] == 0


@pytest.mark.parametrize(
    ("textures", "words"),
    [
        ({"a": "b^stone", "b": "(a)"}, "a -> b -> a"),
        ({"stone": "stone^[brighten"}, "stone -> stone"),
        ({"a": "(" * 40 + "stone" + ")" * 40}, "nested over 32"),
        ({"a": "stone" + "^[brighten" * 600}, "over 512 steps on top"),
        ({"t0": "stone"} | {f"t{n + 1}": f"t{n}^t{n}" for n in range(30)}, "over 16384 steps"),
        ({"a": "[fill:8000x8000:red" + "^[brighten" * 9}, "too many texels"),
    ],
)
def test_circles_and_runaways_are_refused(textures, words):
    kit.write(".", {"p/stone.png": flat(RED), "atlasbake.json": {"textures": textures}})
    found = kit.diagnose("check", "-p", "p", status=1, timeout=20)
    assert set(kit.codes(found)) == {"bad-expression"} and any(words in one["message"] for one in found)


def sheet_of(cells, columns):
    return np.vstack([np.hstack(cells[at : at + columns]) for at in range(0, len(cells), columns)])


def test_a_sheet_is_replaced_whole_or_by_the_cell():
    cells = [noise(seed) for seed in range(12)]
    kit.write(".", {"p/t.png": sheet_of(cells, 4), "p/t/2.png": flat(RED), "q/t/11.png": flat(BLUE)})
    bake = kit.bake("-p", "p", "-p", "q", "--sheet", "t=4x3")
    assert sorted(bake.names) == sorted(f"t/{n}" for n in range(12))
    assert (
        (bake.tile("t/6") == cells[6]).all() and (bake.tile("t/11") == BLUE).all() and (bake.tile("t/2") == RED).all()
    )
    kit.write(".", {"r/t.png": flat(GREEN, 128, 96), "atlasbake.json": {"sheets": {"t": "4x3"}}})
    bake = kit.bake("-p", "p", "-p", "q", "-p", "r")
    assert bake.layout["tileWidth"] == 32 and (bake.tile("t/11") == GREEN).all()
    (found,) = kit.diagnose("check", "-p", "r", "--sheet", "t=5x3", status=1)[:1]
    assert found["code"] == "uneven-sheet" and "128x96" in found["message"] and "5x3" in found["message"]
    assert "idle-setting" in kit.bake("-p", "r", "--sheet", "tt=4x3").codes


def test_the_real_sheet_is_noticed_and_cut(shared):
    pack = shared / "data/sheet"
    (note,) = kit.bake("-p", pack).diagnostics
    assert note["code"] == "likely-sheet" and "--sheet texture=16x16 --color-key ff00ff" in note["message"]
    kit.write("game", {"texture.png": (pack / "texture.png").read_bytes()})
    kit.run("init", "game")
    bake = kit.bake("--config", "game/atlasbake.json")
    assert bake.names == [f"texture/{n}" for n in range(256)] and bake.layout["tiles"] <= 67 + 2
    source = np.array(Image.open(pack / "texture.png").convert("RGBA"))
    assert (bake.tile("texture/243") == source[240:, 48:64]).all() and (bake.tile("texture/15")[..., 3] == 0).all()


def test_a_lone_photograph_is_no_sheet(shared):
    for index, photo in enumerate(sorted((shared / "data/photo256").rglob("default_*stone.png"))[:4]):
        kit.write(f"p{index}", {"a.png": photo.read_bytes()})
        assert kit.bake("-p", f"p{index}").codes == []
    assert index == 3


def test_variants_and_slots_reach_the_manifest_the_header_and_an_extract():
    blocks = '1: name "Grass", texture.all stone, texture.glow "stone^[brighten"\n2: sameas 1, name "Path"\n'
    variants = {"stone": ["stone", {"texture": "stone^[transformR180", "weight": 3}]}
    kit.write(".", {"p/stone.png": noise(1), "b.mccpp": blocks, "atlasbake.json": {"variants": variants}})
    bake = kit.bake("b.mccpp", "-p", "p", "--slot", "glow", "--header", "ids.hpp")
    assert bake.codes == [] and bake.names == ["stone", "stone^[brighten", "stone^[transformR180"]
    assert bake.textures["stone"]["variants"] == [{"texture": 1, "weight": 1}, {"texture": 3, "weight": 3}]
    assert [block["slots"] for block in bake.manifest["blocks"]] == [[{"name": "glow", "texture": 2}]] * 2
    kit.write(".", {"use.cpp": '#include "ids.hpp"\nstatic_assert(a_atlas::slot_glow::path == 2);\n'})
    subprocess.run(["g++", "-std=c++17", "-fsyntax-only", "use.cpp"], check=True)

    kit.run("extract", "out/a.atlas", "-o", "back")
    again = kit.bake("--config", "back/atlasbake.json", stem="out/b")
    assert sorted(again.names) == sorted(bake.names)
    assert all((again.tile(name) == bake.tile(name)).all() for name in bake.names)
    assert [again.ids[one["texture"]] for one in again.textures["stone"]["variants"]] == [bake.ids[1], bake.ids[3]]


def test_an_opacity_written_as_a_fraction_is_named():
    kit.write(".", {"p/a.png": kit.noise(1), "atlasbake.json": {"textures": {"faint": "a^[opacity:0.5"}}})
    assert kit.bake("-p", "p").codes == ["loose-expression"]
