"""Limits, and what is left when the system fails."""

import contextlib
import os
import resource
import shutil
import signal
import struct
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from consumers import cached
from kit import BAKER, BLUE, RED, Bake, bake, codes, diagnose, flat, noise, run, snapshot, write
from PIL import Image


def limit(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount)), "timeout": 60}


def start(*arguments):
    return subprocess.Popen(
        [BAKER, "bake", "-o", "out/a", *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def ticks(process):
    """Its processor time, in hundredths of a second."""
    return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]))


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.address_limit
def test_limits_are_refused_before_allocating():
    small = limit(resource.RLIMIT_AS, 400 << 20)
    tga = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 8000, 8000, 32, 0)
    write(".", {"huge/a.tga": tga, "many/a.png": noise(0, 8, 8 * 4000), "one/a.png": noise(0)})
    with zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for index in range(5):
            archive.writestr(f"{index}.png", b"")
            archive.filelist[-1].file_size = 4_000_000_000
    for arguments, code in [
        (["huge", "--tile-size", 16], "bad-image"),
        (["many", "--tile-size", 8192], "limit-exceeded"),
        (["bomb.zip"], "limit-exceeded"),
    ]:
        assert code in codes(diagnose("bake", "-o", "out/a", "-p", *arguments, status=1, **small))
    assert codes(diagnose("bake", "-o", "out/a", "-p", "one", "--tile-size", 8192, status=3, **small)) == [
        "out-of-memory"
    ]
    assert not snapshot(".").keys() & {"out/a.atlas", "out/a.ktx2"}


def test_limits_are_above_what_real_packs_need():
    write("p", {"w.png": np.vstack([flat((index, 0, 0, 255), 512) for index in range(64)])})
    assert len(bake("-p", "p", "--max-tile-size", 64).steps("w")) == 64
    image = snapshot(write("one", {"a.png": flat(RED, 2)}))["a.png"]
    with zipfile.ZipFile("many.zip", "w") as archive:
        for index in range(70000):
            archive.writestr(f"{index}.png", image)
    assert "Checked 70000 textures" in run("check", "-p", "many.zip").stdout


@pytest.fixture
def old_outputs():
    write("p", {f"{seed}.png": noise(seed, 64, opaque=False) for seed in range(24)})
    bake("-p", "p")
    return snapshot("out")


SLOW = ("-p", "p", "--tile-size", "500", "--encoding", "bc7", "--quality", "best", "-j", "2")


def staging():
    return any(Path("out").glob(".*"))


def test_a_full_disk_changes_nothing(old_outputs):
    full = limit(resource.RLIMIT_FSIZE, 100_000)
    assert codes(diagnose("bake", "-p", "p", "-o", "out/a", "--tile-size", 128, status=3, **full)) == ["cannot-write"]
    assert snapshot("out") == old_outputs


def test_a_disk_that_fills_with_the_preview_changes_nothing():
    bake("-p", write("p", {"a.png": flat(RED, 4)}), "--stamp", "out/stamp")
    before = snapshot("out"), Path("out/stamp").stat().st_mtime_ns
    arguments = ("bake", "-p", write("p", {"a.png": flat(BLUE, 4)}), "-o", "out/a", "--stamp", "out/stamp", "--preview")
    (found,) = diagnose(*arguments, status=3, **limit(resource.RLIMIT_FSIZE, 10_000))
    assert "a.html" in found["file"] and (snapshot("out"), Path("out/stamp").stat().st_mtime_ns) == before


def test_bakes_that_share_a_linked_lock_keep_every_id():
    write(".", {f"p{pack}/{pack}_{index}.png": noise(index) for pack in range(6) for index in range(20)})
    Path("store").mkdir()
    Path("ids.lock").symlink_to("store/ids.lock")
    bakers = [
        subprocess.Popen([BAKER, "bake", "-q", "-p", f"p{pack}", "-o", f"out/{pack}", "--lock", lock])
        for pack, lock in enumerate(["ids.lock", "store/ids.lock"] * 3)
    ]
    assert [baker.wait() for baker in bakers] == [0] * 6 and Path("ids.lock").is_symlink()
    ids = {name: index for pack in range(6) for index, name in enumerate(Bake(f"out/{pack}").ids) if "_" in name}
    locked = [line.split() for line in Path("ids.lock").read_text().splitlines() if line[:1].isdigit()]
    assert len(set(ids.values())) == 120 and {name.strip('"'): int(index) for index, name in locked} == ids


def test_an_output_that_cannot_be_replaced_changes_no_other(old_outputs):
    Path("out/ids.hpp").mkdir()
    run("bake", "-p", "p", "-o", "out/a", "--tile-size", 8, "--header", "out/ids.hpp", status=3)
    assert snapshot("out") == old_outputs


