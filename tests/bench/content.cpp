// Block models, and mixed sizes.
#include <cstdlib>
#include <filesystem>
#include <set>

#include "bakes.hpp"
#include "base/files.hpp"
#include "base/json_writer.hpp"
#include "base/strings.hpp"
#include "report/baked.hpp"

namespace atlasbake::bench {
namespace {

/// The blockstates and models that a bake reads, by its depfile.
Words documents_in(const std::string& depfile) {
    const base::ByteBuffer text = base::read_file(depfile, base::Code::unreadable_input);
    std::set<std::string> files;
    for (const std::string_view line : base::split(base::as_text(text), '\n')) {
        for (const std::string_view word : base::split(line, ' ')) {
            if (word.ends_with(".json")) files.emplace(word);
        }
    }
    return {files.begin(), files.end()};
}

/// For each block, every mix of the values that its files mention.
std::vector<Words> states_of(const Atlas& atlas) {
    std::vector<Words> all;
    for (std::uint32_t index = 0; index < atlas.block_count(); ++index) {
        const Block block = atlas.block_at(index);
        Words states{""}, before;
        for (std::uint32_t at = 0; at < block.value_count; ++at) {
            const Property value = atlas.value(block, at);
            if (at == 0 || atlas.value(block, at - 1).key != value.key) before = std::exchange(states, {});
            for (const std::string& start : before)
                states.push_back(base::format("{}{}={},", start, value.key, value.value));
        }
        all.push_back(std::move(states));
    }
    return all;
}

}  // namespace

void bench_models() {
    const std::string javamod = shared + "/data/javamod", stem = scratch + "/checked/a";
    const std::string pack = std::getenv("JAVA_PACK") != nullptr ? std::getenv("JAVA_PACK") : javamod;
    const Words arguments{"-p", pack, "--models", "--max-layers", "8192", "-j", "1"};
    Words listing = arguments;
    listing.insert(listing.end(), {"--depfile", stem + ".d"});
    spawn(bake_command(stem, listing));
    const Words documents = documents_in(stem + ".d");
    const std::vector<Words> states = states_of(*Atlas::open(stem + ".atlas"));

    std::size_t members = 0, count = 0, quads = 0;
    const auto parsing = [&] {
        for (const std::string& file : documents)
            members += nlohmann::json::parse(base::as_text(base::read_file(file, base::Code::bad_model))).size();
    };
    const auto resolving = [&] {
        const Atlas atlas = *Atlas::open(stem + ".atlas");
        count = quads = 0;
        for (std::uint32_t index = 0; index < states.size(); ++index) {
            const Block block = atlas.block_at(index);
            for (const std::string& state : states[index]) quads += atlas.state(block, state).quad_count;
            count += states[index].size();
        }
    };
    const auto ms = race(15, {decoding(sources_of(stem, pack)), parsing, baking(arguments), resolving}, clear_runs);
    say(base::format(
        "{} blocks on one thread: {:.0f} ms = {:.2f} x decoding ({:.0f} ms) and parsing {} files ({:.0f} ms)",
        states.size(), ms[2], ms[2] / (ms[0] + ms[1]), ms[0], documents.size(), ms[1]));
    say(base::format("  opening {} and resolving {} states of {} quads: {:.1f} ms = {:.2f} x that parsing",
                     base::byte_size(std::filesystem::file_size(stem + ".atlas")), count, quads, ms[3], ms[3] / ms[1]));

    const Atlas baked = *Atlas::open(stem + ".atlas");
    for (std::uint32_t index = 0; index < baked.block_count(); ++index) {
        const std::string_view key = baked.block("stone") ? "stone" : baked.block_at(index).key;
        if (baked.state(key).covers != all_sides || baked.state(key).quad_count != 6) continue;
        time_meshing(baked, key);
        break;
    }

    const auto checking = [&] { spawn({program, "check", "--no-config", "-p", javamod}); };
    const auto gate = race(31, {checking, baking({"-p", javamod, "--models"})}, clear_runs);
    say(base::format("checking javamod: {:.1f} ms = {:.2f} x baking it", gate[0], gate[0] / gate[1]));
}

void bench_icons() {
    const std::string pack = std::getenv("JAVA_PACK") != nullptr ? std::getenv("JAVA_PACK") : shared + "/data/javamod";
    const auto drawing = [&] { spawn({program, "icons", "--no-config", "-p", pack, "-o", scratch + "/runs"}); };
    const auto ms =
        race(15, {baking({"-p", pack, "--items"}), drawing, baking({"-p", pack, "--icons", "64"})}, clear_runs);
    say(base::format("icons of 64 px as files: {:.0f} ms = {:.2f} x baking the items ({:.0f} ms)", ms[1], ms[1] / ms[0],
                     ms[0]));
    say(base::format("  as a second bake: {:.0f} ms = {:.2f} x", ms[2], ms[2] / ms[0]));
}

void bench_packed() {
    const std::vector<image::Image> squares = squares_of(shared + "/data/pixel16", 16);
    // On average they have the 256 texels of a square.
    constexpr std::array<image::Size, 10> sizes{
        {{16, 16}, {16, 16}, {16, 16}, {16, 16}, {8, 8}, {8, 8}, {16, 8}, {32, 16}, {16, 32}, {16, 16}}};
    std::vector<image::Image> mixed;
    for (std::size_t index = 0; index < 10 * squares.size(); ++index) {
        image::Image& picture = mixed.emplace_back(sizes[index % sizes.size()]);
        for (std::uint32_t at = 0; at < picture.size().area(); ++at)
            picture.data()[at] = squares[index / 10].row(at / picture.width() % 16)[at % picture.width() % 16];
    }
    const Words packed{"-p", make_game("mixed", mixed, 50000)[2], "--gutter", "0", "--layout", "packed"};
    const Words grid{"-p", make_game("even", squares, 50000)[2], "--gutter", "0", "--layout", "grid"};
    spawn({"sync"});
    const auto ms = race(7, {baking(packed), baking(grid)}, clear_runs);
    say(base::format("50,000 tiles of mixed sizes: {:.0f} ms = {:.2f} x a grid of as many texels", ms[0],
                     ms[0] / ms[1]));

    const std::string data = shared + "/data/";
    for (Words stack : {Words{"-p", packed[1]}, Words{"-p", data + "luanti"},
                        Words{"-p", data + "pixel16", "-p", data + "photo256"}}) {
        const std::string name(base::file_name(stack.back()));
        stack.insert(stack.end(), packed.begin() + 2, packed.end());
        spawn(bake_command(scratch + "/checked/a", stack));
        const Atlas atlas = report::Baked(scratch + "/checked/a").atlas();
        double needed = 0;
        for (std::uint32_t tile = 0; tile < atlas.layout().tiles; ++tile)
            needed += 4.0 * atlas.layout().cell_rect(tile).width * atlas.layout().cell_rect(tile).height;
        say(base::format(
            "  {}: level 0 is {:.3f} x its aligned tiles; {} in all", name,
            static_cast<double>(atlas.layout().page_bytes(Encoding::rgba8, 0) * atlas.layout().pages) / needed,
            base::byte_size(atlas.bytes())));
    }
}

}  // namespace atlasbake::bench
