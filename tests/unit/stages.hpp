// Stages that run on values in memory.
#pragma once

#include "memory_packs.hpp"
#include "support.hpp"
#include "textures/dedupe.hpp"

namespace atlasbake::test {

inline std::vector<base::Code> codes_of(const base::Diagnostics& diagnostics) {
    std::vector<base::Code> codes;
    for (const base::Diagnostic& diagnostic : diagnostics) codes.push_back(diagnostic.code);
    return codes;
}

/// Names taken as far as frames.
struct Textures {
    Textures(const std::vector<Files>& files, const std::vector<std::string>& names,
             const textures::NameOptions& lookup = {}, std::uint64_t most_bytes = 1 << 30)
        : stack(stack_of(files)), resolved(textures::resolve(names, stack, lookup, workers)) {
        evaluated = textures::evaluate(resolved, stack, {most_bytes}, workers);
        for (const textures::Resolved& texture : resolved) diagnostics.append(texture.diagnostics);
    }

    const textures::Frame& frame(std::size_t index, std::size_t step = 0, std::size_t map = 0) const {
        return *evaluated.textures.at(index).steps.at(step).frames.at(map);
    }

    textures::Tiling dedupe(base::Size size, const textures::DedupeOptions& sharing = {}) const {
        return textures::dedupe(resolved, evaluated, stack, size, sharing, workers);
    }

    base::Workers workers{3};
    packs::Stack stack;
    std::vector<textures::Resolved> resolved;
    textures::Evaluated evaluated;
    base::Diagnostics diagnostics;
};

}  // namespace atlasbake::test
