// What the parts of the benchmark share: its folders, and ways to bake and to make inputs.
#pragma once

#include "atlasbake/atlas.hpp"
#include "harness.hpp"

namespace atlasbake::bench {

inline std::string program, shared, scratch;

void say(const std::string& line);

Words bake_command(const std::string& stem, Words arguments);
/// Race it with clear_runs, so that every output is really written.
std::function<void()> baking(const Words& arguments);
void clear_runs();
/// Bakes once, has verify.py check the result, and returns its stem.
std::string checked_bake(const Words& arguments, const std::string& pack, const std::string& name = "a");

Words sources_of(const std::string& stem, const std::string& pack);
std::function<void()> decoding(const Words& files);
/// A pack's still images of one size.
std::vector<image::Image> squares_of(const std::string& pack, std::uint32_t side);
/// `count` distinct textures made from these, and twice as many blocks that use them. The third word is the pack.
Words make_game(const std::string& name, const std::vector<image::Image>& originals, std::uint32_t count);

/// Times the quads of one state, which must have six.
void time_meshing(const Atlas& atlas, std::string_view cube);

void bench_models();
void bench_icons();
void bench_packed();
void bench_cache();
void bench_watch();

}  // namespace atlasbake::bench
