// Measures atlasbake against its peers, as ratios within one run. It is run by hand:
//
//     atlasbake_bench SHARED SCRATCH [PART]...
//
// main() lists the parts. Every bake is checked before its speed is printed. `ktx create` is timed if it is on PATH.
// Another BC7 encoder is timed if BC7_PEER names a shared library that exports void encode_bc7(const void* rgba, size_t
// blocks, void* out). The part `models` measures the folder that JAVA_PACK names, such as the game's own assets, or
// else javamod. PROGRAM may name another build of atlasbake to time, such as a release's.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <stdexcept>

#include "atlasbake/gl.hpp"
#include "bakes.hpp"
#include "base/files.hpp"
#include "base/json_writer.hpp"
#include "base/staging.hpp"
#include "base/strings.hpp"
#include "image/bc7.hpp"
#include "image/kernels.hpp"
#include "image/png_encoder.hpp"
#include "report/baked.hpp"

namespace atlasbake::bench {
namespace {

struct Input {
    std::string name, pack;
    Words arguments;
    int rounds;
};

std::vector<Input> inputs() {
    const std::string data = shared + "/data/";
    return {{"classic", data + "classic/assets/textures", {data + "classic/data/blocks.mccpp"}, 101},
            {"pixel16", data + "pixel16", {"-p", data + "pixel16"}, 51},
            {"photo256", data + "photo256", {"-p", data + "photo256"}, 15}};
}

std::string last_line(const std::string& path) {
    const base::ByteBuffer bytes = base::read_file(path, base::Code::unreadable_input);
    return std::string(base::trim(base::split(base::trim(base::as_text(bytes)), '\n').back()));
}

void race_ktx_create(const Words& arguments, const Words& files, image::Size size) {
    Words command{"ktx",
                  "create",
                  "--format",
                  "R8G8B8A8_SRGB",
                  "--assign-tf",
                  "srgb",
                  "--assign-primaries",
                  "bt709",
                  "--generate-mipmap",
                  "--mipmap-filter",
                  "box"};
    std::size_t layers = 0;
    for (const std::string& file : files) {
        if (stb_decode(file).size() != size) continue;  // it needs one size
        command.push_back(file);
        ++layers;
    }
    command.insert(command.end(), {scratch + "/peer.ktx2", "--layers", std::to_string(layers)});
    const auto ms = race(7, {[&] { spawn(command); }, baking(arguments)}, clear_runs);
    say(base::format("  ktx create, {} layers: {:.0f} ms = {:.0f} x the bake ({:.1f} ms)", layers, ms[0], ms[0] / ms[1],
                     ms[1]));
}

void show_stages_and_memory(Words arguments) {
    // GNU time, because a child of this large process would be charged with its memory.
    clear_runs();
    arguments.emplace_back("-v");
    Words command = bake_command(scratch + "/runs/a", arguments);
    command.insert(command.begin(), {"time", "-f", "%M", "-o", scratch + "/peak"});
    spawn(command, scratch + "/log");
    std::uint64_t output = 0;
    for (const auto& file : std::filesystem::directory_iterator(scratch + "/runs")) output += file.file_size();
    say(base::format("  {}\n  peak memory {} for {} of output", last_line(scratch + "/log"),
                     base::byte_size(1024 * std::stoull(last_line(scratch + "/peak"))), base::byte_size(output)));
    clear_runs();
}

void bench_bake(const Input& input) {
    const auto& [name, pack, arguments, rounds] = input;
    const std::string stem = checked_bake(arguments, pack);
    const Words files = sources_of(stem, pack);
    const Atlas atlas = report::Baked(stem).atlas();
    Words one_thread = arguments;
    one_thread.insert(one_thread.end(), {"-j", "1"});
    const auto inflating = [&] { std::for_each(files.begin(), files.end(), inflate_only); };
    const auto ms = race(rounds, {decoding(files), baking(arguments), inflating, baking(one_thread)}, clear_runs);
    say(base::format(
        "{}: bake {:.1f} ms = {:.2f} x stb_image ({:.1f} ms); inflate only {:.1f} ms; one thread {:.1f} ms = {:.2f} x",
        name, ms[1], ms[1] / ms[0], ms[0], ms[2], ms[3], ms[3] / ms[1]));
    if (on_path("ktx")) race_ktx_create(arguments, files, {atlas.layout().tile_width, atlas.layout().tile_height});

    show_stages_and_memory(arguments);
}

void bench_bakes() {
    for (const Input& input : inputs()) bench_bake(input);
}

void bench_growth(const std::string& name, std::uint32_t side, std::uint32_t count, const char* layout) {
    const std::string pack = base::format("{}/data/{}", shared, name);
    const auto originals = squares_of(pack, side);
    std::vector<std::function<void()>> bakes;
    Words arguments;
    for (const std::uint32_t size : {count, 10 * count}) {
        arguments = make_game(name, originals, size);
        arguments.insert(arguments.end(), {"--layout", layout});
        if (size == count) checked_bake(arguments, arguments[2]);
        spawn(bake_command(scratch + "/checked/a", arguments));
        if (report::Baked(scratch + "/checked/a").atlas().layout().tiles != size + 1)
            throw std::runtime_error("tiles are missing");
        bakes.push_back(baking(arguments));
    }
    spawn({"sync"});
    const auto ms = race(7, bakes, clear_runs);
    say(base::format("ten times {} tiles of {} px ({}): {:.0f} to {:.0f} ms = {:.1f} x", count, side, layout, ms[0],
                     ms[1], ms[1] / ms[0]));
    show_stages_and_memory(arguments);
}

/// Each mod depends on the one `step` places after it, or on none if that is 0.
void bench_mods(const char* name, int step) {
    constexpr int count = 100;
    std::vector<std::function<void()>> bakes;
    for (const int size : {count, 10 * count}) {
        const std::string game = base::format("{}/mods{}", scratch, size);
        base::write_file(game + "/game.conf", "title = Many mods\n");
        for (int index = 0; index < size; ++index) {
            const std::string mod = base::format("{}/mods/m{:04}", game, index);
            const image::Texel color = image::alpha_mask | index;
            base::write_file(mod + "/mod.conf", step == 0 ? "" : base::format("depends = m{:04}\n", index + step));
            base::write_file(mod + "/init.lua", "-- It registers nothing.\n");
            base::write_file(base::format("{}/textures/t{}.png", mod, index), image::encode_png({1, 1}, &color));
        }
        spawn(bake_command(scratch + "/checked/a", {"-p", game}));
        if (report::Baked(scratch + "/checked/a").atlas().texture_count() != base::u32(size) + 1)
            throw std::runtime_error("textures are missing");
        bakes.push_back(baking({"-p", game}));
    }
    spawn({"sync"});
    const auto ms = race(15, bakes, clear_runs);
    say(base::format("ten times {} Luanti mods, {}: {:.0f} to {:.0f} ms = {:.1f} x", count, name, ms[0], ms[1],
                     ms[1] / ms[0]));
}

void bench_scaling() {
    bench_growth("pixel16", 16, 5000, "grid");
    bench_growth("photo256", 256, 233, "layers");
    bench_mods("independent", 0);
    bench_mods("each needing the one before", -1);
    bench_mods("each needing the one after", 1);
}

/// `prepare` makes an input of the size given, and returns the command that reads it.
void bench_command_growth(const char* name, const std::function<Words(const std::string&, std::uint32_t)>& prepare) {
    constexpr std::uint32_t count = 4000;
    std::vector<std::function<void()>> runs;
    for (const std::uint32_t size : {count, 10 * count}) {
        const std::string folder = base::format("{}/growth{}", scratch, size);
        std::filesystem::remove_all(folder);
        std::filesystem::create_directories(folder + "/pack");
        for (std::uint32_t index = 0; index < size; ++index) {
            const image::Texel color = image::alpha_mask | index;
            std::ofstream(base::format("{}/pack/t{} [old].png", folder, index)) << image::encode_png({1, 1}, &color);
        }
        runs.emplace_back([command = prepare(folder, size)] { spawn(command); });
    }
    spawn({"sync"});
    const auto ms = race(5, runs, clear_runs);
    say(base::format("{}, ten times {} textures: {:.0f} to {:.0f} ms = {:.1f} x", name, count, ms[0], ms[1],
                     ms[1] / ms[0]));
}

void bench_commands() {
    const auto bake_into = [](const std::string& stem, const std::string& folder, const Words& more) {
        Words command = bake_command(stem, {"-p", folder + "/pack", "--layout", "grid"});
        command.insert(command.end(), more.begin(), more.end());
        return command;
    };
    bench_command_growth("extract", [&](const std::string& folder, std::uint32_t) {
        spawn(bake_into(folder + "/a", folder, {}));
        return Words{program, "extract", folder + "/a.atlas", "-o", scratch + "/runs"};
    });
    bench_command_growth("a glob for every tenth texture", [&](const std::string& folder, std::uint32_t size) {
        Words globs;
        for (std::uint32_t index = 0; index < size; index += 10)
            globs.push_back(base::format("--exclude=*t{} *", index));
        return bake_into(scratch + "/runs/a", folder, globs);
    });
    bench_command_growth("a depfile of names with [old]", [&](const std::string& folder, std::uint32_t) {
        return bake_into(scratch + "/runs/a", folder, {"--depfile", scratch + "/runs/a.d"});
    });
}

/// What 1,000 expressions of two parts add to a bake of 1,000 files, and what 1,000 more files do.
void bench_expressions() {
    const std::string pack = shared + "/data/pixel16";
    const auto originals = squares_of(pack, 16);
    base::JsonValue config;
    for (int index = 0; index < 1000; ++index)
        config["textures"][base::format("e{}", index)] =
            base::format("t{}^(t{}^[opacity:99)", index, (7 * index + 1) % 1000);
    const auto bake_of = [&](std::uint32_t count, const Words& more) {
        Words command{program, "bake", "-o", scratch + "/runs/a", "-p", make_game("parts", originals, count)[2]};
        command.insert(command.end(), more.begin(), more.end());
        return [command] { spawn(command); };
    };
    const std::string path = base::write_file(scratch + "/expressions.json", base::json_document(config)).path;
    const auto ms = race(31, {bake_of(1000, {}), bake_of(2000, {}), bake_of(1000, {"--config", path})}, clear_runs);
    say(base::format("1,000 expressions add {:.1f} ms = {:.2f} x what 1,000 files add ({:.1f} ms)", ms[2] - ms[0],
                     (ms[2] - ms[0]) / (ms[1] - ms[0]), ms[1] - ms[0]));
}

void bench_png() {
    const std::string pack = shared + "/data/photo256";
    const std::string stem = checked_bake(
        {"-p", pack, "--layout", "grid", "--origin", "top-left", "--image", "ktx2", "--image", "png"}, pack);
    const Atlas atlas = report::Baked(stem).atlas();
    const Pixels pixels = *Pixels::open(atlas, stem + ".atlas");
    std::uint64_t ours = 0;
    std::uint64_t theirs = 0;
    for (std::uint32_t level = 0; level < atlas.layout().levels; ++level) {
        const std::string path = base::format("{}.mip{}.png", stem, level);
        const image::Image page = stb_decode(path);
        if (std::memcmp(page.data(), pixels.level(level).data, pixels.level(level).size) != 0)
            throw std::runtime_error("the PNG differs from the KTX2");
        ours += std::filesystem::file_size(path);
        theirs += stb_png_size(page);
    }
    const auto ms = race(
        5, {decoding(sources_of(stem, pack)), baking({"-p", pack, "--layout", "grid", "--image", "png"})}, clear_runs);
    say(base::format("photo256 to a PNG grid: {:.0f} ms = {:.2f} x stb_image; {} against {} from stb_image_write",
                     ms[1], ms[1] / ms[0], base::byte_size(ours), base::byte_size(theirs)));
}

/// The least that an engine could do, given levels that are ready in memory.
void upload_levels(const Layout& layout, const std::function<const void*(std::uint32_t)>& texels_of) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    // Untold of the levels to come, Mesa allocates level 0 alone and later copies it, which would flatter us.
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, static_cast<int>(layout.levels - 1));
    for (std::uint32_t level = 0; level < layout.levels; ++level) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, static_cast<int>(level), GL_RGBA8, static_cast<int>(layout.page_width(level)),
                     static_cast<int>(layout.page_height(level)), static_cast<int>(layout.pages), 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, texels_of(level));
    }
    glFinish();
}

