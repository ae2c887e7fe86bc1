"""Each way of getting atlasbake into another project."""

import os
import shutil
import tarfile
from pathlib import Path

import consumers
import guide
import kit
import pytest
from consumers import configure, edit, shell

FIND_PACKAGE = "find_package(atlasbake 1 REQUIRED)"

INSTALLED = [
    "bin/atlasbake",
    "include/atlasbake/gl.hpp",
    "include/atlasbake/atlasbake.h",
    "include/atlasbake/extras.hpp",
    "lib*/**/libatlasbake_runtime.a",
    "lib*/**/libatlasbake_runtime_extras.a",
    "lib*/**/libatlasbake_c.so.1",
    "lib*/**/cmake/atlasbake/atlasbake-config.cmake",
    "lib*/**/pkgconfig/atlasbake.pc",
    "share/atlasbake/atlasbake.glsl",
    "share/atlasbake/schemas/*.json",
    "share/man/man1/atlasbake.1",
    "share/bash-completion/completions/atlasbake",
    "share/zsh/vendor-completions/_atlasbake",
]

READS_JSON = """
#include <atlasbake/atlas.hpp>
#include <atlasbake/extras.hpp>
#include <cstdio>
int main() { std::printf("%u", atlasbake::Atlas::open("a.json", atlasbake::extras::decoders())->tile("b")); }
"""


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return consumers.install(tmp_path_factory.mktemp("installed") / "prefix")


def lacking(root):
    return [pattern for pattern in INSTALLED if not any(path.stat().st_size for path in root.glob(pattern))]


def test_the_installation_is_whole_and_names_no_build_path(prefix):
    assert lacking(prefix) == []
    for path in [*prefix.rglob("*.cmake"), *prefix.rglob("*.pc")]:
        for place in [kit.ROOT, kit.BUILD, prefix]:
            assert str(place) not in path.read_text(), path


