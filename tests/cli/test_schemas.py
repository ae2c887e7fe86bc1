"""The schemas and docs/reference/formats.md, held against what the program really reads and writes."""

import json
import re
import struct
from pathlib import Path

import binary_manifest
import jsonschema
import kit
import numpy as np
import pytest
import random_packs
from PIL import Image

MANIFEST, CONFIG, REPORT = (
    json.loads((kit.ROOT / f"schemas/{name}.schema.json").read_text()) for name in ("manifest", "config", "report")
)
FLAGS_ONLY = {"config", "no-config", "watch", "quiet", "verbose", "help", "list-images"}


def closed(schema):
    """Readers must put up with unknown members, but this release must not write any."""
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return inner | {"additionalProperties": False} if schema.get("type") == "object" else inner


def validate(document, schema):
    jsonschema.Draft202012Validator(schema).validate(document)


def config_errors(config):
    kit.write(".", {"pack/a.png": kit.noise(1), "atlasbake.json": {"packs": "pack"} | config})
    return [found for found in kit.diagnose("check", status=None) if found["code"] == "bad-config"]


def in_single_precision(value):
    if isinstance(value, dict):
        exact = ("uv", "uvs", "positions")
        return {k: np.float32(v).tolist() if k in exact else in_single_precision(v) for k, v in value.items()}
    return list(map(in_single_precision, value)) if isinstance(value, list) else value


def assert_manifests_agree(stem):
    written = json.loads(Path(f"{stem}.json").read_text(encoding="utf-8"))
    validate(written, closed(MANIFEST))
    read = binary_manifest.as_json(Path(f"{stem}.atlas").read_bytes())
    assert in_single_precision(read) == in_single_precision(written)


@pytest.mark.parametrize(("layout", "version"), [("layers", 1), ("grid", 1), ("packed", 2)])
def test_both_manifests_of_the_example_game_say_the_same(layout, version):
    baked = kit.bake("--config", kit.ROOT / "examples/game/atlasbake.json", "--layout", layout)
    assert baked.manifest["version"] == version and baked.manifest["shapes"]
    assert_manifests_agree("out/a")


@pytest.mark.parametrize("schema", [MANIFEST, CONFIG, REPORT], ids=lambda schema: schema["title"])
def test_schema_is_well_formed(schema):
    jsonschema.Draft202012Validator.check_schema(schema)


@pytest.mark.parametrize("seed", range(20))
def test_both_manifests_of_a_random_pack_say_the_same(seed):
    random_packs.make(seed)
    validate(json.loads(Path("atlasbake.json").read_text()), CONFIG)
    validate({"diagnostics": kit.bake().diagnostics}, closed(REPORT))
    assert_manifests_agree("out/a")

    table = binary_manifest.tables(Path("out/a.atlas").read_bytes())
    for index, records, key in [("TNAM", "TEXT", "name"), ("BNAM", "BLOK", "name"), ("BKEY", "BLOK", "key")]:
        names = [record[key].encode() for record in table[records]]
        assert [entry["index"] for entry in table[index]] == sorted(range(len(names)), key=names.__getitem__)
    first_shown = {}
    for number, texture in enumerate(table["TEXT"]):
        first_shown.setdefault(texture["tile"], {"texture": number, "step": 0})
    for number, texture in enumerate(table["TEXT"]):
        for step, shown in enumerate(binary_manifest.take_run(texture, "Step", table["STEP"])):
            first_shown.setdefault(shown["tile"], {"texture": number, "step": step})
    for tile, source in enumerate(table["TILE"]):
        assert source == first_shown.get(tile, table["TILE"][tile - 1])


def test_compressed_images_are_described_and_stamped_as_documented():
    kit.write("pack", {"a.png": kit.noise(1), "a_n.png": kit.noise(2)})
    containers = ("--image", "ktx2", "--image", "png", "--image", "dds")
    baked = kit.bake("-p", "pack", "--maps", "--encoding", "bc7", "--zstd", 3, "--origin", "top-left", *containers)
    assert_manifests_agree("out/a")
    for infix, letter in [("", "c"), (".normal", "n"), (".specular", "s")]:
        stamp = f"atlasbake id {baked.manifest['contentId']}-{letter}"
        assert f"KTXwriter\0{stamp}\0".encode() in Path(f"out/a{infix}.ktx2").read_bytes()
        assert Path(f"out/a{infix}.dds").read_bytes()[32:76] == stamp.encode().ljust(44, b"\0")
        assert Image.open(f"out/a{infix}.mip1.png").info["Software"] == stamp


def test_a_manifest_with_longer_records_and_a_new_table_still_opens():
    random_packs.make(1)
    kit.bake()
    data = Path("out/a.atlas").read_bytes()
    places = {"NEWS": (0, 2, 4)} | dict(reversed(binary_manifest.directory(data).items()))
    entries, body, start = b"", b"", 24 + 16 * len(places)
    for tag, (offset, count, stride) in places.items():
        more = b"" if tag == "STRS" else b"\xff" * 5
        entries += struct.pack("<4s3I", tag.encode(), start + len(body), count, stride + len(more))
        body += b"".join(data[offset + index * stride :][:stride] + more for index in range(count))
    Path("out/later.atlas").write_bytes(
        struct.pack("<8s4I", b"ATLSBAKE", 1, start + len(body), len(places), 0) + entries + body
    )
    assert kit.run("diff", "out/a.atlas", "out/later.atlas").stdout == "No differences.\n"
    assert kit.run("inspect", "out/later.atlas").stdout == kit.run("inspect", "out/a.atlas").stdout


