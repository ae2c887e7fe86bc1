"""Runs the commands of docs/modding.md as they stand there, and does the painting in between."""

import re
import shlex
import signal
import subprocess
import time
from pathlib import Path

import kit
from PIL import Image

GUIDE = (kit.ROOT / "docs/modding.md").read_text(encoding="utf-8")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_guide_works_from_an_empty_folder():
    commands = [shlex.split(line)[1:] for line in re.findall(r"^atlasbake .*", GUIDE, re.M)]
    init, watch, summary, story, extract_one, extract_all, bake_copy, diff = commands
    metadata = re.search(r"```json\n(.*)", GUIDE)[1]
    kit.write("textures", {"stone.png": kit.noise(1), "lava.png": kit.noise(2, 16, 64), "lava.png.mcmeta": metadata})
    kit.run(*init)

    page = Path("out/blocks.html")
    with subprocess.Popen([kit.BAKER, *watch], stdout=subprocess.DEVNULL) as watcher:
        try:
            wait_until(page.exists)
            first = page.read_bytes()
            kit.write("textures", {"stone.png": kit.noise(3)})
            wait_until(lambda: page.read_bytes() != first)
        finally:
            watcher.send_signal(signal.SIGINT)

    assert kit.run(*summary).stdout.startswith("2 textures in 6 tiles of 16x16")
    assert "4 steps in 16 ticks" in kit.run(*story).stdout
    kit.run(*extract_one)
    assert Image.open("far/lava.png").size == (4, 16)
    kit.run(*extract_all)
    kit.write("copy", {"stone.png": kit.noise(4)})
    kit.run(*bake_copy)
    assert kit.run(*diff, status=1).stdout.endswith("Textures changed (1)\n  - 'stone': pixels\n")
    assert Path("changes.html").exists()
    assert kit.diagnose("check") == []