def test_the_extras_link_through_cmake_and_pkg_config(prefix):
    project = """
        cmake_minimum_required(VERSION 3.21)
        project(reader CXX)
        find_package(atlasbake REQUIRED COMPONENTS runtime_extras c)
        add_executable(reader main.cpp)
        target_link_libraries(reader PRIVATE atlasbake::runtime_extras)
        """
    kit.write(
        ".", {"CMakeLists.txt": project, "main.cpp": READS_JSON, "art/a.png": kit.noise(1), "art/b.png": kit.noise(2)}
    )
    kit.run("bake", "-p", "art", "-o", "a")
    configure(".", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    shell("cmake", "--build", "build")
    assert shell("build/reader") == "2"

    flags = shell("pkg-config", "--cflags", "--libs", "atlasbake-extras", env=consumers.pkg_config_path(prefix)).split()
    shell(*consumers.compiler(), "-std=c++17", "main.cpp", *flags)
    assert shell("./a.out") == "2"


def test_the_deb_and_the_archive_hold_a_working_program(tmp_path):
    shell("cpack", "--config", kit.BUILD / "CPackConfig.cmake", "-B", tmp_path)
    deb = next(tmp_path.glob("atlasbake_*.deb"))
    needed = shell("dpkg-deb", "--field", deb, "Depends")
    assert "libc6" in needed and "libastcenc" in needed
    shell("dpkg-deb", "--extract", deb, "deb")
    with tarfile.open(next(tmp_path.glob("atlasbake-*.tar.gz"))) as archive:
        archive.extractall("tar")

    definition = kit.ROOT / "examples/game/blocks.mccpp"
    kit.run("bake", definition, "-o", "expected/a")
    for root in [Path("deb/usr"), *Path("tar").iterdir()]:
        assert lacking(root) == []
        shell(root / "bin/atlasbake", "bake", definition, "-o", root / "out/a")
        assert kit.snapshot(root / "out") == kit.snapshot("expected")


def copy_sources(folder):
    for name in ["src", "cmd", "schemas"]:
        shutil.copytree(kit.ROOT / name, Path(folder) / name)
    shutil.copy(kit.ROOT / "CMakeLists.txt", folder)
    return Path(folder).absolute()


def fetch_from_git(sources):
    git = ["git", "-C", sources, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    shell(*git, "init", "--initial-branch=main")
    shell(*git, "add", ".")
    shell(*git, "commit", "-m", "Sources")
    return f"""
        include(FetchContent)
        FetchContent_Declare(atlasbake GIT_REPOSITORY {sources.as_uri()} GIT_TAG main)
        FetchContent_MakeAvailable(atlasbake)
        """


def add_as_subdirectory(sources):
    return f"add_subdirectory({sources} atlasbake)"


@pytest.mark.parametrize(("take", "generator"), [(fetch_from_git, "Ninja"), (add_as_subdirectory, "Unix Makefiles")])
def test_the_runtime_alone_builds_from_source_with_a_host_baker(take, generator):
    consumers.copy_examples(".")
    edit("cmake/CMakeLists.txt", FIND_PACKAGE, "set(ATLASBAKE_RUNTIME_ONLY ON)\n" + take(copy_sources("sources")))
    # Sanitizers would only slow this down: none of the sanitized libraries is linked.
    configure("cmake", generator, f"-DATLASBAKE_HOST_BAKER={kit.BAKER}", env={"CXXFLAGS": ""})
    shell("cmake", "--build", "cmake/build", "-j2")
    assert shell("cmake/build/game").startswith("dirt comes from textures")

    assert {path.name for path in Path("cmake/build").rglob("lib*.*")} == {"libatlasbake_runtime.a", "libblocks.a"}
    assert not list(Path("cmake/build").glob("_deps/atlasbake_*")), "nothing else is fetched"
    shell("cmake", "--install", "cmake/build", "--prefix", "installed")
    assert not Path("installed").exists(), "our install rules stay out of the consumer's"

    kit.write("autumn", {"dirt.png": kit.flat(kit.RED)})
    assert shell("cmake", "--build", "cmake/build").count("Baking blocks") == 1
    assert shell("cmake/build/game") == "dirt comes from autumn, and its mean colour is 255 0 0\n"
    assert "Baking" not in shell("cmake", "--build", "cmake/build")


def test_a_consumer_of_the_whole_project_gets_the_baker_but_no_tests_or_examples():
    consumers.copy_examples(".")
    edit("cmake/CMakeLists.txt", FIND_PACKAGE, add_as_subdirectory(kit.ROOT))
    configure("cmake", "Ninja")
    commands = shell("ninja", "-C", "cmake/build", "-t", "commands", "blocks")
    assert "-o atlasbake/atlasbake " in commands and "build/atlasbake/atlasbake bake " in commands
    everything = Path("cmake/build/build.ninja").read_text()
    assert f"{kit.ROOT}/tests/" not in everything and f"{kit.ROOT}/examples/" not in everything


def test_a_cross_build_bakes_with_the_hosts_program(prefix):
    target = shutil.copytree(prefix, Path("target").absolute(), symlinks=True)
    (target / "bin/atlasbake").write_bytes(b"\x7fELF for another processor")
    project = """
        cmake_minimum_required(VERSION 3.21)
        project(game NONE)
        find_package(atlasbake REQUIRED)
        atlasbake_add_atlas(blocks PACKS art OUTPUT blocks)
        """
    kit.write(".", {"CMakeLists.txt": project, "art/a.png": kit.noise(1)})
    cross = ["-DCMAKE_SYSTEM_NAME=Linux", f"-DCMAKE_PREFIX_PATH={target}"]
    nowhere = [f"-DCMAKE_MAKE_PROGRAM={shutil.which('ninja')}", "-DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF"]
    nowhere += ["-DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF"]
    assert "ATLASBAKE_HOST_BAKER" in configure(".", "Ninja", *cross, *nowhere, status=1)

    shutil.rmtree("build")
    configure(".", "Ninja", *cross, env={"PATH": f"{prefix}/bin:{os.environ['PATH']}"})
    shell("cmake", "--build", "build")
    assert kit.Bake("build/blocks").names == ["a"]


@pytest.mark.parametrize(("page", "bakes"), [("docs/engine.md", False), ("docs/build-integration.md", True)])
def test_the_guides_cmake_listings_build(prefix, page, bakes):
    guide.write_inputs()
    start = "cmake_minimum_required(VERSION 3.21)\nproject(game CXX)\nadd_executable(game main.cpp)\n"
    main = (
        '#include <atlasbake/atlas.hpp>\nint main() { return !atlasbake::Atlas::open("build/assets/blocks.atlas"); }\n'
    )
    kit.write(".", {"CMakeLists.txt": start + guide.listings(page, "cmake")[0], "main.cpp": main})
    configure(".", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    shell("cmake", "--build", "build")
    shell("build/game", status=0 if bakes else 1)
