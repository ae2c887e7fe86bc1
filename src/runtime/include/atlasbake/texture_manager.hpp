// This replaces the TextureManager class of MC-CPP-style games, and needs a bake made with `--dedupe names`.
// docs/texture-manager.md goes through the switch.
//
// Include the engine's GL loader first, and its options header if that has Options::MIPMAP_TYPE. Settings:
//   ATLASBAKE_ATLAS_PATH   the manifest; "assets/blocks.atlas" unless defined
//   ATLASBAKE_MIN_FILTER   the minification filter; Options::MIPMAP_TYPE unless defined
//   UNIT_TEST              makes no GL call and needs no GL header
#pragma once

#include <algorithm>
#include <cstdio>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "atlasbake/gl.hpp"
#include "atlasbake/pixels.hpp"

#ifndef ATLASBAKE_ATLAS_PATH
#define ATLASBAKE_ATLAS_PATH "assets/blocks.atlas"
#endif

#ifndef ATLASBAKE_MIN_FILTER
// A qualified name follows a using-directive only when the namespace lacks it, so the game's own setting wins.
namespace atlasbake::detail::default_options {
inline constexpr int MIPMAP_TYPE = static_cast<int>(gl::Filter::nearest_mipmap_linear);
}
namespace Options {
using namespace atlasbake::detail::default_options;
}
#define ATLASBAKE_MIN_FILTER Options::MIPMAP_TYPE
#endif

class TextureManager {
public:
    int texture_width, texture_height, max_textures;
    /// Lists the name of each layer. Layer 0 is the placeholder.
    std::vector<std::string> textures;
    unsigned int texture_array = 0;

    /// Loads the whole atlas; its tile size replaces `w` and `h`. On failure it prints why, and every texture is
    /// the placeholder. There is no destructor, because these games destroy their context first.
    TextureManager(int w, int h, int max_tex) : texture_width(w), texture_height(h), max_textures(max_tex) {
        error_ = load(ATLASBAKE_ATLAS_PATH);
        if (error_.empty()) return;
        std::fprintf(stderr, "atlasbake: %s\n", error_.c_str());
        upload_placeholder();
    }

    /// Everything is loaded already, so this only reports a name that was not baked.
    void add_texture(std::string texture) {
#ifdef UNIT_TEST
        // With no bake at hand, number the names as they come, so that a game's index tests need no assets.
        const bool fits = static_cast<int>(textures.size()) < max_textures;
        if (!atlas_ && fits && std::count(textures.begin(), textures.end(), texture) == 0) textures.push_back(texture);
#endif
        get_texture_index(std::move(texture));
    }

    /// The mips were baked; generating them again would lose the leaves.
    void generate_mipmaps() {}

    int get_texture_index(std::string texture) {  // NOLINT(performance-unnecessary-value-param)
        if (!atlas_) {
            const auto found = std::find(textures.begin(), textures.end(), texture);
            return found == textures.end() ? 0 : static_cast<int>(found - textures.begin());
        }
        if (!atlas_->contains(texture) && reported_.insert(texture).second) {
            std::fprintf(stderr,
                         "atlasbake: '%s' was not baked and gets layer 0; use it in a block, or bake with --include\n",
                         texture.c_str());
        }
        return static_cast<int>(atlas_->tile(texture));
    }

    /// Call it on every frame, with any clock that runs in seconds. It copies the frame that is due into the layer of
    /// each animated texture, so shaders stay as they are. Frames do not cross-fade.
    void animate(double seconds) {
        for (auto& [layer, shown] : playing_) {
            const std::uint32_t due = atlas_->frame_at(layer, seconds * atlasbake::ticks_per_second).tile;
            if (std::exchange(shown, due) != due) copy_tile(due, layer);
        }
    }

    /// Switches to another bake of the same blocks, keeping `texture_array`. If it cannot, it prints why, and keeps
    /// the old one.
    bool reload(const std::string& path) {
        error_ = load(path);
        if (!error_.empty()) std::fprintf(stderr, "atlasbake: %s\n", error_.c_str());
        return error_.empty();
    }

    /// Returns null until a bake has loaded.
    const atlasbake::Atlas* atlas() const {
        return atlas_ ? &*atlas_ : nullptr;
    }
    /// Pass this to the functions of atlasbake/glsl.hpp, which animate by themselves. A texture's layer is also its id.
    unsigned int lookup_texture() const {
        return loaded_ ? loaded_->lookup_texture() : 0;
    }

