import json
import re
import shutil
from pathlib import Path

import kit
import mods
import pytest


@pytest.fixture
def pack():
    return kit.write("pack", {f"{name}.png": kit.noise(seed) for seed, name in enumerate(["dirt", "sand", "stone"])})


def diff(*options, status=1):
    return kit.run("diff", "old/a.atlas", "out/a.json", *options, status=status).stdout


def report():
    return json.loads(diff("--report", "json"))


def names(entries):
    return [entry["name"] for entry in entries]


def test_the_same_pixels_from_elsewhere_are_no_difference(pack):
    kit.bake("-p", pack, stem="old/a")
    kit.bake("-p", shutil.copytree(pack, "copy"))
    assert diff(status=0) == diff("--report", "markdown", status=0) == "No differences.\n"
    assert json.loads(diff("--report", "json", status=0))["identical"]


def test_one_texel_shows_without_the_images(pack):
    kit.bake("-p", pack, stem="old/a")
    sand = kit.noise(1)
    sand[3, 4, 0] ^= 1
    kit.bake("-p", kit.write(pack, {"sand.png": sand}))
    for image in Path().glob("*/a.ktx2"):
        image.unlink()
    found = report()
    assert names(found["textures"].pop("changed")) == ["sand"]
    assert not any(found["textures"].values()) and not found["layout"]
    assert found["meshesValid"] == {"byTile": True, "byId": True}
    assert "  - 'sand': pixels\n" in diff()


def test_added_removed_retimed_and_moved_textures(pack):
    kit.bake("-p", pack, stem="old/a")
    (pack / "sand.png").unlink()
    kit.bake("-p", kit.write(pack, {"clay.png": kit.noise(7), "stone.png": kit.noise(8, 16, 48)}))
    found = report()
    textures = found["textures"]
    assert (textures["added"], textures["removed"]) == ([{"id": 1, "name": "clay"}], [{"id": 2, "name": "sand"}])
    assert textures["changed"][0]["changes"]["animation"] == {"before": "still", "after": "3 steps in 6 ticks"}
    assert textures["moved"] == [{"name": "dirt", "id": {"before": 1, "after": 2}, "tile": {"before": 1, "after": 2}}]
    assert found["bytes"] == {"before": 4 * 1364, "after": 6 * 1364}
    assert found["meshesValid"] == {"byTile": False, "byId": False}
    assert "GPU memory: 5.3 KiB to 8.0 KiB (+2.7 KiB)" in diff()


def test_a_new_layout_keeps_only_meshes_by_id(pack):
    kit.bake("-p", pack, stem="old/a")
    kit.bake("-p", pack, "--layout", "grid")
    assert report()["layout"]["kind"] == {"before": "layers", "after": "grid"}
    assert "tiles or UVs must be rebuilt" in diff() and "texture ids stay valid" in diff()


def test_an_encoder_setting_alone_is_a_difference(pack):
    kit.bake("-p", pack, "--encoding", "bc7", stem="old/a")
    kit.bake("-p", pack, "--encoding", "bc7", "--quality", "best")
    assert list(report()["layout"]) == ["contentId"]


def test_blocks_are_compared_by_id_and_vacant_ids_are_not_textures(pack):
    before = '1: name "A", texture.all dirt\n2: name "B", texture.all sand, light 1\n3: name "C", texture.all stone\n'
    after = '2: name "B", texture.all sand, texture.top stone, light 2\n'
    after += '3: name "C", texture.all stone\n4: name "D", texture.all sand\n'
    kit.write(".", {"before.txt": before, "after.txt": after})
    kit.bake("before.txt", "-p", pack, "--lock", "ids.lock", stem="old/a")
    kit.bake("after.txt", "-p", pack, "--lock", "ids.lock")
    found = report()
    assert (names(found["blocks"]["added"]), names(found["blocks"]["removed"])) == (["D"], ["A"])
    changes = {"top": {"before": "sand", "after": "stone"}, "properties": {"before": "light 1", "after": "light 2"}}
    assert found["blocks"]["changed"] == [{"id": 2, "name": "B", "changes": changes}]
    assert (names(found["textures"]["added"]), names(found["textures"]["removed"])) == ([], ["dirt"])
    assert "- block 2 `B`: top `sand` to `stone`; properties `light 1` to `light 2`\n" in diff("--report", "markdown")


def test_a_renumbered_block_is_moved_and_another_in_its_place_is_new(pack):
    before = '1 rock "Rock" cube stone\n2 soil "Soil" cube dirt\n3: name "Beach", texture.all sand'
    after = '1 clay "Clay" cube stone\n5 soil "Earth" cube dirt\n6: name "Beach", texture.all sand'
    kit.write(".", {"before.txt": before, "after.txt": after})
    kit.bake("before.txt", "-p", pack, stem="old/a")
    kit.bake("after.txt", "-p", pack)
    blocks = report()["blocks"]
    assert [names(blocks[kind]) for kind in ("added", "removed", "changed")] == [["Clay"], ["Rock"], ["Earth"]]
    assert [(move["id"]["before"], move["id"]["after"]) for move in blocks["moved"]] == [(2, 5), (3, 6)]
    assert "Blocks moved (2)\n  - 'Earth': id 2 to 5\n" in diff()