/// It uploads one texel, so that the driver's own first-time work is not timed.
void start_warm_gl() {
    start_gl();
    Layout tiny;
    tiny.tile_width = tiny.tile_height = tiny.pages = tiny.levels = 1;
    upload_levels(tiny, [](std::uint32_t) { return &image::alpha_mask; });
}

double time_upload(const std::string& path) {
    start_warm_gl();
    const Atlas atlas = *Atlas::open(path);
    const Pixels pixels = *Pixels::open(atlas, path);
    return milliseconds(
        [&] { upload_levels(atlas.layout(), [&](std::uint32_t level) { return pixels.level(level).data; }); });
}

double time_load(const std::string& path) {
    start_warm_gl();
    return milliseconds([&] {
        auto loaded = gl::load(path, eglGetProcAddress);
        if (!loaded) throw std::runtime_error(loaded.error().message);
        loaded->release();
        glFinish();
    });
}

/// Each turn has a process of its own, since a game loads once, into memory that the driver has not used before.
void bench_load() {
    for (const Input& input : inputs()) {
        const std::string path = checked_bake(input.arguments, input.pack) + ".atlas";
        std::vector<double> uploads, loads;
        for (int round = 0; round < input.rounds; ++round) {
            uploads.push_back(in_child([&] { return time_upload(path); }));
            loads.push_back(in_child([&] { return time_load(path); }));
        }
        say(base::format("gl::load, {}: {:.2f} ms = {:.2f} x uploading from memory ({:.2f} ms)", input.name,
                         median(loads), median(loads) / median(uploads), median(uploads)));
    }
}