def test_a_read_only_folder():
    with tempfile.TemporaryDirectory() as folder:
        write(folder, {"p/a.png": flat(RED)})
        shutil.copy(BAKER, folder)
        os.chmod(folder, 0o555)
        unprivileged = {"user": 65534} if os.geteuid() == 0 else {}
        done = run("bake", "-p", "p", "-o", "a", status=3, cwd=folder, executable="./atlasbake", **unprivileged)
        assert "Permission denied" in done.stderr and sorted(os.listdir(folder)) == ["atlasbake", "p"]


def test_ctrl_c_leaves_the_old_outputs(old_outputs):
    with start(*SLOW) as baker:
        wait_for(staging)
        baker.send_signal(signal.SIGINT)
        assert baker.wait() == 130
    assert snapshot("out") == old_outputs


@pytest.mark.processor_time
def test_ctrl_c_does_not_wait_for_zstd(old_outputs):
    write("slow", {f"{seed}.tga": noise(seed, 1024) & 0xC3 for seed in range(12)})
    with start("-p", "slow", "--zstd", "22", "-j", "1") as baker:
        wait_for(lambda: staging() and ticks(baker) > 300)
        before = ticks(baker)
        baker.send_signal(signal.SIGINT)
        os.waitid(os.P_PID, baker.pid, os.WEXITED | os.WNOWAIT)
        assert ticks(baker) - before < 100, "processor time, which a busy machine does not change"
        assert baker.wait() == 130
    assert snapshot("out") == old_outputs


def test_leftovers_go_only_once_their_bake_is_dead(old_outputs):
    with start(*SLOW) as baker:
        wait_for(lambda: any(path.stat().st_size for path in Path("out").glob(".*")))
        baker.send_signal(signal.SIGSTOP)
        bake("-p", "p")
        baker.kill()
    assert staging()
    bake("-p", "p")
    assert snapshot("out") == old_outputs


def assert_right_pixels_or_none(folder):
    """Returns whether the manifest and the image belong together."""
    done = run("extract", "out/a.atlas", "a", "-o", folder, status=None)
    if done.returncode == 0:
        pack = "red" if "red" in run("inspect", "out/a.atlas", "a").stdout.split() else "blue"
        assert Image.open(f"{folder}/a.png").getpixel((0, 0)) == (RED if pack == "red" else BLUE)
    else:
        assert "a.ktx2: comes from another bake" in done.stderr
    return done.returncode == 0


@pytest.fixture
def red_and_blue():
    write(".", {"red/a.png": flat(RED), "red/b.png": flat(BLUE), "blue/a.png": flat(BLUE), "blue/b.png": flat(BLUE)})


KILL_AT_RENAME = """
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
extern "C" int renameat(int, const char*, int, const char*);
extern "C" int rename(const char* from, const char* to) {
    static int left = std::atoi(std::getenv("RENAMES"));
    if (left-- == 0) std::raise(SIGKILL);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
"""


def test_a_bake_killed_at_each_rename_gives_no_wrong_pixels_and_is_mended_by_the_next(red_and_blue):
    write(".", {"kill.cpp": KILL_AT_RENAME})
    subprocess.run([cached("CMAKE_CXX_COMPILER"), "-shared", "-fPIC", "kill.cpp", "-o", "kill.so"], check=True)
    # AddressSanitizer would insist on being loaded first.
    sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    killing = os.environ | {"LD_PRELOAD": "./kill.so", "ASAN_OPTIONS": sanitizer}
    flags = ("-o", "out/a", "--lookup", "--depfile", "out/a.d", "--preview")
    run("bake", "-p", "red", *flags)
    whole = snapshot("out")
    for renames in range(len(whole)):
        run("bake", "-p", "blue", *flags, status=-signal.SIGKILL, env=killing | {"RENAMES": str(renames)})
        assert sum(Path("out", name).read_bytes() != old for name, old in whole.items()) == renames
        assert assert_right_pixels_or_none(f"got{renames}") == (renames == 0)
        run("bake", "-p", "red", *flags)
        assert snapshot("out") == whole


def test_racing_bakes_never_give_wrong_pixels(red_and_blue):
    for turn in range(15):
        with start("-p", "red") as red, start("-p", "blue") as blue:
            assert (red.wait(), blue.wait()) == (0, 0)
        assert_right_pixels_or_none(f"got{turn}")

    bake("-p", "red", stem="other/a")
    bake("-p", "blue")
    shutil.copy("other/a.ktx2", "out")
    assert "a.ktx2: comes from another bake" in run("extract", "out/a.atlas", "-o", "mixed", status=1).stderr


