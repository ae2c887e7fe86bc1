// Binds a formula to the stack: finds and opens its parts, measures each step, and times the result.
#pragma once

#include "textures/candidates.hpp"
#include "textures/source_images.hpp"

namespace atlasbake::textures {

/// In texels, made or read: for one frame, for one texture, and for a bake.
inline constexpr std::uint64_t max_frame_work = 1ULL << 27, max_texture_work = 1ULL << 29, max_bake_work = 1ULL << 33;

/// The texture's own rules and what they come to. Its parts take its colour key, and their own other rules.
struct MatchedRules {
    std::vector<const config::Rule*> rules;
    config::TextureSettings settings;
};

void add_settings(content::Recipe& recipe, const config::TextureSettings& settings);

/// Sets the texture's ticks, work and facts. Throws.
Picture compose(const std::string& name, const Candidate& candidate, const MatchedRules& matched, SourceReader& reader);

}  // namespace atlasbake::textures
