#include "bakes.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "base/files.hpp"
#include "base/staging.hpp"
#include "base/strings.hpp"
#include "image/png_encoder.hpp"
#include "report/baked.hpp"

namespace atlasbake::bench {

void say(const std::string& line) {
    std::puts(line.c_str());
    std::fflush(stdout);
}

Words bake_command(const std::string& stem, Words arguments) {
    arguments.insert(arguments.begin(), {program, "bake", "--no-config", "-o", stem});
    return arguments;
}

std::function<void()> baking(const Words& arguments) {
    return [arguments] { spawn(bake_command(scratch + "/runs/a", arguments)); };
}

void clear_runs() {
    std::filesystem::remove_all(scratch + "/runs");
}

std::string checked_bake(const Words& arguments, const std::string& pack, const std::string& name) {
    std::string stem = scratch + "/checked/" + name;
    spawn(bake_command(stem, arguments));
    report::Baked baked(stem);
    if (baked.atlas().layout().kind != LayoutKind::packed) {
        spawn({"/usr/bin/python3", shared + "/tools/verify.py", stem + ".json", "-p", pack});
        return stem;
    }
    // verify.py cannot read packed pages, so they are held to layers that it has checked.
    Words as_layers = arguments;
    as_layers.insert(as_layers.end(), {"--layout", "layers"});
    report::Baked layers(checked_bake(as_layers, pack, "layers"));
    for (std::uint32_t id = 1; id < layers.atlas().texture_count(); ++id) {
        const image::Image ours = baked.tile(Map::color, baked.atlas().texture(id).tile);
        const image::Image wanted = layers.tile(Map::color, layers.atlas().texture(id).tile);
        if (ours.size() == wanted.size() && !std::ranges::equal(ours.bytes(), wanted.bytes()))
            throw std::runtime_error("a packed tile differs from its layer");
    }
    return stem;
}

Words sources_of(const std::string& stem, const std::string& pack) {
    const Atlas atlas = report::Baked(stem).atlas();
    Words files;
    for (std::uint32_t id = 1; id < atlas.texture_count(); ++id)
        files.push_back(base::join_path(pack, atlas.texture(id).path));
    return files;
}

std::function<void()> decoding(const Words& files) {
    return [files] {
        for (const std::string& file : files) stb_decode(file, false);
    };
}

Words make_game(const std::string& name, const std::vector<image::Image>& originals, std::uint32_t count) {
    const std::string folder = base::format("{}/{}{}", scratch, name, count);
    std::filesystem::create_directories(folder + "/pack");
    std::string definition;
    for (std::uint32_t index = 0; index < count; ++index) {
        image::Image picture = originals[index % originals.size()];
        picture.data()[0] = image::alpha_mask | index;
        const std::string png = image::encode_png(picture.size(), picture.data());
        std::ofstream(base::format("{}/pack/t{}.png", folder, index)) << png;
        for (const std::uint32_t id : {2 * index, 2 * index + 1})
            definition += base::format("{}: name \"Block {}\", model any, texture.all t{}\n", id, id, index);
    }
    return {base::write_file(folder + "/blocks.mccpp", definition).path, "-p", folder + "/pack", "--max-layers",
            "4096"};
}

std::vector<image::Image> squares_of(const std::string& pack, std::uint32_t side) {
    std::vector<image::Image> pictures;
    for (const std::string& file : sources_of(checked_bake({"-p", pack}, pack), pack))
        pictures.push_back(stb_decode(file));
    std::erase_if(pictures, [&](const image::Image& picture) { return picture.size() != image::Size{side, side}; });
    return pictures;
}

}  // namespace atlasbake::bench