void bench_bc7() {
    const std::string pack = shared + "/data/photo256";
    report::Baked baked(checked_bake({"-p", pack}, pack));
    std::vector<image::BlockTexels> blocks;
    std::vector<std::uint32_t> thresholds;
    constexpr std::size_t per_tile = 64 * 64;
    for (std::uint32_t tile = 1; tile < baked.atlas().layout().tiles; ++tile) {
        const image::Image picture = baked.tile(Map::color, tile);
        thresholds.push_back(baked.atlas().texture(baked.atlas().tile_source(tile).texture).alpha == Alpha::cutout ? 128
                                                                                                                   : 0);
        for (std::size_t block = 0; block < per_tile; ++block) {
            image::BlockTexels& texels = blocks.emplace_back();
            for (std::size_t at = 0; at < 16; ++at)
                texels[at] = picture.row(block / 64 * 4 + at / 4)[block % 64 * 4 + at % 4];
        }
    }

    std::vector<std::vector<image::BlockBytes>> encoded(3, std::vector<image::BlockBytes>(blocks.size()));
    const auto ours = [&](image::Effort effort, image::BlockBytes* out) {
        for (std::size_t at = 0; at < blocks.size(); at += per_tile)
            image::bc7::encode(std::span(blocks).subspan(at, per_tile), thresholds[at / per_tile], effort, out + at);
    };
    std::vector<std::function<void()>> encoders{[&] { ours(image::Effort::fast, encoded[0].data()); },
                                                [&] { ours(image::Effort::best, encoded[1].data()); }};
    if (const char* library = std::getenv("BC7_PEER")) {
        const auto peer =
            reinterpret_cast<void (*)(const void*, std::size_t, void*)>(dlsym(dlopen(library, RTLD_NOW), "encode_bc7"));
        if (peer == nullptr) throw std::runtime_error("BC7_PEER has no encode_bc7");
        encoders.emplace_back([&, peer] { peer(blocks.data(), blocks.size(), encoded[2].data()); });
    }
    const auto ms = race(3, encoders);
    for (std::size_t index = 0; index < ms.size(); ++index) {
        std::uint64_t error = 0;
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            const image::BlockTexels decoded = image::bc7::decode(encoded[index][block]);
            for (std::size_t at = 0; at < 64; ++at) {
                const std::uint32_t difference =
                    image::channel(decoded[at / 4], at % 4) - image::channel(blocks[block][at / 4], at % 4);
                error += difference * difference;
            }
        }
        say(base::format("BC7 {}, one thread: {:.2f} dB, {:.1f} Mpixel/s{}", std::array{"fast", "best", "peer"}[index],
                         image::psnr(error, 16 * blocks.size()),
                         static_cast<double>(blocks.size()) * 16 / 1000 / ms[index],
                         ms.size() > 2 ? base::format(" = {:.2f} x the peer", ms[2] / ms[index]) : ""));
    }
}

}  // namespace
}  // namespace atlasbake::bench

int main(int argc, char** argv) try {
    using namespace atlasbake;
    using namespace atlasbake::bench;
    if (argc < 3) throw std::runtime_error("usage: atlasbake_bench SHARED SCRATCH [PART]...");
    const char* const other_build = std::getenv("PROGRAM");
    program = other_build != nullptr ? other_build : ATLASBAKE_PROGRAM;
    shared = argv[1];
    scratch = base::format("{}/atlasbake-bench", argv[2]);
    std::filesystem::remove_all(scratch);
    const std::map<std::string, void (*)()> parts{{"bakes", bench_bakes},     {"scaling", bench_scaling},
                                                  {"growth", bench_commands}, {"expressions", bench_expressions},
                                                  {"png", bench_png},         {"load", bench_load},
                                                  {"bc7", bench_bc7},         {"models", bench_models},
                                                  {"packed", bench_packed},   {"cache", bench_cache},
                                                  {"watch", bench_watch},     {"icons", bench_icons}};
    say(base::format("kernels: {}", atlasbake::image::kernels().name));
    for (const std::string& part : Words(argv + 3, argv + argc)) parts.at(part)();
    for (auto part = parts.begin(); argc == 3 && part != parts.end(); ++part) part->second();
    std::filesystem::remove_all(scratch);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
