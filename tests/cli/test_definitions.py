import pytest
from kit import bake, codes, diagnose, noise, run, snapshot, write

FACES = ("east", "west", "top", "bottom", "south", "north")


@pytest.fixture(autouse=True)
def textures():
    names = [*"abcdef", "stone", "café"]
    write("assets/textures", {f"{name}.png": noise(seed) for seed, name in enumerate(names)})


def blocks(text, *more):
    write(".", {"blocks.mccpp": text})
    return bake("blocks.mccpp", *more)


@pytest.mark.parametrize(
    ("line", "faces", "warnings"),
    [
        ("1: texture.top a, texture.y b, texture.sides c, texture.x d", "ddabcc", []),
        ("1: texture.right a, texture.back b, texture.all c", "accccb", []),
        ("1: texture.east a, texture.west b, texture.south c, texture.z d, texture.all e", "abeecd", []),
        ("1: texture.all a, texture.all b", "bbbbbb", ["no-effect"]),
        ("1: texture.all a, texture.sides b, texture.y c", "bbccbb", ["no-effect"]),
        ("1: model torch, texture.all a, texture.sides b, texture.y c", "bbccbb", []),
        ("0: texture.all a, texture.top b\n1: sameas 0, texture.all c", "ccbccc", []),
        ("0: texture.all a\n1: texture.top b, sameas 0", "aaaaaa", ["no-effect"]),
        ("1: texture.all a\n1: texture.all b", "bbbbbb", ["duplicate-block"]),
        ("1: texture.all a, texture.tpo b, modle x", "aaaaaa", ["misspelt-property"] * 2),
        ('1 key "Name" cube a b c d e f', "deafcb", []),
        ('1 key "Name" cube a', "aaaaaa", []),
        ('1 model "Name" cube a', "aaaaaa", []),
        ("1: texture.all a, light 3 MODEL plant", "aaaaaa", ["no-effect"]),
        ('1 key "Name" cube a b', "bbabbb", ["short-face-list"]),
    ],
)
def test_faces(line, faces, warnings):
    result = blocks(line)
    assert "".join(result.faces(1)[face] for face in FACES) == faces
    assert result.codes == warnings


def test_ids_follow_first_use_and_not_the_packs():
    write("pack", {"b.png": noise(0), "aa.png": noise(50)})
    text = "5: texture.top b, texture.all c\n1: texture.all a"
    assert blocks(text).names == blocks(text, "-p", "pack").names == ["c", "b", "a"]
    assert blocks(text, "--include", "[de]", "--exclude", "b").names == ["c", "a", "d", "e"]


def test_engine_properties_and_model_are_kept():
    result = blocks('7: name "A", model models.plant, texture.all a, light 15, box [1, 2], tip "x, y"')
    block = result.manifest["blocks"][0]
    assert (block["model"], block["all"], result.textures["a"]["uses"]) == ("plant", 1, 6)
    assert [(p["key"], p["value"]) for p in block["properties"]] == [
        ("light", "15"),
        ("box", "[1, 2]"),
        ("tip", "x, y"),
    ]


def test_unset_face_shows_the_placeholder():
    result = blocks("1: texture.sides a")
    assert result.codes == ["unset-face"] and result.faces(1)["top"] == "unknown"
    assert result.textures["unknown"]["tile"] == 0
    assert tuple(result.tile(0)[0, 0]) == (255, 0, 255, 255)


def test_a_later_file_replaces_quietly():
    write(".", {"mod.mccpp": "1: sameas 2\n"})
    result = blocks("1: texture.all a\n2: texture.all b", "mod.mccpp")
    assert (result.codes, result.names) == ([], ["b"])


CLEAN = '1: name "Café, #1: Jack\'s", texture.all café, texture.top stone\n2 b "B" cube a\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace(" texture", "\t\u00a0 texture").replace("1: n", "  1\u00a0:n"),
        CLEAN.replace("name", "NAME").replace("texture.all", "Texture.ALL").replace("cube", "CUBE"),
        CLEAN.replace('"C', "“C").replace('s"', "s”").encode("cp1252"),
        CLEAN.replace('"', "'"),
        CLEAN.replace("stone", "stone.PNG, # the top"),
        CLEAN.replace("stone", '"minecraft:block/stone"'),
    ],
)
def test_saved_any_way(saved):
    assert blocks(CLEAN).manifest["blocks"][0]["name"] == "Café, #1: Jack's"
    clean = snapshot("out")
    assert blocks(saved).codes == [] and snapshot("out") == clean


def test_every_problem_is_reported_with_its_place():
    lines = [
        ("stone is a block", "definition-syntax", 1),
        ("-1: texture.all a", "block-id", 1),
        ("99999999999999999999: texture.all a", "block-id", 1),
        ("4: sameas 77", "unknown-sameas", 11),
        ('5: name "Open, texture.all a', "definition-syntax", 9),
        ('6: name "é" texture.all a', "definition-syntax", 13),
        ('7 name "A", texture.all a', "definition-syntax", 1),
        ("8: texture.all ston", "missing-texture", 16),
        ("9: texture.all Stone", "name-case", 16),
        ("10: texture.all ../../blocks", "missing-texture", 17),
        ('11 k "K" cube a a a a a a a', "definition-syntax", 27),
        ("12: name " + "x" * 70000, "limit-exceeded", 1),
    ]
    write(".", {"b.mccpp": "\n".join(line for line, _, _ in lines)})
    assert "missing-texture" in codes(diagnose("check", "b.mccpp", "--levels", 9, status=2))
    found = diagnose("bake", "b.mccpp", "-o", "out/a", status=1)
    wanted = [("b.mccpp", number, column, code) for number, (_, code, column) in enumerate(lines, 1)]
    assert [(d["file"], d["line"], d["column"], d["code"]) for d in found] == wanted
    assert all("; " in d["message"] for d in found)
    assert "did you mean 'stone'?" in found[7]["message"]


def test_base_pack_is_found_once():
    write(".", {"data/b.mccpp": "1: texture.all a", "pack/a.png": noise(9)})
    for named in ([], ["-p", "assets/textures/"], ["-p", "."]):
        result = bake("data/b.mccpp", "-p", "pack", *named)
        assert len(result.manifest["packs"]) == 2 and result.textures["a"]["source"]["pack"] == 1
    assert codes(diagnose("check", "data/b.mccpp", "--no-base-pack", status=1)) == ["empty-atlas"]


def test_failed_bake_keeps_the_outputs():
    blocks("1: texture.all a")
    before = snapshot("out")
    write(".", {"blocks.mccpp": "1: texture.all b\n2: texture.all nothing"})
    run("bake", "blocks.mccpp", "-o", "out/a", status=1)
    assert snapshot("out") == before


@pytest.mark.parametrize("tail", [b"\xd8\x3d", b"\xd8\x3d\xde"])
def test_utf16_that_is_cut_off_inside_a_character(tail):
    write(".", {"b.mccpp": f"\ufeff1: texture.all stone # {'long ' * 9}".encode("utf-16-be") + tail})
    assert bake("b.mccpp").names == ["stone"]
