"""The example workflow's own steps, run as a runner would."""

import os
import subprocess
from pathlib import Path

import pytest
import yaml
from kit import BUILD, ROOT, noise, write

EXAMPLE = ROOT / "examples/ci/assets.yml"


def test_the_example_needs_nothing_that_a_fork_lacks():
    assert "vars." not in EXAMPLE.read_text() and "secrets." not in EXAMPLE.read_text()


@pytest.mark.parametrize(("had_config", "words"), [(True, "Textures changed (1)"), (False, "first")])
def test_the_example_sums_up_a_pull_request(had_config, words):
    config = {"atlasbake.json": {"packs": "art"}}
    write(".", config | {"art/a.png": noise(1)})
    write(".before", (config if had_config else {}) | {"art/a.png": noise(2)})
    environment = {"PATH": f"{BUILD}:{os.environ['PATH']}", "GITHUB_STEP_SUMMARY": "summary.md"}
    for step in yaml.safe_load(EXAMPLE.read_text())["jobs"]["check"]["steps"]:
        if "run" in step and step["name"] != "Install atlasbake":
            subprocess.run(["sh", "-ec", step["run"]], env=environment, check=True)
    assert words in Path("summary.md").read_text()