def edited_mod(edits, start=()):
    """Returns the Markdown report of these edits."""
    kit.write("mod", mods.java_mod())
    kit.write("mod/assets/m", dict(start))
    kit.bake("-p", "mod", "--items", stem="old/a")
    kit.write("mod/assets/m", edits)
    kit.bake("-p", "mod", "--items")
    return diff("--report", "markdown")


def test_a_repainted_item_is_named():
    assert "- `m:gem`: has new pixels in `m:item/gem`\n" in edited_mod({"textures/item/gem.png": kit.noise(9)})
    assert names(report()["items"]["changed"]) == ["m:gem"]


def test_items_are_matched_by_key():
    gem = {"parent": "item/generated", "textures": {"layer0": "m:item/gem"}}
    said = edited_mod(
        {"models/item/amber.json": gem, "models/item/gem.json": gem | {"display": {"gui": {"scale": [2, 2, 2]}}}}
    )
    assert "### Items added (1)\n\n- `m:amber`\n" in said
    assert re.search(r"### Items changed \(1\)\n\n- `m:gem`: gui `.*scale 1 1 1` to `.*scale 2 2 2`\n", said)


def post(*boxes, **face):
    return {"models/block/pillar.json": {"elements": [mods.box(*box, "#wood", **face) for box in boxes]}}


TALL = ([6, 0, 6], [10, 16, 10])
WHEN = {"when": {"lit": "true", "side": "east|west"}, "apply": {"model": "m:block/ore"}}


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (post(([6, 0, 6], [10, 12.5, 10])), "measures 4x12.5x4 instead of 4x16x4"),
        (post(([5, 0, 6], [9, 16, 10])), "has faces moved or turned"),
        (post(TALL, ([7, 1, 7], [8, 2, 8])), "has 12 quads instead of 6"),
        (post(TALL, uv=[0, 0, 1, 1]), "has other UVs"),
        (post(TALL, cullface="up"), "is culled differently"),
        (
            {"models/block/post.json": {"parent": "m:block/pillar", "textures": {"wood": "m:block/ore"}}},
            "east, west, top, bottom, south, north `m:timber` to `m:ore`; shows `m:ore` instead of `m:timber`",
        ),
        (
            {"blockstates/post.json": {"multipart": [{"apply": {"model": "m:block/post"}}, WHEN]}},
            "gains a model where `lit=true,side=east|west`",
        ),
    ],
)
def test_a_change_of_shape_is_told_in_words(edits, words):
    said = edited_mod(edits)
    assert re.search(rf"^- block 2 `m:post`: (defaultState .*; )?{re.escape(words)}$", said, re.M), said
    assert "The shape of 1 block changed" in said


def test_hostile_names_stay_plain_text(pack):
    hostile = [
        "<img src=x onerror=y>",
        "[a](b) *c* @team",
        "`",
        "a``b`",
        "two\n# lines",
        "::error::\x1b[0m",
        'é "q" %s',
    ]
    kit.bake("-p", pack, stem="old/a")
    kit.bake("-p", kit.write(pack, {f"{name}.png": kit.noise(9) for name in hostile}))
    assert names(report()["textures"]["added"]) == sorted(hostile)
    assert not re.search(r"\x1b|^\s*(::|#)", diff(), re.M)

    lines = diff("--report", "markdown").split("### Textures added (7)\n\n")[1].split("\n\n")[0].splitlines()
    for line, name in zip(lines, sorted(hostile), strict=True):
        fence, inner = re.fullmatch(r"- (`+) ?(.*?) ?\1", line).groups()
        assert fence not in inner
        assert inner == name.replace("\n", "\\n").replace("\x1b", "\\u001b")


def test_markdown_fits_a_comment_however_much_changed(pack):
    kit.bake("-p", pack, stem="old/a")
    kit.bake("-p", kit.write(pack, {f"{'long' * 55}{index}.png": kit.noise(9, 1) for index in range(400)}))
    markdown = diff("--report", "markdown")
    listed, more = markdown.count("`long"), int(re.search(r"and (\d+) more", markdown)[1])
    assert len(markdown) < 65536 and listed + more == len(report()["textures"]["added"]) == 400


def test_html_is_written_beside_the_report_but_never_over_a_bake(pack):
    kit.bake("-p", pack, stem="old/a")
    kit.bake("-p", kit.write(pack, {"sand.png": kit.noise(9)}))
    assert diff("--html", "new/page.html") == diff()
    assert "sand" in Path("new/page.html").read_text(encoding="utf-8")
    before = kit.snapshot(".")
    for own in ("old/a.json", "out/a.ktx2"):
        diff("--html", own, status=2)
    assert kit.snapshot(".") == before


def test_a_missing_manifest_is_named_and_prints_no_report(pack):
    kit.bake("-p", pack)
    done = kit.run("diff", "old/a.atlas", "out/a.atlas", status=1)
    assert done.stdout == "" and done.stderr.startswith("old/a.atlas: error:")
