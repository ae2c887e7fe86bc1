// Loads an atlas into OpenGL 3.3 core or OpenGL ES 3.0, with no GL header and no GL library.
//
//     auto loaded = atlasbake::gl::load("blocks.atlas", glfwGetProcAddress);
//     if (!loaded) fail(loaded.error().message);
//     glBindTexture(GL_TEXTURE_2D_ARRAY, loaded->texture());
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "atlasbake/atlas.hpp"

namespace atlasbake::gl {

/// Wraps any function from a GL function's name to its address: glfwGetProcAddress, eglGetProcAddress,
/// SDL_GL_GetProcAddress, or a lambda that captures nothing.
class ProcLoader {
public:
    using Proc = void (*)();

    template <class Function, std::enable_if_t<std::is_function_v<Function>, int> = 0>
    ProcLoader(Function* function)
        : function_(reinterpret_cast<Proc>(function)), call_([](Proc erased, const char* name) {
              return reinterpret_cast<Proc>(reinterpret_cast<Function*>(erased)(name));
          }) {}

    template <class Lambda, std::enable_if_t<std::is_empty_v<Lambda>, int> = 0>
    ProcLoader(Lambda lambda) : ProcLoader(+lambda) {}

    Proc operator()(const char* name) const { return function_ != nullptr ? call_(function_, name) : nullptr; }

private:
    Proc function_;
    Proc (*call_)(Proc, const char*);
};

/// These have GL's own values, so a GL constant can be cast to them.
enum class Filter : std::uint32_t {
    nearest = 0x2600,
    linear = 0x2601,
    nearest_mipmap_nearest = 0x2700,
    linear_mipmap_nearest = 0x2701,
    nearest_mipmap_linear = 0x2702,
    linear_mipmap_linear = 0x2703,
};
enum class Wrap : std::uint32_t { repeat = 0x2901, clamp_to_edge = 0x812F, mirrored_repeat = 0x8370 };

inline Filter min_filter_for(const Atlas& atlas) {
    constexpr Filter filters[] = {Filter::nearest_mipmap_nearest, Filter::nearest_mipmap_linear,
                                  Filter::linear_mipmap_linear};
    return filters[static_cast<std::uint32_t>(atlas.filter())];
}

struct Options {
    /// Cutouts keep their coverage under min_filter_for(atlas), which is this one unless --filter chose another.
    Filter min_filter = Filter::nearest_mipmap_linear;
    Filter mag_filter = Filter::nearest;
    Wrap wrap = Wrap::repeat;
    float anisotropy = 1;             ///< It is lowered to what the device allows.
    std::uint32_t max_tile_size = 0;  ///< Levels with larger tiles are skipped; 0 loads all.
    bool srgb = false;                ///< If true, colour is sampled as linear light and not as stored.
    Decoders decoders;
};

/// Owns the GL textures that hold an atlas. The destructor deletes them, so if the context goes first, call reset()
/// before that or release() at any time.
class LoadedAtlas {
public:
    LoadedAtlas(LoadedAtlas&& other) noexcept;
    LoadedAtlas& operator=(LoadedAtlas&& other) noexcept;
    ~LoadedAtlas() { reset(); }

    const Atlas& atlas() const { return atlas_; }
    const Options& options() const { return options_; }

    /// Returns a GL_TEXTURE_2D_ARRAY, or 0 for a map that was not baked.
    std::uint32_t texture(Map map = Map::color) const {
        return map <= Map::specular ? names_[static_cast<std::size_t>(map)] : 0;
    }
    /// Returns the GL_TEXTURE_2D in which the functions of atlasbake/glsl.hpp look up texture ids.
    std::uint32_t lookup_texture() const { return names_[3]; }
    /// Returns a GL_TEXTURE_2D_ARRAY with a texel for each cell, or 0 unless baked with --animation-map.
    std::uint32_t animation_map_texture() const { return names_[4]; }
    /// Returns the atlas level that GL knows as level 0. Only Options::max_tile_size raises it above 0.
    std::uint32_t first_level() const { return atlas_.layout().level_for_tile_size(options_.max_tile_size); }

    /// Loads another bake into the same GL texture names. If it fails, the old atlas stays as it was.
    /// Where the layout is the same, only the tiles that changed are uploaded.
    Result<void> reload(const Source& source) { return reload(source, options_); }
    Result<void> reload(const Source& source, const Options& options);

    /// True if the manifest on disk was replaced since it was last loaded or tried. It costs one call to the system.
    bool is_outdated() const;

    /// Deletes the textures. The context must be current.
    void reset();
    /// Gives up every texture without a GL call, and returns the name of the colour array.
    std::uint32_t release() { return std::exchange(names_, {})[0]; }

private:
    friend Result<LoadedAtlas> load(const Source&, ProcLoader, const Options&);
    LoadedAtlas(const Atlas& atlas, ProcLoader loader, const Options& options)
        : atlas_(atlas), loader_(loader), options_(options) {}

    Atlas atlas_;
    ProcLoader loader_;
    Options options_;
    std::array<std::uint32_t, 5>
        names_{};  ///< The three maps come first, then the lookup texture and the animation map.
    std::string path_;
    std::uint64_t mark_ = 0;
};

/// Uploads every map and level to the current context. Bindings and unpack state are left as they were; errors that
/// glGetError still held are cleared.
Result<LoadedAtlas> load(const Source& source, ProcLoader loader, const Options& options = {});

}  // namespace atlasbake::gl
