"""The manual is short, its links lead somewhere, its examples work, and its reference is complete."""

import os
import re
import shlex
import subprocess
import sys

import guide
import moderngl
import numpy as np
import pytest
from consumers import compiler, shell
from guide import LISTING, listings, text_of
from kit import BUILD, ROOT, run, write

INCLUDES = [f"-I{ROOT}/src/runtime/include", f"-I{ROOT}/src/runtime_extras/include"]
GL = """#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
void (*glfwGetProcAddress(const char*))(void);
"""
# The listings leave these to the reader's program.
CPP_CONTEXT = """#include <atlasbake/gl.hpp>
#include <cmath>
#include <cstdio>
#include <stdexcept>
extern const atlasbake::Atlas atlas;
extern GLuint program, fragment_shader;
extern const char *your_fragment_code, *manifest, *image;
extern std::size_t manifest_size, image_size;
extern double seconds;
extern std::array<std::vector<int>, 3> mesh;
void rebuild_meshes();
"""


def name_of(page):
    return str(page.relative_to(ROOT))


def test_the_guide_has_at_most_9000_words():
    assert sum(len(text_of(page).split()) for page in guide.PAGES) <= 9000


@pytest.mark.parametrize("name", ["options", "diagnostics"])
def test_the_generated_pages_are_current(name):
    assert run("docs", name).stdout == text_of(f"docs/reference/{name}.md")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", LISTING.sub("", text_of(page)), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_is_linked():
    pages = [*guide.PAGES, *guide.REFERENCE, ROOT / "docs/changelog.md"]
    dead, linked = [], set()
    for page in pages:
        for link in re.findall(r"\]\((?!https:)([^)]+)\)", LISTING.sub("", text_of(page))):
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            linked.add(target)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                dead.append(f"{name_of(page)}: {link}")
    assert dead == [] and set(pages) <= linked


def test_the_sources_name_only_pages_that_exist():
    named = shell("grep", "-rIohE", r"\bdocs/[a-z/-]+\.md", "src", "cmd", "examples", "schemas", ".github", cwd=ROOT)
    assert {page for page in named.split() if not (ROOT / page).exists()} == set()


@pytest.mark.parametrize("page", guide.PAGES, ids=name_of)
def test_a_page_has_an_example_before_its_first_section(page):
    assert LISTING.search(text_of(page).split("\n## ")[0])


# These have commands that never end, or only a Makefile. Each has a test of its own.
@pytest.mark.parametrize(
    "page", [page for page in guide.PAGES if page.name not in ("modding.md", "build-integration.md")], ids=name_of
)
def test_the_commands_run(page):
    guide.write_inputs()
    commands = 0
    for language, file, code in LISTING.findall(text_of(page)):
        if file:
            write(".", {file: code})
        for arguments in re.findall(r"^(?:build/)?atlasbake (.*)", code, re.M) if language == "sh" else []:
            run(*shlex.split(arguments, comments=True))
            commands += 1
    assert commands > 0


def test_the_makefile_bakes_once():
    guide.write_inputs()
    write(".", {"Makefile": listings("docs/build-integration.md", "make")[0]})
    assert "Baked" in shell("make", env={"PATH": f"{BUILD}:{os.environ['PATH']}"})
    shell("make", "--question")


def as_program(page):
    """Includes and definitions go to the top of the file, and the statements into one function."""
    top, body = [], []
    for code in listings(page, "cpp"):
        top += re.findall(r"^#include .*\n", code, re.M)
        (top if re.search(r"^void ", code, re.M) else body).append(re.sub(r"^#include .*\n", "", code, flags=re.M))
    return f"{''.join(top)}\nvoid {re.sub(r'[^a-z]', '_', name_of(page).lower())}() {{\n{''.join(body)}}}\n"


