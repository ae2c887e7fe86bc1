"""The own steps of the example workflow, the action and the hook, run as a runner would."""

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hosting import serving
from kit import BAKER, BUILD, ROOT, noise, run, write
from mods import java_mod

EXAMPLE = ROOT / "examples/ci/assets.yml"
ACTION = ROOT / ".github/actions/check"
STAND_IN = f'#!/bin/sh\nexec "{BAKER}" "$@"\n'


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


def run_action(site, arguments="--strict"):
    """Returns the exit status and the names of the steps that ran. As on a runner, a failure ends the action."""
    runner = Path(".runner").absolute()
    shutil.rmtree(runner, ignore_errors=True)
    build = f'mkdir -p "{runner}/atlasbake" && cp .tools/program "{runner}/atlasbake/atlasbake"'
    for path in write(".tools", {"cmake": f"#!/bin/sh\n{build}\n", "program": STAND_IN}).iterdir():
        path.chmod(0o755)
    runner.mkdir()
    values = {"runner.temp": runner, "runner.os": "Linux", "runner.arch": "X64", "inputs.arguments": arguments}
    values |= {"github.server_url": site, "github.action_repository || github.repository": "owner/atlasbake"}

    def filled(table):
        return {key: re.sub(r"\${{ (.*?) }}", lambda m: str(values[m[1]]), text) for key, text in table.items()}

    def holds(condition):
        tests = re.findall(r"(\S+) ([!=])= '(\w+)'", condition)
        return all((values.get(name) == value) == (sign == "=") for name, sign, value in tests)

    ran = []
    for step in yaml.safe_load((ACTION / "action.yml").read_text())["runs"]["steps"]:
        if not holds(step.get("if", "")):
            continue
        ran.append(step["name"])
        if "run" in step:
            write(runner, {"output": ""})
            environment = {"PATH": f".tools:{os.environ['PATH']}", "RUNNER_TEMP": runner, "GITHUB_ACTION_PATH": ACTION}
            environment |= {"GITHUB_OUTPUT": runner / "output"} | filled(step.get("env", {}))
            if status := subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], env=environment).returncode:
                return status, ran
            outputs = dict(line.split("=") for line in (runner / "output").read_text().splitlines())
        else:
            given = filled(step["with"])
            kept, path = Path(".cache", given["key"]), Path(given["path"])
            outputs = {"cache-hit": str(kept.exists()).lower(), "cache-primary-key": given["key"]}
            source, copy = (path, kept) if "/save@" in step["uses"] else (kept, path)
            if source.exists():
                copy.parent.mkdir(exist_ok=True)
                shutil.copy(source, copy)
        values |= {f"steps.{step.get('id')}.outputs.{name}": value for name, value in outputs.items()}
        values[f"steps.{step.get('id')}.outcome"] = "success"
    return 0, ran


@pytest.fixture
def site():
    write("src/main/resources", java_mod())
    run("init")
    with serving(".site") as address:
        yield address


def break_the_mod():
    Path("src/main/resources/assets/m/textures/item/gem.png").unlink()


def test_the_action_fails_on_a_mistake_and_builds_only_once_even_then(site):
    break_the_mod()
    (first, first_steps), (second, second_steps) = run_action(site), run_action(site)
    assert (first, second) == (1, 1) and "Build" in first_steps and "Build" not in second_steps


def test_the_action_takes_every_line_of_its_arguments(site):
    assert run_action(site)[0] == 0
    break_the_mod()
    run("check", "--write-baseline", "known.json", status=None)
    assert run_action(site, "--strict\n--baseline known.json\n")[0] == 0


@pytest.mark.parametrize("damaged", [None, "*.source-digest", "*.whl"])
def test_the_action_takes_a_release_only_if_it_is_whole_and_of_its_own_sources(site, damaged):
    release = Path(".site/owner/atlasbake/releases/download", "v" + run("--version").stdout.split()[-1])
    pack = [sys.executable, "-B", ROOT / "src/packaging/pack.py", f"linux-{platform.machine()}"]
    subprocess.run([*pack, write(".built", {"atlasbake": STAND_IN}), release], check=True)
    subprocess.run("sha256sum atlasbake-* > SHA256SUMS", shell=True, cwd=release, check=True)
    if damaged:
        path = next(release.glob(damaged))
        path.write_bytes(b"0" + path.read_bytes())
    status, steps = run_action(site)
    assert status == 0 and ("Build" in steps) == bool(damaged)


def test_the_hook_fails_on_a_mistake_and_only_then(site):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    arguments = [*hook["entry"].split()[1:], *hook["args"]]
    run(*arguments)
    break_the_mod()
    run(*arguments, status=1)
