// Stages that run on values in memory.
#pragma once

#include "base/strings.hpp"
#include "catalog/catalog.hpp"
#include "catalog/definitions.hpp"
#include "memory_packs.hpp"
#include "support.hpp"
#include "textures/dedupe.hpp"

namespace atlasbake::test {

using base::Code;
using Codes = std::vector<Code>;
using Names = std::vector<std::string>;
using Numbers = std::vector<std::uint32_t>;

inline constexpr image::Texel red = image::texel(255, 0, 0, 255);
inline constexpr image::Texel blue = image::texel(0, 0, 255, 255);
inline const std::string placeholder = "atlasbake:missing";

inline base::Text text_of(std::string_view content) {
    return {{}, base::as_bytes(content)};
}

/// 2x2 frames, one above another.
inline std::string strip(const std::vector<image::Texel>& colors) {
    image::Image picture({2, base::u32(2 * colors.size())});
    for (std::size_t at = 0; at < picture.size().area(); ++at) picture.data()[at] = colors[at / 4];
    return png(picture);
}

inline std::vector<base::Code> codes_of(const base::Diagnostics& diagnostics) {
    std::vector<base::Code> codes;
    for (const base::Diagnostic& diagnostic : diagnostics) codes.push_back(diagnostic.code);
    return codes;
}

/// The blocks that the games read from a stack, with every diagnostic of the reading.
struct PackBlocks {
    explicit PackBlocks(const std::vector<Files>& files)
        : stack(stack_of(files)), catalog(catalog::make_catalog({}, stack, {.pack_blocks = true}, diagnostics)) {}

    /// Returns the names of the textures that a part's first choice shows, one for each quad.
    Names shown_by(const content::Part& part) const {
        const content::Mesh& mesh = catalog.content.meshes.meshes.at(part.choices.at(0).mesh);
        Names names;
        for (const content::Quad& quad : catalog.content.meshes.shapes.at(mesh.shape))
            names.push_back(catalog.content.names.at(mesh.textures.at(quad.slot).name));
        return names;
    }

    base::Diagnostics diagnostics;
    packs::Stack stack;
    catalog::Catalog catalog;
};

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
