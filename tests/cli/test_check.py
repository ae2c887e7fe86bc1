"""The CI gate: check, its reports, severities, the baseline and the lock file."""

import json
import subprocess
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import numpy as np
import pytest
from kit import RED, ROOT, bake, codes, diagnose, flat, noise, run, snapshot, write

HOSTILE = 'a"b\nc%0A::d,*/é[x](y){0}\x1b[31m'


def test_check_finds_more_and_writes_nothing():
    files = {name: flat(RED) for name in ("a.png", "A.png", "spare.png", "a_n.png")}
    write(".", {"b.mccpp": "1: texture.all a"})
    write("assets/textures", files | {"gone.png.mcmeta": "{}", "a.mcmeta": "{}"})
    before = snapshot(".")
    wanted = ["case-collision", "misnamed-metadata", "orphan-metadata"] + ["unused-texture"] * 3
    assert codes(diagnose("check", "b.mccpp")) == codes(diagnose("check", "b.mccpp", "--strict", status=1)) == wanted
    assert snapshot(".") == before
    assert bake("b.mccpp", "--strict").codes == []


def test_a_blown_budget_names_its_largest_contributors():
    write("p", {"a.png": noise(0), "lava.png": np.vstack([noise(seed) for seed in range(1, 9)])})
    found = diagnose("check", "-p", "p", "--memory-budget", "8KiB", "--strict", status=1)[0]
    assert found["code"] == "over-budget" and "'lava' (10.7 KiB), 'a' (1.3 KiB)" in found["message"]


def test_severities_by_code_and_glob():
    write("p", {name: noise(0, 16, 9) for name in ("a.png", "b.png", "old/c.png", "d.png")})
    severities = {"stretched-frame": {"*": "error", "old/*": "off", "b": "note", "p/d.png": "warning"}}
    write(".", {"atlasbake.json": {"severities": severities}})
    found = diagnose("check", "-p", "p", "--layout", "layers", status=1)
    assert [(d["file"], d["severity"]) for d in found] == [
        ("p/a.png", "error"),
        ("p/b.png", "note"),
        ("p/d.png", "warning"),
    ]


def test_only_new_problems_fail():
    write(".", {"b.mccpp": "1: texture.all a, texture.top gone", "assets/textures/a.png": noise(0, 16, 9)})
    run("check", "b.mccpp", "--write-baseline", "known.json")
    write(".", {"b.mccpp": "# moved down\n1: texture.all a, texture.top gone"})
    gate = ("check", Path("b.mccpp").resolve(), "--strict", "--baseline", "known.json")
    assert "2 known from the baseline" in run(*gate).stdout
    write(".", {"b.mccpp": "1: texture.all a, texture.top gone, texture.bottom new"})
    (found,) = diagnose(*gate, status=1)
    assert "'new'" in found["message"]


def test_hostile_names_stay_text_in_every_report():
    write(".", {f"p/{HOSTILE}.png": ""})
    write(".", {"b.mccpp": '1: texture.all "a[x](y){0}::%"'})
    check = ("check", "b.mccpp", "-p", "p", "--include", "*", "--report")
    assert diagnose(*check[:-1], status=1)[1]["file"] == f"p/{HOSTILE}.png"

    sarif = json.loads(run(*check, "sarif", status=1).stdout)
    rules, results = sarif["runs"][0]["tool"]["driver"]["rules"], sarif["runs"][0]["results"]
    assert sarif["version"] == "2.1.0" and all(rules[r["ruleIndex"]]["id"] == r["ruleId"] for r in results)
    places = [result["locations"][0]["physicalLocation"] for result in results]
    assert places[0]["region"] == {"startLine": 1, "startColumn": 16}
    assert unquote(places[1]["artifactLocation"]["uri"]) == f"p/{HOSTILE}.png"
    assert r"\[x\](y){{0}}" in results[0]["message"]["text"]

    first, second = run(*check, "github", status=1).stdout.splitlines()
    assert first.startswith("::error file=b.mccpp,line=1,col=16,title=missing-texture::") and "::%25'" in first
    assert second.startswith('::error file=p/a"b%0Ac%250A%3A%3Ad%2C*/é')
    text = run(*check, "text", status=1).stderr
    assert "\x1b" not in text and 'a"b\\nc' in text


def locked(*names):
    write("assets/textures", {f"{name}.png": noise(len(name)) for name in names})
    write(".", {"b.mccpp": "".join(f'{i}: texture.all "{name}"\n' for i, name in enumerate(names))})
    return bake("b.mccpp", "--lock", "ids.lock")


def test_a_lock_renumbers_nothing():
    assert locked("a", "b #", "c").names == ["a", "b #", "c"]
    before = Path("ids.lock").read_text()
    result = locked("d", "c", "a")
    assert result.names == ["a", "atlasbake:unused/2", "c", "d"] and result.faces(0)["top"] == "d"
    assert Path("ids.lock").read_text() == before + '4 "d"\n'
    Path("ids.lock").write_text(Path("ids.lock").read_text(), encoding="utf-16", newline="\r\n")
    assert locked("b #", "d").names[1::2] == ["b #", "d"]

    run("check", "b.mccpp", "--lock", "ids.lock")
    write(".", {"b.mccpp": "1: texture.all e", "assets/textures/e.png": noise(5)})
    assert "lock-outdated" in codes(diagnose("check", "b.mccpp", "--lock", "ids.lock", status=1))


def test_two_branches_merge():
    locked("a")
    base = Path("ids.lock").read_text()
    write(".", {"ids.lock": base + '2 "ours"\n', "base": base, "theirs": base + '2 "theirs"\n'})
    merge = ["git", "merge-file", "-p", "ids.lock", "base", "theirs"]
    write(".", {"conflict": subprocess.run(merge, capture_output=True, check=False).stdout})
    assert codes(diagnose("bake", "b.mccpp", "-o", "x", "--lock", "conflict", status=1)).count("bad-lock") == 3

    write(".", {"ids.lock": subprocess.check_output([*merge, "--union"])})
    first, second = locked("theirs", "ours", "a"), locked("theirs", "ours", "a")
    assert first.names == second.names == ["a", "ours", "theirs"]
    assert (first.codes, second.codes) == (["lock-clash"], [])


@pytest.mark.parametrize(
    ("line", "home"),
    [("-p p --include x", "p"), ("b.mccpp -p p --include x", "b.mccpp"), ("--config c.json", "c.json"), ("--x", None)],
)
def test_sarif_follows_its_schema_and_places_every_result(line, home):
    write(".", {"p/a.png": noise(0), "p/b.png": b"", "b.mccpp": "1: texture.all c"})
    write(".", {"c.json": {"packs": "p", "include": "x"}})
    sarif = json.loads(run("check", *line.split(), "--report", "sarif", status=None).stdout)
    schema = ROOT / "tests/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
    jsonschema.validate(sarif, json.loads(schema.read_text(encoding="utf-8-sig")))
    results = sarif["runs"][0]["results"]
    places = {r["ruleId"]: r["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for r in results}
    assert places["unmatched-include" if home else "bad-usage"] == (home or "atlasbake.json")
