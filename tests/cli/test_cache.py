"""--cache and --watch may change the time of a bake, and nothing else."""

import json
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
import random_packs
from kit import BAKER, bake, noise, run, snapshot, write

FLAGS = ("-p", "p", "--encoding", "bc7")


def pack(count=6, side=64):
    write("p", {f"t{n}.png": noise(n, side) for n in range(count)})


def outcome(*arguments, **options):
    shutil.rmtree("out", ignore_errors=True)
    done = run("bake", *arguments, "-o", "out/a", "--report", "json", status=None, **options)
    return done.returncode, done.stdout, snapshot("out")


def reused(*more):
    printed = run("bake", *FLAGS, *more, "--cache", "c", "-o", "out/a", "-v").stdout
    return int(re.search(r"(\d+) of \d+ tiles", printed)[1])


def shelves():
    return sorted(Path("c").rglob("*.work"))


def change_something(rng, config):
    images = sorted(path for folder in ("low", "high") for path in Path(folder).rglob("*.png"))
    victim = rng.choice(images)
    options = {
        "encoding": ["bc7", "bc3", "astc", "rgba8"],
        "quality": ["fast", "best"],
        "layout": ["layers", "packed"],
        "filter": ["nearest-mipmap-nearest", "nearest-mipmap-linear", "linear-mipmap-linear"],
        "origin": ["bottom-left", "top-left"],
        "edge": ["clamp", "wrap"],
        "alphaCutoff": [0.2, 0.5],
        "binaryCutouts": [False, True],
        "maps": [False, True],
        "colorKey": ["ff0000", "none"],
        "tileSize": [8, 16],
    }
    match rng.randrange(8):
        case 0:
            write(".", {victim: random_packs.frame(rng, 16, 16, rng.choice(["opaque", "cutout"]))})
        case 1:
            other = rng.choice(images).read_bytes()
            victim.write_bytes(other if rng.random() < 0.8 else other[:40])
        case 2:
            victim.rename(victim.with_name(f"new{rng.randrange(9)}.png"))
        case 3:
            config["packs"].reverse()
        case 4:
            config["rules"].append(random_packs.rule(rng, rng.choice(["sand", "dirt", victim.stem])))
        case 5:
            config["textures"] = {"mix": f"sand^[opacity:{rng.randrange(256)}^dirt^[transform{rng.randrange(8)}"}
        case _:
            key = rng.choice(sorted(options))
            config[key] = rng.choice(options[key])


@pytest.mark.parametrize("seed", range(6))
def test_a_cached_bake_is_the_cold_bake_after_any_run_of_changes(seed):
    random_packs.make(seed)
    rng, config = random.Random(seed), json.loads(Path("atlasbake.json").read_text())
    config = {key: value for key, value in config.items() if key not in ("lock", "animationMap")}
    config |= {"encoding": "bc7", "lenient": True}
    baked = 0
    for _ in range(12):
        write(".", {"atlasbake.json": config})
        cold = outcome()
        assert outcome("--cache", "c") == cold
        baked += cold[0] == 0
        change_something(rng, config)
    assert baked >= 6 and shelves()


def test_only_what_changed_is_made_again():
    pack()
    assert (reused(), reused()) == (0, 7)
    os.rename("p/t1.png", "p/a.png")
    assert reused() == 7
    write("p", {"t2.png": noise(99, 64)})
    assert reused() == 6 and reused("--quality", "best") == 0


def test_a_size_and_a_time_are_never_trusted():
    write("p", {"a.bmp": noise(1, 64)[..., :3]})
    outcome(*FLAGS, "--cache", "c")
    before = os.stat("p/a.bmp")
    write("p", {"a.bmp": noise(2, 64)[..., :3]})
    os.utime("p/a.bmp", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert os.stat("p/a.bmp").st_size == before.st_size and outcome(*FLAGS, "--cache", "c") == outcome(*FLAGS)


def test_a_damaged_cache_costs_only_time():
    pack()
    cold, rng = outcome(*FLAGS), random.Random(1)
    outcome(*FLAGS, "--cache", "c")
    (shelf,) = shelves()
    whole = shelf.read_bytes()
    places = [rng.randrange(len(whole)) for _ in range(4)] + [len(whole) - back for back in (1, 12, 20, 30, 50)]
    flipped = [whole[:at] + bytes([whole[at] ^ 0x40]) + whole[at + 1 :] for at in places]
    for damaged in [*flipped, whole[:-1], whole[100:], b"", b"\xff" * 99]:
        shutil.rmtree("c")
        write(".", {shelf: damaged})
        assert outcome(*FLAGS, "--cache", "c") == cold


def test_a_cache_that_cannot_be_written_costs_only_time():
    pack()
    cold = outcome(*FLAGS)
    assert outcome(*FLAGS, "--cache", write(".", {"file": "text"}) / "file") == cold

    def nearly_full():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(cold[2]["a.ktx2"]),) * 2)

    assert outcome(*FLAGS, "--cache", "c", preexec_fn=nearly_full) == cold and snapshot("c") == {}


def test_bakes_share_a_cache_and_may_be_killed():
    pack(24, 128)
    cold = outcome(*FLAGS)
    bakes = [subprocess.Popen([BAKER, "bake", "-q", *FLAGS, "--cache", "c", "-o", f"{n}/a"]) for n in range(6)]
    for victim in bakes[:3]:
        time.sleep(0.02)
        victim.kill()
    assert [one.wait() for one in bakes][3:] == [0] * 3
    assert all(snapshot(str(n)) == cold[2] for n in range(3, 6))
    assert outcome(*FLAGS, "--cache", "c") == cold and not list(Path("c").rglob("*.part"))


def test_the_oldest_entries_go_and_nothing_else():
    pack()
    foreign = {"c/notes.txt": "mine", "c/.atlasbake/mine.work": "mine"}
    old = {f"c/.atlasbake/{n:016x}.work": "old" for n in range(205)}
    write(".", foreign | old)
    for age, path in enumerate(old):
        os.utime(path, (1e9 - age, 1e9 - age))
    reused()
    assert [Path(path).exists() for path in old] == [True] * 199 + [False] * 6
    assert all(Path(path).read_text() == "mine" for path in foreign)


def test_a_cache_inside_a_pack_is_not_read_as_part_of_it():
    pack()
    first, second = (bake(*FLAGS, "--cache", "p", "--depfile", "a.d").manifest for _ in range(2))
    assert first == second and ".work" not in Path("a.d").read_text()


def test_watch_gives_the_cold_bake_after_each_save():
    pack()
    with subprocess.Popen([BAKER, "bake", "-q", "-p", "p", "-o", "live/a", "--watch"]) as watcher:
        try:
            for step, name in enumerate(["t0", "t0", "new", "t3"]):
                write("p", {f"{name}.png": noise(50 + step, 64, opaque=False)})
                cold, deadline = outcome("-p", "p")[2], time.monotonic() + 60
                while not Path("live/a.atlas").exists() or Path("live/a.atlas").read_bytes() != cold["a.atlas"]:
                    assert time.monotonic() < deadline
                    time.sleep(0.02)
                assert Path("live/a.ktx2").read_bytes() == cold["a.ktx2"]
        finally:
            watcher.send_signal(signal.SIGINT)
