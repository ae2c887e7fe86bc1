// The drop-in, built once with UNIT_TEST and once without.
#include <unistd.h>

#include <array>
#include <memory>
#include <string>

#include "expect.h"

#ifndef UNIT_TEST
#include "headless.h"

// As glad declares GL: a macro over a pointer.
static int deletions = 0;
static PFNGLDELETETEXTURESPROC counted_delete = [](GLsizei, const GLuint*) { ++deletions; };
#define glDeleteTextures counted_delete

namespace Options {
inline int MIPMAP_TYPE = GL_LINEAR_MIPMAP_NEAREST;
}
#endif

static const char* atlas_path = "named.atlas";
#define ATLASBAKE_ATLAS_PATH atlas_path
#include <atlasbake/pixels.hpp>
#include <atlasbake/texture_manager.hpp>

namespace {

template <class Action>
std::string printed_by(Action action) {
    std::FILE* const file = std::tmpfile();
    const int original = dup(STDERR_FILENO);
    dup2(fileno(file), STDERR_FILENO);
    action();
    dup2(original, STDERR_FILENO);
    close(original);
    std::string text(1000, '\0');
    std::rewind(file);
    text.resize(std::fread(text.data(), 1, text.size(), file));
    std::fclose(file);
    return text;
}

#ifndef UNIT_TEST
GLint bound_array() {
    GLint name = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &name);
    return name;
}

void check_uploaded(const TextureManager& manager, const atlasbake::Atlas& atlas) {
    GLint filter = 0;
    EXPECT(manager.texture_array != 0 && bound_array() == static_cast<GLint>(manager.texture_array));
    glGetTexParameteriv(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, &filter);
    EXPECT(filter == GL_LINEAR_MIPMAP_NEAREST);
    const auto pixels = atlasbake::Pixels::open(atlas, atlas_path);
    for (std::uint32_t level = 0; level < atlas.layout().levels; ++level) {
        const atlasbake::Bytes baked = pixels->level(level);
        std::string held(baked.size, '\0');
        glGetTexImage(GL_TEXTURE_2D_ARRAY, static_cast<GLint>(level), GL_RGBA, GL_UNSIGNED_BYTE, held.data());
        EXPECT(held == std::string_view(static_cast<const char*>(baked.data), baked.size));
    }
}
#endif

#ifndef UNIT_TEST
std::string layer_of(const atlasbake::Atlas& atlas, std::uint32_t layer, std::uint32_t level) {
    const std::size_t size = atlas.layout().page_bytes(atlasbake::Encoding::rgba8, level);
    std::string held(size * atlas.layout().pages, '\0');
    glGetTexImage(GL_TEXTURE_2D_ARRAY, static_cast<GLint>(level), GL_RGBA, GL_UNSIGNED_BYTE, held.data());
    return held.substr(layer * size, size);
}

void check_animation_and_reload() {
    TextureManager manager(16, 16, 256);
    const GLuint array = manager.texture_array;
    EXPECT(glIsTexture(manager.lookup_texture()));
    for (const char* path : {"named_autumn.atlas", "named.atlas", "named_bc7.atlas"}) {
        const atlasbake::Atlas atlas = *manager.atlas();
        const std::uint32_t water = atlas.id("water");
        const std::string first = layer_of(atlas, water, 0);
        manager.animate(atlas.step(water, 0).ticks / 20.0);
        EXPECT(layer_of(atlas, water, 0) != first);
        for (std::uint32_t level = 0; level < atlas.layout().levels; ++level)
            EXPECT(layer_of(atlas, water, level) == layer_of(atlas, atlas.step(water, 1).tile, level));

        EXPECT(manager.reload(path) && manager.texture_array == array && manager.error().empty());
        atlas_path = path;
        if (manager.atlas()->image(0).encoding == atlasbake::Encoding::rgba8) check_uploaded(manager, *manager.atlas());
    }
    const atlasbake::Atlas compressed = *manager.atlas();
    const std::uint32_t water = compressed.id("water");
    manager.animate(compressed.step(water, 0).ticks / 20.0);
    EXPECT(layer_of(compressed, water, 0) == layer_of(compressed, compressed.step(water, 1).tile, 0));

    EXPECT(printed_by([&] { EXPECT(!manager.reload("named_pack.atlas")); }).find("--lock") != std::string::npos);
    EXPECT(manager.atlas()->content_id() == compressed.content_id());
    deletions = 0;  // of the trials that a reload makes
}
#endif

void check_layers(const atlasbake::Atlas& atlas) {
    const int count = static_cast<int>(atlas.texture_count());
    TextureManager manager(64, 32, count);
    EXPECT(manager.error().empty() && manager.max_textures == count);
    EXPECT(manager.texture_width == 16 && manager.texture_height == 16);
    const std::string printed = printed_by([&] {
        for (const char* name : {"leaves", "stone", "unbaked", "stone", "unbaked"}) manager.add_texture(name);
        manager.generate_mipmaps();
        manager.get_texture_index("unbaked");
    });
    EXPECT(printed.find("'unbaked'") != std::string::npos && printed.find('\n') == printed.size() - 1);
    EXPECT(manager.get_texture_index("unbaked") == 0 && manager.get_texture_index("stone") == 1);
    EXPECT(manager.textures.size() == atlas.texture_count());
    for (int layer = 0; layer < count; ++layer) EXPECT(manager.get_texture_index(manager.textures[layer]) == layer);
#ifdef UNIT_TEST
    EXPECT(manager.texture_array == 0);
#else
    check_uploaded(manager, atlas);
#endif
}

void check_failure(const char* path, int max_textures, const char* words) {
    atlas_path = path;
    std::unique_ptr<TextureManager> manager;
    const std::string printed = printed_by([&] { manager = std::make_unique<TextureManager>(8, 8, max_textures); });
    EXPECT(printed.find(words) != std::string::npos && manager->error().find(words) != std::string::npos);
    EXPECT(manager->get_texture_index("stone") == 0);
#ifdef UNIT_TEST
    for (const char* name : {"stone", "dirt", "stone", "sand"}) manager->add_texture(name);
    EXPECT(manager->get_texture_index("dirt") == 1);
    EXPECT(manager->get_texture_index("sand") == (max_textures > 2 ? 2 : 0));
#else
    if (eglGetCurrentContext() == EGL_NO_CONTEXT) return;
    std::uint32_t texel = 0;
    EXPECT(bound_array() == static_cast<GLint>(manager->texture_array));
    glGetTexImage(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA, GL_UNSIGNED_BYTE, &texel);
    EXPECT(texel == 0xFFFF00FF);
#endif
}

}  // namespace

int main() {
    const auto atlas = atlasbake::Atlas::open(atlas_path);
    EXPECT(atlas);
#ifndef UNIT_TEST
    check_failure(atlas_path, 256, "no GL context");
    EXPECT(headless_open(0));
#endif
    check_layers(*atlas);
#ifndef UNIT_TEST
    check_animation_and_reload();
#endif
    check_failure("named.atlas", 2, "max_textures is 2");
    check_failure("named.atlas", static_cast<int>(atlas->texture_count()) - 1, "max_textures");
    check_failure("grid.atlas", 256, "--layout layers --dedupe names");
    check_failure("absent.atlas", 256, "absent.atlas");
#ifndef UNIT_TEST
    EXPECT(deletions == 0 && glGetError() == GL_NO_ERROR);
    headless_close();
#endif
    return 0;
}