def test_the_cpp_and_c_listings_compile():
    # tests/runtime/manual_matches.cmake holds that page's listings equal to an example that is built.
    pages = [page for page in guide.PAGES + guide.REFERENCE if page.name != "texture-manager.md"]
    run("bake", ROOT / "examples/game/blocks.mccpp", "-o", "blocks", "--header", "blocks_atlas.hpp")
    write(".", {"all.cpp": GL + CPP_CONTEXT + "".join(map(as_program, pages))})
    shell(*compiler(), "-std=c++17", "-fsyntax-only", *INCLUDES, "all.cpp")

    include, statements = listings("docs/reference/c.md", "c")[0].split("\n", 1)
    write(".", {"all.c": f"{GL}{include}\nvoid fail(const char*);\nvoid example(void) {{{statements}}}\n"})
    shell(*compiler(), "-xc", "-std=c99", "-pedantic-errors", "-fsyntax-only", *INCLUDES, "all.c")


MESHER_MAIN = """
#include <cstdio>
atlasbake::State air, row[3];
const atlasbake::State& state_at(int x, int y, int z) { return x >= 0 && x < 3 && y == 0 && z == 0 ? row[x] : air; }
int main(int, char** argv) {
    const auto atlas = atlasbake::Atlas::open("out/blocks.atlas");
    for (int x = 0; x < 3; ++x) row[x] = atlas->state(argv[1 + x]);
    Mesh mesh;
    for (int x = 0; x < 3; ++x) add_block(*atlas, x, 0, 0, mesh);
    for (const auto& pass : mesh)
        for (const Vertex& vertex : pass) std::fwrite(&vertex, sizeof vertex, 1, stdout);
}
"""


def test_the_engine_pages_mesher_and_shaders_draw(monkeypatch):
    run("bake", "--config", ROOT / "examples/game/atlasbake.json", "-o", "out/blocks")
    mesher = next(code for code in listings("docs/engine.md", "cpp") if "void add_block" in code)
    write(".", {"mesher.cpp": mesher + MESHER_MAIN})
    shell(*compiler(), "-std=c++17", *INCLUDES, "mesher.cpp", BUILD / "src/libatlasbake_runtime.a", "-o", "mesher")
    vertices = subprocess.check_output(["./mesher", "Sand", "Stone", "Water"])
    # Sand and stone hide each other's side, and stone hides one of the water's.
    assert len(vertices) == 15 * 6 * 36

    monkeypatch.syspath_prepend(ROOT / "src/loaders/python")
    package = __import__("atlasbake")
    context = moderngl.create_standalone_context(backend="egl")
    try:
        loaded = package.gl.load("out/blocks.atlas")
        loaded.bind(unit=0, lookup_unit=1)
        vertex, fragment = listings("docs/engine.md", "glsl")
        program = context.program(
            vertex_shader=f"#version 330 core\n{vertex}",
            fragment_shader=f"#version 330 core\n{package.glsl.fragment_source()}{fragment}",
        )
        # This looks straight down on the row.
        program["view_projection"] = (2 / 3, 0, 0, 0, 0, 0, -0.5, 0, 0, -2, 0, 0, -1, 1, 0, 1)
        program["atlas"], program["lookup"] = 0, 1
        canvas = context.simple_framebuffer((48, 16))
        canvas.use()
        context.enable(moderngl.CULL_FACE)
        attributes = ("3f 2f 3f u", "position", "corner_uv", "corner_color", "texture_id")
        context.vertex_array(program, [(context.buffer(vertices), *attributes)]).render()
        picture = np.frombuffer(canvas.read(), np.uint8).reshape(16, 3, 16, 3)
    finally:
        context.release()
    expected = [loaded.atlas().texture(name).mean_color[:3] for name in ("sand", "stone", "water")]
    assert np.abs(picture.mean(axis=(0, 2)) - expected).max() < 12


