// Binds a formula to the stack: finds and opens its parts, measures each step, and times the result.
#pragma once

#include "textures/candidates.hpp"
#include "textures/source_images.hpp"

namespace atlasbake::textures {

/// These limit the texels that are made or read for one frame, for one texture and for a whole bake.
inline constexpr std::uint64_t max_frame_work = 1ULL << 27, max_texture_work = 1ULL << 29, max_bake_work = 1ULL << 33;

/// The rules that match a texture, and the settings that result. Its parts inherit only the colour key.
struct MatchedRules {
    std::vector<const config::Rule*> rules;
    config::TextureSettings settings;
};

void add_settings(content::Recipe& recipe, const config::TextureSettings& settings);

/// Also sets the ticks, work and facts of the reader's texture. Throws if the formula cannot be made.
Picture compose(const std::string& name, const Candidate& candidate, const MatchedRules& matched, SourceReader& reader);

}  // namespace atlasbake::textures
