#include "bakes.hpp"

#include <array>
#include <cstdio>
#include <stdexcept>

#include <tuple>

#include "opengl.hpp"

namespace viewer {
namespace {

using atlasbake::gl::Filter;

struct NamedFilter {
    const char* name;
    Filter min, mag;
    float anisotropy;
};

// The first is the one that a bake's mips are made for by default.
constexpr std::array<NamedFilter, 5> filters{{
    {"blended mips", Filter::nearest_mipmap_linear, Filter::nearest, 1},
    {"nearest mip", Filter::nearest_mipmap_nearest, Filter::nearest, 1},
    {"trilinear", Filter::linear_mipmap_linear, Filter::linear, 1},
    {"anisotropic", Filter::linear_mipmap_linear, Filter::linear, 8},
    {"no mips", Filter::nearest, Filter::nearest, 1},
}};

const NamedFilter& filter_of(Choice choice) {
    return filters[choice.filter % filters.size()];
}

atlasbake::gl::Options options_for(Choice choice) {
    atlasbake::gl::Options options;
    options.min_filter = filter_of(choice).min;
    options.mag_filter = filter_of(choice).mag;
    options.anisotropy = filter_of(choice).anisotropy;
    return options;
}

atlasbake::gl::LoadedAtlas load(const std::string& manifest, Choice choice) {
    auto loaded = atlasbake::gl::load(manifest, glfwGetProcAddress, options_for(choice));
    if (!loaded) throw std::runtime_error(loaded.error().message);
    return *std::move(loaded);
}

}  // namespace

Bakes::Bakes(std::vector<std::string> manifests, Choice choice)
    : manifests_(std::move(manifests)), choice_(choice), loaded_(load(manifest(), choice)) {
    finish_loading();
}

bool Bakes::update(Choice choice) {
    const auto state = [&] { return std::tuple(choice_.bake, choice_.filter, choice_.generate_mipmap); };
    const auto before = state();
    choice_ = choice;

    if (state() == before && !loaded_.is_outdated()) return false;

    if (const auto reloaded = loaded_.reload(manifest(), options_for(choice)); !reloaded) {
        std::fprintf(stderr, "%s\n", reloaded.error().message.c_str());
        return false;
    }
    finish_loading();
    return true;
}

void Bakes::finish_loading() {
    bool generated = false;
    if (choice_.generate_mipmap) {
        glBindTexture(GL_TEXTURE_2D_ARRAY, loaded_.texture());
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
        generated = glGetError() == GL_NO_ERROR;  // a driver may refuse a compressed array
    }
    const atlasbake::Atlas& atlas = loaded_.atlas();
    description_.clear();
    for (std::uint32_t pack = 0; pack < atlas.pack_count(); ++pack) {
        description_.append(pack == 0 ? "" : " + ").append(atlas.pack(pack).name);
    }
    description_.append(", ").append(filter_of(choice_).name).append(generated ? ", glGenerateMipmap" : ", baked mips");
}

}  // namespace viewer