    /// Says why the last bake did not load. It is empty after a success.
    const std::string& error() const {
        return error_;
    }

private:
    std::string load(const std::string& path) {
        const auto atlas = atlasbake::Atlas::open(path);
        if (!atlas) return atlas.error().message;
        const atlasbake::Layout& layout = atlas->layout();
        bool by_name = layout.kind == atlasbake::LayoutKind::layers;
        for (std::uint32_t id = 0; id < atlas->texture_count(); ++id) by_name = by_name && atlas->tile(id) == id;
        if (!by_name) return path + ": TextureManager needs a layer per name; bake with --layout layers --dedupe names";
        if (static_cast<long long>(atlas->texture_count()) > max_textures) {
            return path + ": holds " + std::to_string(atlas->texture_count()) +
                   " textures with the placeholder, and max_textures is " + std::to_string(max_textures) +
                   "; raise that, or bake fewer";
        }
        if (atlas_ && !atlasbake::meshes_valid_by_id(*atlas_, *atlas))
            return path + ": numbers its textures otherwise; bake it from the same definition, or with the same --lock";
        if (std::string failure = upload(*atlas, path); !failure.empty()) return failure;

        atlas_ = *atlas;
        texture_width = static_cast<int>(layout.tile_width);
        texture_height = static_cast<int>(layout.tile_height);
        textures.clear();
        playing_.clear();
        for (std::uint32_t id = 0; id < atlas->texture_count(); ++id) {
            textures.emplace_back(atlas->texture(id).name);
            if (atlas->texture(id).step_count != 0) playing_.emplace_back(id, id);
        }
        return {};
    }

#ifdef UNIT_TEST
    std::string upload(const atlasbake::Atlas&, const std::string&) {
        return {};
    }
    void copy_tile(std::uint32_t, std::uint32_t) {}
    void upload_placeholder() {}
#else
    std::string upload(const atlasbake::Atlas& atlas, const std::string& path) {
        namespace gl = atlasbake::gl;
        std::optional<atlasbake::Pixels> frames;
        if (atlas.layout().tiles > atlas.texture_count()) {
            const auto pixels = atlasbake::Pixels::open(atlas, path);
            if (!pixels) return pixels.error().message;
            frames = *pixels;
        }
        gl::Options options;
        options.min_filter = static_cast<gl::Filter>(ATLASBAKE_MIN_FILTER);
        if (loaded_) {
            // A reload uploads only the tiles that differ, so each layer must hold its own again.
            for (auto& [layer, shown] : playing_) copy_tile(shown = layer, layer);
            if (const auto reloaded = loaded_->reload(path, options); !reloaded) return reloaded.error().message;
        } else {
            auto loaded = gl::load(path, engine_function, options);
            if (!loaded) return loaded.error().message;
            loaded_.reset(new gl::LoadedAtlas(*std::move(loaded)), [](gl::LoadedAtlas* held) {
                held->release();
                delete held;
            });
            texture_array = loaded_->texture();
            glBindTexture(GL_TEXTURE_2D_ARRAY, texture_array);  // the original leaves it bound, and games rely on that
        }
        frames_ = frames;
        return {};
    }

    /// It expects GL's default unpack state, as the original class does.
    void copy_tile(std::uint32_t tile, std::uint32_t layer) {
        if (!frames_) return;
        const atlasbake::Layout& layout = atlas_->layout();
        GLint bound = 0;
        glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &bound);
        glBindTexture(GL_TEXTURE_2D_ARRAY, texture_array);
        // These are in the order of Encoding. A loader for GL 3.3 has no names for them.
        const int format = std::array{0, 0x8E8C, 0x83F3, 0x93B0}[static_cast<std::size_t>(frames_->encoding())];
        for (std::uint32_t level = 0; level < layout.levels; ++level) {
            const std::uint64_t size = layout.page_bytes(frames_->encoding(), level);
            const char* const bytes = static_cast<const char*>(frames_->level(level).data) + tile * size;
            const auto width = GLsizei(layout.page_width(level)), height = GLsizei(layout.page_height(level));
            if (format == 0) {
                glTexSubImage3D(GL_TEXTURE_2D_ARRAY, GLint(level), 0, 0, GLint(layer), width, height, 1, GL_RGBA,
                                GL_UNSIGNED_BYTE, bytes);
            } else {
                glCompressedTexSubImage3D(GL_TEXTURE_2D_ARRAY, GLint(level), 0, 0, GLint(layer), width, height, 1,
                                          GLenum(format), GLsizei(size), bytes);
            }
        }
        glBindTexture(GL_TEXTURE_2D_ARRAY, GLuint(bound));
    }

    void upload_placeholder() {
        if (engine_function("glGetString") == nullptr || glGetString(GL_VERSION) == nullptr) return;
        const atlasbake::Color magenta{255, 0, 255, 255};
        glGenTextures(1, &texture_array);
        glBindTexture(GL_TEXTURE_2D_ARRAY, texture_array);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 1, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &magenta);
    }

    /// Works whether the engine's loader declares GL as functions or as macros over pointers.
    static atlasbake::gl::ProcLoader::Proc engine_function(const char* name) {
        const std::string_view wanted = name;
#define ATLASBAKE_OFFER(function) \
    if (wanted == #function) return reinterpret_cast<atlasbake::gl::ProcLoader::Proc>(function)
        ATLASBAKE_OFFER(glBindBuffer);
        ATLASBAKE_OFFER(glBindTexture);
        ATLASBAKE_OFFER(glCompressedTexImage3D);
        ATLASBAKE_OFFER(glCompressedTexSubImage3D);
        ATLASBAKE_OFFER(glDeleteTextures);
        ATLASBAKE_OFFER(glGenTextures);
        ATLASBAKE_OFFER(glGetError);
        ATLASBAKE_OFFER(glGetIntegerv);
        ATLASBAKE_OFFER(glGetString);
        ATLASBAKE_OFFER(glGetStringi);
        ATLASBAKE_OFFER(glPixelStorei);
        ATLASBAKE_OFFER(glTexImage2D);
        ATLASBAKE_OFFER(glTexImage3D);
        ATLASBAKE_OFFER(glTexParameterf);
        ATLASBAKE_OFFER(glTexParameteri);
        ATLASBAKE_OFFER(glTexSubImage3D);
#undef ATLASBAKE_OFFER
        return nullptr;
    }
#endif

    std::optional<atlasbake::Atlas> atlas_;
    std::shared_ptr<atlasbake::gl::LoadedAtlas> loaded_;
    std::optional<atlasbake::Pixels> frames_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> playing_;  ///< Each pairs a layer with its tile.
    std::set<std::string> reported_;
    std::string error_;
};