def test_absent_tables_and_short_records_read_as_defaults():
    kit.write(
        ".", {"pack/a.png": kit.noise(1, opaque=False), "atlasbake.json": {"rules": {"match": "a", "fill": False}}}
    )
    assert kit.bake("-p", "pack").textures["a"]["fill"] is False
    data = Path("out/a.atlas").read_bytes()
    places = binary_manifest.directory(data)
    kept = {"LAYO": 88, "IMAG": 24, "FILE": 8, "TEXT": 24, "TNAM": 4, "STRS": 1}
    entries, body, start = b"", b"", 24 + 16 * len(kept)
    for tag, size in kept.items():
        offset, count, stride = places[tag]
        entries += struct.pack("<4s3I", tag.encode(), start + len(body), count, size)
        body += b"".join(data[offset + index * stride :][:size] for index in range(count))
    Path("out/early.atlas").write_bytes(
        struct.pack("<8s4I", b"ATLSBAKE", 1, start + len(body), len(kept), 0) + entries + body
    )
    texture = json.loads(kit.run("inspect", "out/early.atlas", "a", "--json").stdout)["texture"]
    assert (texture["tile"], texture["alphaCutoff"], texture["details"]) == (1, 0.5, [])
    assert not {"source", "fill", "animation"} & texture.keys()


def test_a_failed_run_reports_in_the_schema():
    kit.write(
        ".",
        {
            "pack/a.png": kit.noise(1),
            "pack/b.png": b"",
            "blocks.txt": '1 a "A" cube a\n2 b "B" cube b\n3 c "C" cube c\n',
        },
    )
    found = kit.diagnose("check", "blocks.txt", "-p", "pack", "--include", "nothing", status=1)
    validate({"diagnostics": found}, closed(REPORT))
    places = {entry["code"]: (entry["file"], entry["line"], entry["column"]) for entry in found}
    assert places["missing-texture"] == ("blocks.txt", 3, 14)
    assert places["bad-image"] == ("pack/b.png", 0, 0)
    assert places["unmatched-include"] == ("", 0, 0)


def test_config_schema_has_every_option_with_its_choices():
    flags = dict(
        re.findall(
            r"^ +(?:-\w, *)?--([a-z-]+)(?: ([A-Z]+\b|\S+\|\S+))?",
            kit.run("bake", "--help").stdout + kit.run("icons", "--help").stdout,
            re.M,
        )
    )
    keys = {"$schema", "definitions", "rules", "aliases", "severities", "textures", "variants"}
    plurals = {"pack": "packs", "image": "images", "sheet": "sheets", "slot": "slots"}
    for flag in flags.keys() - FLAGS_ONLY:
        key = plurals.get(flag) or re.sub(r"-(.)", lambda dash: dash[1].upper(), flag)
        keys.add(key)
        described = CONFIG["properties"][key]
        assert (described.get("type") == "boolean") == (flags[flag] == ""), flag
        if "|" in flags[flag]:
            assert described.get("anyOf", [described])[0]["enum"] == flags[flag].split("|")
    assert keys == CONFIG["properties"].keys()
    assert len(config_errors(dict.fromkeys(FLAGS_ONLY, True))) == len(FLAGS_ONLY)


def test_config_schema_has_the_ranges_of_the_baker():
    ranges = {key: described.get("anyOf", [described])[0] for key, described in CONFIG["properties"].items()}
    ranges = {key: bounds for key, bounds in ranges.items() if "maximum" in bounds}
    assert len(ranges) > 5
    for bound, beyond in [("minimum", -1), ("maximum", 1)]:
        assert not config_errors({key: bounds[bound] for key, bounds in ranges.items()})
        assert len(config_errors({key: bounds[bound] + beyond for key, bounds in ranges.items()})) == len(ranges)


def test_config_schema_has_just_the_codes_that_can_be_changed():
    kit.write("pack", {"a.png": kit.noise(1)})
    sarif = json.loads(kit.run("check", "-p", "pack", "--report", "sarif").stdout)
    codes = {rule["id"] for rule in sarif["runs"][0]["tool"]["driver"]["rules"]}
    listed = CONFIG["properties"]["severities"]["properties"].keys()
    refused = {
        re.search("'(.*?)'", found["message"])[1]
        for found in config_errors({"severities": dict.fromkeys(codes, "off")})
    }
    assert listed == codes - refused


def test_every_part_of_a_rule_is_accepted_by_both():
    timing = {"frametime": 2, "interpolate": True, "width": 8, "height": 8, "frames": [0, {"index": 1, "time": 3}]}
    rule = {"match": ["a"], "pack": "p*", "alpha": "cutout", "alphaCutoff": 0.2, "coverage": False, "fill": False}
    rule |= {"binaryCutouts": True, "edge": "wrap", "colorKey": "#FF00FF", "tint": "808080", "animation": timing}
    assert rule.keys() == CONFIG["$defs"]["rule"]["properties"].keys()
    config = {"// why": 1, "rules": [rule, {"match": "b", "animation": "none"}], "aliases": {"b": ["a"]}}
    config |= {"severities": {"bare-strip": {"a*": "off"}}, "memoryBudget": "64MiB", "packFormat": "1.21.4"}
    validate(config, CONFIG)
    assert not config_errors(config)


@pytest.mark.parametrize(
    "config",
    [
        {"tilesise": 16},
        {"layout": "rows"},
        {"alphaCutoff": 0},
        {"colorKey": "red"},
        {"memoryBudget": "lots"},
        {"rules": [{"alpha": "cutout"}]},
        {"rules": [{"match": "a", "animation": {"speed": 2}}]},
        {"severities": {"bad-zip": "off"}},
    ],
    ids=json.dumps,
)
def test_a_wrong_config_is_refused_by_both(config):
    assert config_errors(config)
    with pytest.raises(jsonschema.ValidationError):
        validate(config, CONFIG)
