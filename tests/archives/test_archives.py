"""What src/packaging/build left in build/dist, used as someone with no compiler would use it."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import kit
import mods
import pytest
from hosting import serving

DIST = kit.ROOT / "build/dist"
TARGETS = ["linux-x86_64", "linux-aarch64", "windows-x86_64"]
PLACE = "mon pâck 模组"
WINE = {"WINEPREFIX": str(kit.ROOT / "build/packaging/wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
NEEDS_ASTC = pytest.mark.skipif(os.environ.get("ATLASBAKE_ASTC") == "OFF", reason="built without astcenc")
GIT = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module", autouse=True)
def wine_server():
    """Wine's own processes start once, and not with the pipes of a test."""
    environment = os.environ | WINE
    Path(WINE["WINEPREFIX"]).mkdir(exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], env=environment, check=True)
    subprocess.run(["wineboot"], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    yield
    subprocess.run(["wineserver", "--kill"], env=environment, check=True)


def shell(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


class Unpacked:
    """An archive, which runs in its own folder. On Linux that folder is also the root, so it finds no library."""

    def __init__(self, target):
        shutil.unpack_archive(next(DIST.glob(f"atlasbake-*-{target}.*")), target)
        (self.folder,) = Path(target).absolute().iterdir()
        self.options = {"cwd": self.folder, "env": os.environ | WINE}
        self.command = ["wine", "atlasbake.exe"] if target.startswith("windows") else ["chroot", ".", "/atlasbake"]
        if target == "linux-aarch64":
            shutil.copy(shutil.which("qemu-aarch64-static"), self.folder / "qemu")
            self.command.insert(2, "/qemu")

    def run(self, *arguments, status=0):
        return shell(*self.command, *arguments, status=status, **self.options)


def assert_same_everywhere(source, *arguments, status=0):
    """Returns what the command printed, and the files that it wrote."""
    results = []
    for target in TARGETS:
        program = Unpacked(target)
        shutil.copytree(source, program.folder / PLACE)
        results.append((program.run(*arguments, status=status), kit.snapshot(program.folder / "sörtie 出")))
    printed, files = results[0]
    for target, (other_printed, other_files) in zip(TARGETS, results, strict=True):
        assert other_printed == printed, target
        assert {name for name in files | other_files if files.get(name) != other_files.get(name)} == set(), target
    return printed, files


def real_pack(name):
    if not (kit.SHARED / "data").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no shared folder beside the checkout")
    return kit.SHARED / "data" / name


@pytest.mark.parametrize("target", TARGETS)
def test_an_archive_has_the_licences_of_what_is_linked_in(target):
    licences = kit.snapshot(Unpacked(target).folder / "licences")
    libraries = re.findall(r"FETCHCONTENT_SOURCE_DIR_\w+:\w+=.*/(.+)", cache_of(target)) + ["libstb", "libstdc++6"]
    assert len(libraries) >= 7 and all(b"Copyright" in licences[f"{name}.txt"] for name in libraries)
    assert "common-licenses/Apache-2.0" in licences


def cache_of(target):
    return (kit.ROOT / "build/packaging" / target / "CMakeCache.txt").read_text()


def test_the_windows_program_needs_only_the_dlls_of_windows():
    headers = shell("x86_64-w64-mingw32-objdump", "-p", Unpacked("windows-x86_64").folder / "atlasbake.exe")
    needed = set(re.findall(r"dll name: (\w+)", headers.lower()))
    own = {"advapi32", "dbghelp", "iphlpapi", "kernel32", "msvcrt", "ole32", "shell32", "user32", "userenv", "ws2_32"}
    assert "kernel32" in needed and needed <= own


@pytest.mark.parametrize("options", ["--layout grid --encoding bc3 --preview", "--layout packed --image png"])
def test_the_example_game_bakes_to_the_same_bytes(options):
    config = ["--config", f"{PLACE}/atlasbake.json"]
    _, files = assert_same_everywhere(
        kit.ROOT / "examples/game", "bake", "-q", *config, "-o", "sörtie 出/a", *options.split()
    )
    assert "a.atlas" in files


@pytest.mark.parametrize(
    ("pack", "options"),
    [
        ("pbr32", "--maps --encoding bc7 --zstd 3"),
        pytest.param("bedrock", "--encoding astc", marks=NEEDS_ASTC),
        ("pixel16", ""),
        ("javamod", "--models"),
        ("bedrock", "--models"),
        ("luanti", ""),
    ],
)
def test_a_real_pack_bakes_to_the_same_bytes(pack, options):
    _, files = assert_same_everywhere(real_pack(pack), "bake", "-q", "-p", PLACE, "-o", "sörtie 出/a", *options.split())
    assert "a.atlas" in files


def test_a_real_mod_gets_the_same_icons():
    _, files = assert_same_everywhere(real_pack("javamod"), "icons", "-q", "-p", PLACE, "-o", "sörtie 出")
    assert len(files) > 20


def test_a_real_mod_with_a_mistake_gets_the_same_report():
    mod = shutil.copytree(real_pack("javamod"), Path("mod"), copy_function=shutil.copyfile)
    broken = min(mod.glob("src/main/**/textures/block/*.png"))
    broken.write_bytes(b"no image")
    printed, _ = assert_same_everywhere(mod, "check", "-p", PLACE, "--report", "json", status=1)
    assert f"{PLACE}/{broken.relative_to(mod)}" in printed


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_text_in_other_encodings_is_read_without_the_systems_converters(encoding):
    config = '{"packs": "œuvre"}'.encode(encoding)
    source = kit.write("source", {"atlasbake.json": config, "œuvre/a.png": kit.noise(1)})
    assert_same_everywhere(source, "bake", "-q", "--config", f"{PLACE}/atlasbake.json", "-o", "sörtie 出/a")


@pytest.mark.parametrize("target", TARGETS)
def test_watching_sees_an_edit_a_new_file_and_a_deletion(target):
    program = Unpacked(target)
    pack = shutil.copytree(real_pack("pixel16"), program.folder / PLACE, copy_function=shutil.copyfile)
    blocks = next(pack.glob("**/stone.png")).parent
    blocks.chmod(0o755)

    def wait_for(holds):
        deadline = time.monotonic() + 120
        while not ((program.folder / "out/a.atlas").exists() and holds(kit.Bake(program.folder / "out/a"))):
            assert watcher.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)

    with subprocess.Popen(
        [*program.command, "bake", "-p", PLACE, "-o", "out/a", "--watch"], **program.options
    ) as watcher:
        try:
            wait_for(lambda bake: "stone" in bake.names)
            kit.write(blocks, {"stone.png": kit.flat(kit.RED)})
            wait_for(lambda bake: (bake.tile("stone") == kit.RED).all())
            kit.write(blocks, {"fresh.png": kit.noise(1)})
            wait_for(lambda bake: "fresh" in bake.names)
            (blocks / "fresh.png").unlink()
            wait_for(lambda bake: "fresh" not in bake.names)
            watcher.send_signal(signal.SIGINT)
            watcher.wait(60)
        finally:
            watcher.kill()
    assert sorted(os.listdir(program.folder / "out")) == ["a.atlas", "a.json", "a.ktx2"]


def test_the_wheel_gives_the_command_and_the_loader():
    shell(sys.executable, "-m", "venv", "fresh")
    shell("fresh/bin/pip", "install", "--no-index", "--find-links", DIST, "atlasbake")
    kit.write("art", {"a.png": kit.noise(1), "b.png": kit.noise(2)})
    only_there = {"PATH": str(Path("fresh/bin").absolute())}
    shell("atlasbake", "bake", "-p", "art", "-o", "a", env=only_there)
    script = "import atlasbake; print(atlasbake.open('a.atlas').tile('b'), bool(atlasbake.glsl.fragment_source()))"
    assert shell("python", "-c", script, env=only_there) == "2 True\n"
    shell("fresh/bin/pip", "uninstall", "--yes", "atlasbake")
    assert not list(Path("fresh").rglob("atlasbake*"))


@pytest.mark.parametrize(
    ("platform", "target", "name"),
    [("win_amd64", "windows-x86_64", "atlasbake.exe"), ("manylinux_2_17_aarch64", "linux-aarch64", "atlasbake")],
)
def test_pip_finds_the_program_of_each_other_platform(platform, target, name):
    wheels = ["--no-index", "--find-links", DIST, "--only-binary=:all:", "--platform", platform]
    shell(sys.executable, "-m", "pip", "install", *wheels, "--target", "there", "atlasbake")
    assert Path("there/bin", name).read_bytes() == (Unpacked(target).folder / name).read_bytes()


@pytest.mark.parametrize("is_released", [True, False])
def test_pre_commit_takes_the_released_program_or_else_the_one_on_the_path(is_released):
    for name in ["src", "cmd"]:
        shutil.copytree(kit.ROOT / name, Path("ours", name))
    for name in ["CMakeLists.txt", ".pre-commit-hooks.yaml"]:
        shutil.copy(kit.ROOT / name, "ours")
    tag = "v" + next(DIST.glob("*.whl")).name.split("-")[1]
    for command in [["init"], ["add", "."], ["commit", "-m", "Sources"], ["tag", tag], ["update-server-info"]]:
        shell(*GIT, *command, cwd="ours")
    shutil.move("ours/.git", Path("site").absolute() / "atlasbake")
    program = Unpacked("linux-x86_64").folder / "atlasbake"
    if is_released:
        shutil.copytree(DIST, f"site/atlasbake/releases/download/{tag}")
    path = "/usr/bin" if is_released else f"/usr/bin:{program.parent}"
    assert bool(shutil.which("atlasbake", path=path)) != is_released

    with serving("site") as site:
        config = {"repos": [{"repo": f"{site}/atlasbake", "rev": tag, "hooks": [{"id": "atlasbake-check"}]}]}
        kit.write("mod", {".pre-commit-config.yaml": config})
        kit.write("mod/src/main/resources", mods.java_mod())
        options = {"cwd": "mod", "env": {"PATH": path, "HOME": str(Path.cwd())}}
        for command in [[program, "init"], [*GIT, "init"], ["pre-commit", "install"], [*GIT, "add", "."]]:
            shell(*command, **options)
        shell(*GIT, "commit", "-m", "Sound", **options)
        shell(*GIT, "rm", "src/main/resources/assets/m/textures/item/gem.png", **options)
        assert "item/gem" in shell("pre-commit", "run", status=1, **options)
