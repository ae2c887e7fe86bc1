"""The own steps of the example workflow, the action and the hook, run as a runner would."""

import os
import subprocess
from pathlib import Path

import pytest
import yaml
from kit import BUILD, ROOT, noise, run, write
from mods import java_mod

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


def test_the_action_and_the_hook_fail_on_a_mistake_and_only_then():
    action = ROOT / ".github/actions/check"
    described = yaml.safe_load((action / "action.yml").read_text())
    steps = {step.get("name"): step.get("run") for step in described["runs"]["steps"]}
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    Path(".runner").mkdir()
    Path(".runner/atlasbake").symlink_to(BUILD)
    environment = {"PATH": f"{BUILD}:{os.environ['PATH']}", "RUNNER_TEMP": ".runner", "GITHUB_ACTION_PATH": action}
    environment |= {"ARGUMENTS": described["inputs"]["arguments"]["default"], "GITHUB_OUTPUT": Path("named").resolve()}

    def statuses(*scripts):
        return [subprocess.run(["bash", "-ec", one], env=environment, check=False).returncode for one in scripts]

    gates = steps["Check"], " ".join([hook["entry"], *hook["args"]])
    write("src/main/resources", java_mod())
    run("init")
    assert statuses(steps["Name the version"], *gates) == [0, 0, 0] and len(Path("named").read_text()) == 22
    Path("src/main/resources/assets/m/textures/item/gem.png").unlink()
    assert statuses(*gates) == [1, 1]
