"""What `check` finds in Java packs, that its cures work, and that it raises no false alarm."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from kit import codes, diagnose, noise, run, write
from mods import box, java_mod, pack_metadata

MISTAKES = {
    "java-angle-for-mod-version": "refuses the angle 30",
    "java-bare-pack-format": '"min_format": 75',
    "java-client-resources": "m:block/oer",
    "java-folder-blockstate": "rename it to 'blockstates'",
    "java-formats-reversed": "above max_format",
    "java-item-def-absent": "items/gem.json",
    "java-item-layer1-only": "no layer0",
    "java-item-mixes-atlases": "mixes the atlases",
    "java-item-old-overrides": "ignores overrides",
    "java-item-texture-on-block": "items' atlas",
    "java-lang-syntax": "comma",
    "java-mipmap-strategy": "'nearest' is no mipmap_strategy",
    "java-no-particle": "no particle",
    "java-npot-item": "17x17",
    "java-overlay-formats": '"max_format": 88',
    "java-particle-texture": "particle/spark.png",
    "java-render-type-typo": "did you mean 'cutout'",
    "java-rotation-without-angle": "has no angle",
    "java-texture-object-too-early": "takes only a name",
    "java-tiny-block": "8x8",
    "java-uv-range": "uv leaves 0 to 16",
    "java-variant-duplicate-key": "written twice",
    "java-variant-value-typo": "did you mean 'true'",
    "java-variants-overlap": "both match",
    "java-variants-uncovered": "'facing=south,lit=false'",
    "luanti-bmp": "c.png",
}


def problems(*arguments):
    return [one for one in diagnose("check", *arguments, status=None) if one["severity"] != "note"]


@pytest.mark.parametrize(("case", "words"), MISTAKES.items())
def test_each_mistake_is_named(shared, case, words):
    found = diagnose("check", "-p", ".", "--strict", cwd=shared / "cases/mistakes" / case, status=1)
    (error,) = [one for one in found if one["severity"] == "error"]
    assert words in error["message"] and error["file"]


@pytest.mark.parametrize("case", ["armour-trim", "items-atlas", "missingno"])
def test_valid_packs_pass(shared, case):
    assert problems("-p", shared / "cases/valid" / case) == []


def test_coverage_is_judged_without_listing_the_product():
    keys = [",".join([f"p{n}=false" for n in range(last)] + [f"p{last}=true"]) for last in range(40)]
    write(
        "p",
        java_mod() | {"assets/m/blockstates/ore.json": {"variants": {key: {"model": "m:block/ore"} for key in keys}}},
    )
    (gap,) = problems("-p", "p")
    keys.append(",".join(f"p{n}=false" for n in range(40)))
    write("p", {"assets/m/blockstates/ore.json": {"variants": {key: {"model": "m:block/ore"} for key in keys}}})
    assert gap["code"] == "bad-variants" and problems("-p", "p") == []


def test_a_pack_may_replace_only_some_states():
    write("low", java_mod())
    write(
        "p", pack_metadata() | {"assets/m/blockstates/ore.json": {"variants": {"lit=true": {"model": "m:block/ore"}}}}
    )
    assert problems("--fallback", "low", "-p", "p") == []


def test_both_ends_of_a_declared_range_are_judged():
    turned = box([0, 0, 0], [9, 9, 9], "#wood") | {"rotation": {"origin": [8, 8, 8], "axis": "y", "angle": 10}}
    write("p", java_mod() | {"assets/m/models/block/pillar.json": {"elements": [turned]}})
    write("p", {"assets/m/items/gem.json": {"model": {"type": "model", "model": "m:item/gem"}}})
    for first, wanted in ((63, []), (46, ["bad-model"])):
        write("p", {"pack.mcmeta": {"pack": {"pack_format": 64, "supported_formats": [first, 64]}}})
        assert codes(problems("-p", "p")) == wanted


def test_an_unpainted_face_of_no_area_is_a_note_at_that_face():
    sheet = box([0, 0, 8], [16, 16, 8], "#wood", ["north"])
    sheet["faces"]["up"] = {"texture": "#missing"}
    write("p", java_mod() | {"assets/m/models/block/pillar.json": json.dumps({"elements": [sheet]}, indent=1)})
    (note,) = diagnose("check", "-p", "p", "--models", "--strict")
    assert "#missing" in Path(note["file"]).read_text().splitlines()[note["line"] - 1]


def test_unused_is_said_only_where_it_is_true():
    spare = {f"assets/m/textures/block/{name}.png": noise(1) for name in ("ore_e", "oil_still", "oil_flow", "spare")}
    write("p/src/main/resources", java_mod() | spare)
    unused = [one["file"] for one in diagnose("check", "-p", "p") if one["code"] == "unused-texture"]
    assert unused == ["p/src/main/resources/assets/m/textures/block/spare.png"]
    write("q/src/main", {"java/m/Mod.java": 'load("block/" + name);'})
    write("q/src/main/resources", java_mod() | spare)
    assert "unused-texture" not in codes(diagnose("check", "-p", "q"))
    write("p", {"build.gradle": "sourceSets.main.resources { srcDir 'src/generated/resources' }"})
    assert "unused-texture" not in codes(diagnose("check", "-p", "p"))


@pytest.mark.parametrize("game", [{}, {"pack_version": 34}])
def test_the_advised_metadata_is_taken(game):
    write("game", {f"assets/minecraft/models/block/{name}.json": {} for name in ("air", "block")})
    write("game", {"version.json": game or {"pack_version": {"resource_major": 69, "resource_minor": 0}}})
    write("p", {"assets/minecraft/textures/block/stone.png": noise(1)})
    (missing,) = problems("-p", "p", "--fallback", "game")
    write("p", {"pack.mcmeta": re.search(r"\{.*\}", missing["message"])[0]})
    assert problems("-p", "p", "--fallback", "game") == []


@pytest.mark.parametrize("wrong", ["block/Ore.png", "ore.png"])
def test_the_cure_for_a_misplaced_texture_works(wrong):
    write("p", java_mod())
    shutil.move("p/assets/m/textures/block/ore.png", f"p/assets/m/textures/{wrong}")
    (missing,) = [one for one in problems("-p", "p") if one["code"] == "missing-texture"]
    shutil.move(f"p/assets/m/textures/{wrong}", "p/" + re.search(r"move that file to (\S+)", missing["message"])[1])
    assert problems("-p", "p") == []


def test_the_cure_for_an_undefined_item_works():
    write("p", java_mod() | pack_metadata(46))
    (dead,) = problems("-p", "p")
    text, path = re.search(r"write (\{.*\}) to (\S+)", dead["message"]).groups()
    write("p", {path: text})
    assert problems("-p", "p") == []


def test_init_finds_the_jar_of_the_mods_version():
    for version in ("1.20.1", "1.21.4"):
        write(version, {f"assets/minecraft/models/block/{name}.json": {} for name in ("air", "block")})
        folder = write(f"home/.minecraft/versions/{version}", {"x": ""})
        shutil.move(shutil.make_archive("game", "zip", version), folder / f"{version}.jar")
    write("mod/src/main/resources", java_mod() | {"fabric.mod.json": {"depends": {"minecraft": "~1.20.1"}}})
    done = run("init", "mod", env=os.environ | {"HOME": str(Path("home").resolve())})
    (jar,) = json.loads(Path("mod/atlasbake.json").read_text())["fallback"]
    assert jar.endswith("versions/1.20.1/1.20.1.jar") and "pack format 15" in done.stdout


def test_github_gets_the_errors_first_and_one_notice_of_each_kind():
    write("p", java_mod() | {f"assets/m/textures/block/a{n}.png": noise(n) for n in range(30)})
    write("p", {"assets/m/textures/block/z.png": b"\x89PNG"})
    lines = run("check", "-p", "p", "--report", "github", status=1).stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["::error", "::notice"] and "30 more" in lines[1]


def test_a_variant_with_a_plain_name_is_no_mistake_before_1_13():
    variants = {name: {"model": "m:slab"} for name in ("normal", "all")}
    model = {"parent": "block/cube_all", "textures": {"all": "m:blocks/slab"}}
    write("p", pack_metadata(3) | {"assets/m/blockstates/slab.json": {"variants": variants}})
    write("p", {"assets/m/models/block/slab.json": model, "assets/m/textures/blocks/slab.png": noise(1)})
    assert problems("-p", "p", "--models") == []
