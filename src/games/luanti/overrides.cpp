// Reads Luanti's override.txt, with which a pack gives the faces of a node other textures.

#include "base/strings.hpp"
#include "content/names.hpp"
#include "games/luanti/luanti.hpp"

namespace atlasbake::games::luanti {
namespace {

/// Returns a bit for each face, or nothing if Luanti does not know one of the targets.
std::optional<unsigned> faces_of_targets(std::string_view targets) {
    const std::map<std::string_view, unsigned> known{{"right", 1},  {"left", 2},      {"top", 4},    {"bottom", 8},
                                                     {"front", 16}, {"back", 32},     {"sides", 51}, {"all", 63},
                                                     {"*", 63},     {"inventory", 0}, {"wield", 0}};
    unsigned faces = 0;
    for (const std::string_view word : base::split(targets, ',')) {
        if (word.starts_with("special") || word.starts_with("overlay_") || word.starts_with("align_world=")) continue;
        if (!known.contains(word)) return std::nullopt;
        faces |= known.at(word);
    }
    return faces;
}

}  // namespace

std::vector<content::FaceOverride> parse_overrides(const std::shared_ptr<const base::Text>& text,
                                                   base::Diagnostics& diagnostics) {
    std::vector<content::FaceOverride> overrides;
    for (std::size_t index = 0; index < text->line_count(); ++index) {
        std::vector<std::string_view> words;
        for (std::string_view rest = base::trim(text->line(index)); !rest.empty() && rest[0] != '#';) {
            words.push_back(rest.substr(0, rest.find_first_of(" \t")));
            rest = base::trim(rest.substr(words.back().size()));
        }
        if (words.empty()) continue;
        const auto faces = words.size() == 3 ? faces_of_targets(words[1]) : std::nullopt;
        if (!faces) {
            diagnostics.add(base::Code::idle_override, text->place(text->offset_of(words[0])),
                            "this line is skipped; write a node, its faces and a texture, as in "
                            "default:dirt top,sides dirt.png");
        } else if (*faces != 0) {
            overrides.push_back({std::string(words[0]),
                                 *faces,
                                 {content::name_or_expression(words[2]), {text, text->offset_of(words[2])}}});
        }
    }
    return overrides;
}

}  // namespace atlasbake::games::luanti
