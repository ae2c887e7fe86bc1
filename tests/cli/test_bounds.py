"""No input takes the machine. Time is capped as processor time, which a busy machine does not change."""

import os
import resource
import subprocess
from pathlib import Path

import pytest
from kit import BAKER, RED, Bake, bake, codes, diagnose, flat, noise, run, snapshot, write

pytestmark = pytest.mark.address_limit
MIB = 1 << 20


def capped(memory=400 * MIB):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    return {"preexec_fn": cap}


def peak(*arguments):
    """By GNU time, because a child of this process would be charged with its memory."""
    subprocess.run(["time", "-f", "%M", "-o", "peak", BAKER, "bake", "-q", "-j", "2", *arguments], check=True)
    return int(Path("peak").read_text()) << 10


def test_the_budget_bounds_memory_when_one_image_enlarges_the_rest():
    write("p", {f"{seed}.png": noise(seed) for seed in range(600)} | {"large.png": noise(0, 512)})
    assert peak("-p", "p", "-o", "out/a", "--memory-budget", "64MiB") < (2 * 64 + 64 + 2) * MIB


def test_frames_past_the_budget_are_decoded_again_to_the_same_bytes():
    write("p", {f"{shade}.png": flat((shade % 99, 0, 0, 255), 512) for shade in range(150)})
    arguments = ("-p", "p", "--tile-size", "64", "--maps")
    assert peak(*arguments, "-o", "small/a", "--memory-budget", "8MiB") < (2 * 8 + 64 + 2) * MIB
    run("bake", *arguments, "-o", "large/a")
    assert snapshot("small") == snapshot("large")


def test_embedding_takes_about_the_atlas():
    write("p", {f"{seed}.png": noise(seed) for seed in range(90)})
    used = peak("-p", "p", "-o", "out/a", "--tile-size", "256", "--embed", "out/a.cpp")
    assert used < 2 * Path("out/a.ktx2").stat().st_size


def test_a_high_locked_id_costs_only_its_records():
    bake("-p", write("p", {"a.png": flat(RED)}), "--lock", "ids.lock")
    Path("ids.lock").write_text(Path("ids.lock").read_text().replace("\n1 ", "\n1000000 "))
    used = peak("-p", "p", "-o", "out/a", "--lock", "ids.lock")
    assert "1000000" in run("inspect", "out/a.atlas", "a").stdout
    assert used < 2 * Path("out/a.atlas").stat().st_size + 32 * MIB


def test_links_that_multiply_are_refused():
    write("store", {f"{level}/.keep": "" for level in range(30)} | {"30/a.png": flat(RED)})
    for level in range(30):
        for name in "ab":
            os.symlink(f"../{level + 1}", f"store/{level}/{name}")
    (found,) = diagnose("check", "-p", "store/0", status=1, **capped())
    assert found["code"] == "limit-exceeded" and "links" in found["message"]


def test_a_filter_past_the_work_limit_is_named_and_the_rest_apply():
    block = "assets/minecraft/textures/block"
    write("low", {f"{block}/t{index}.png": flat(RED, 1) for index in range(300)})
    filters = [{"path": "(?=.*(?=(.*){999}x))"}, *({"path": f"/t{index}\\.png"} for index in range(255))]
    write("top", {"pack.mcmeta": {"filter": {"block": filters}}, f"{block}/z.png": flat(RED, 1)})
    (found,) = diagnose("bake", "-p", "low", "-p", "top", "-o", "out/a", **capped())
    assert (found["code"], found["file"]) == ("bad-pack-metadata", "top/pack.mcmeta") and found["line"] == 1
    assert len(Bake("out/a").names) == 300 - 255 + 1


def test_errors_fold_as_warnings_do():
    write("p", {f"{index}.png": b"" for index in range(500)})
    said = run("check", "-p", "p", status=1, **capped()).stderr
    assert said.count("[bad-image]") < 15 and "490 more" in said
    assert run("check", "-p", "p", "-v", status=1).stderr.count("[bad-image]") == 500


@pytest.mark.parametrize("encoding", ["rgba8", "bc7", "astc"])
def test_any_memory_limit_gives_the_atlas_or_exit_3(encoding):
    arguments = ("bake", "-p", write("p", {"a.png": noise(1, 64)}), "-o", "out/a", "--encoding", encoding)
    statuses = {run(*arguments, status=None, **capped(size * MIB)).returncode for size in range(24, 200, 4)}
    assert statuses <= {0, 3} and 0 in statuses
    if encoding == "astc":
        assert codes(diagnose(*arguments, status=3, **capped(24 * MIB))) == ["out-of-memory"]