def test_unchanged_outputs_are_left_untouched():
    write(".", {"b.mccpp": '1: name "A", texture.all a', "assets/textures/a.png": flat(RED)})
    bake("b.mccpp")
    before = {path.name: path.stat().st_ino for path in Path("out").iterdir()}
    write(".", {"b.mccpp": '1: name "B", texture.all a'})
    bake("b.mccpp")
    assert [name for name, inode in before.items() if Path("out", name).stat().st_ino == inode] == ["a.ktx2"]


def test_watch():
    write("p", {"a.png": flat(RED)})
    with start("-p", "p", "--watch") as baker:

        def after(files):
            write(".", files)
            lines = []
            while "Watching" not in (line := baker.stderr.readline()):
                assert line
                lines.append(line)
            return "".join(lines), Bake("out/a")

        try:
            assert after({})[1].names == ["a"]
            assert after({"p/new/b.png": flat(BLUE)})[1].names == ["a", "new/b"]
            said, result = after({"p/a.png": b"\x89PNG"})
            assert "cut off" in said and tuple(result.tile("a")[0, 0]) == RED
            assert tuple(after({"p/a.png": flat(BLUE)})[1].tile("a")[0, 0]) == BLUE
        finally:
            baker.terminate()


@pytest.mark.parametrize("name", ["assets", "atlasbake.json"])
def test_watch_hears_an_input_come_back(name):
    write(".", {"d": "1: texture.all a", "assets/textures/a.png": flat(RED), "atlasbake.json": {"tileSize": 4}})
    with start("d", "--watch") as baker:

        def settle():
            while "Watching" not in (line := baker.stderr.readline()):
                assert line

        try:
            settle()
            Path(name).rename("aside")
            settle()
            shutil.rmtree("out")
            Path("aside").rename(name)
            wait_for(Path("out/a.json").exists)
            settle()
            assert Bake("out/a").layout["tileWidth"] == 4
        finally:
            baker.terminate()


@contextlib.contextmanager
def watching(*arguments):
    """Starts once the first bake is done, and any second one that inputs so young may cause."""
    with start(*arguments, "--watch") as baker:
        try:
            while "Watching" not in (line := baker.stderr.readline()):
                assert line
            time.sleep(0.3)
            yield baker
        finally:
            baker.terminate()


@pytest.mark.parametrize("way", ["in place", "by a new file", "through an old link", "through a new link"])
def test_watch_hears_an_edit_that_keeps_the_size_and_the_time(way):
    write(".", {"p/a.tga": flat(RED), "art/deep/blue.tga": flat(BLUE)})
    texture, link = Path("p/a.tga"), Path("art/deep/link.tga")
    os.utime(texture, (1, 1))
    size = texture.stat().st_size
    if way == "through an old link":
        os.link(texture, link)
    with watching("-p", "p"):
        if way == "through a new link":
            os.link(texture, link)
            time.sleep(0.3)  # for the bake that linking causes
        if way == "by a new file":
            os.utime("art/deep/blue.tga", (1, 1))
            os.replace("art/deep/blue.tga", texture)
        else:
            edited = link if link.exists() else texture
            with edited.open("r+b") as file:
                file.write(Path("art/deep/blue.tga").read_bytes())
            os.utime(edited, (1, 1))
        assert (texture.stat().st_size, texture.stat().st_mtime) == (size, 1)
        wait_for(lambda: tuple(Bake("out/a").tile("a")[0, 0]) == BLUE)


def test_watch_follows_a_link_whose_target_is_replaced():
    write(".", {"art/now/p/a.png": flat(RED), "art/next/p/a.png": flat(BLUE)})
    Path("p").symlink_to("art/now/p")
    with watching("-p", "p"):
        os.rename("art/now", "art/before")
        os.rename("art/next", "art/now")
        wait_for(lambda: tuple(Bake("out/a").tile("a")[0, 0]) == BLUE)


@pytest.mark.processor_time
def test_watch_spends_nothing_on_unrelated_files():
    image = snapshot(write("one", {"a.png": flat(RED, 2)}))["a.png"]
    write("p", {f"{index % 50}/{index}.png": image for index in range(3000)})
    with watching("-p", "p") as baker:
        before = ticks(baker)
        for turn in range(30):
            write(".", {"log.txt": str(turn), "p/log.txt.tmp": str(turn), f"new{turn}.png": image})
            time.sleep(0.05)
        assert ticks(baker) - before <= 10
        write("p", {"0/0.png": flat(BLUE, 2)})
        wait_for(lambda: tuple(Bake("out/a").tile("0/0")[0, 0]) == BLUE)
