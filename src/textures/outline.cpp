#include "textures/outline.hpp"

#include <algorithm>

namespace atlasbake::textures {

content::Outline outline_of(const std::string& name, const packs::Stack& stack, const NameOptions& lookup) {
    // A rim for every row of a 512 px pack's items would be over a million quads.
    constexpr std::uint32_t finest = 128;
    const Resolved texture = resolve_one(name, stack, lookup);
    if (texture.color() == nullptr) return {};
    const base::Size frame = texture.color()->size, size{std::min(frame.width, finest), std::min(frame.height, finest)};
    content::Outline outline{size};
    FrameMaker maker(stack);
    std::vector<bool> visible(size.area());
    for (std::uint32_t step = 0; step < texture.ticks.size(); ++step) {
        try {
            const image::Image& image = maker.make(*texture.color(), step);
            for (std::uint32_t at = 0; at < visible.size(); ++at)
                visible[at] = image.row(at / size.width * frame.height /
                                        size.height)[at % size.width * frame.width / size.width] >>
                                  24 !=
                              0;
        } catch (const BrokenFile&) {
            return {};
        }
        outline.add_frame(visible);
    }
    return outline;
}

}  // namespace atlasbake::textures