def test_the_python_listings_run():
    run("bake", "--config", ROOT / "examples/game/atlasbake.json", "-o", "out/blocks")
    code = listings("docs/loaders.md", "python") + listings("docs/texture-manager.md", "python")
    code.append("print(sorted({atlas.texture(vertex[-1]).name for vertex in mesh['opaque']}))")
    write(".", {"all.py": "import moderngl\ngl = moderngl.create_standalone_context(backend='egl')\n" + "".join(code)})
    output = shell(sys.executable, "-B", "all.py", env={"PYTHONPATH": ROOT / "src/loaders/python"})
    # The stairs hide the top of the grass.
    assert "['dirt', 'dirt^grass_edge', 'roof_tiles']" in output


def test_the_javascript_listings_have_the_right_types():
    context = """import * as Three from "three";
        declare global {
            const gl: WebGL2RenderingContext, scene: Three.Scene, seconds: number, THREE: typeof Three;
            interface Navigator { gpu: any }
        }"""
    files = {f"{n}.mjs": code for n, code in enumerate(listings("docs/loaders.md", "js"))} | {"context.d.ts": context}
    paths = {
        "atlasbake": [f"{ROOT}/src/loaders/js/types.d.ts"],
        "atlasbake/three": [f"{ROOT}/src/loaders/js/three-types.d.ts"],
        "atlasbake/webgpu": [f"{ROOT}/src/loaders/js/webgpu-types.d.ts"],
        "three": [f"{ROOT}/tests/node_modules/@types/three"],
    }
    options = {"checkJs": True, "noEmit": True, "skipLibCheck": True, "strict": True, "paths": paths}
    options |= {"target": "es2022", "module": "es2022", "moduleResolution": "bundler", "types": []}
    write(".", files | {"tsconfig.json": {"compilerOptions": options, "files": list(files)}})
    shell(ROOT / "tests/node_modules/.bin/tsc")


def public_cpp_names(header):
    """Returns the words of the declarations, without arguments, bodies, comments and private parts."""
    code = re.sub(r"//.*|^#.*|\".*?\"|template <.*?>\n", "", header.read_text(), flags=re.M)
    code = re.sub(r"^namespace detail \{.*?^\}|^private:.*?^\};", "", code, flags=re.M | re.S)
    while (shorter := re.sub(r"\([^()]*\)", "@", code)) != code:
        code = shorter
    code = re.sub(r"@[^;{]*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}", ";", code)
    code = re.sub(r"std::\w+|^\s*(using|template) .*", "", code, flags=re.M)
    return set(re.findall(r"\b([A-Za-z]\w*)(?= ?[@;,={]|\n| [:}])", code)) - CPP_WORDS


CPP_WORDS = {"const", "default", "delete", "false", "true", "nullptr", "operator", "bool", "void", "noexcept"}
CPP_WORDS |= {"char", "float"}


def test_the_reference_has_every_public_name():
    def words(*pages):
        return set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", "\n".join(map(text_of, pages))))))

    headers = ROOT / "src/runtime/include/atlasbake"
    cpp = set().union(*map(public_cpp_names, set(headers.glob("*.hpp")) - {headers / "texture_manager.hpp"}))
    assert {"Quad", "two_sided", "hidden_by", "on_shelf"} <= cpp
    runtime = words("docs/reference/runtime.md", "docs/reference/shaders.md")
    assert cpp - runtime == set()

    c = set(re.findall(r"\b(?:atlasbake|ATLASBAKE)_\w+", text_of(headers / "atlasbake.h")))
    assert c - words("docs/reference/c.md") == {"ATLASBAKE_H", "ATLASBAKE_API", "ATLASBAKE_EXPORT"}

    exported = set(re.findall(r'^    "(\w+)",$', text_of("src/loaders/python/atlasbake/__init__.py"), re.M))
    for types in (ROOT / "src/loaders/js").glob("*.d.ts"):
        exported |= set(re.findall(r"^export (?:function|const|class) (\w+)", text_of(types), re.M))
    assert len(exported) > 30 and exported - runtime - words("docs/reference/loaders.md") == set()
