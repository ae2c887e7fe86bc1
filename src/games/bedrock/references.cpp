#include "games/bedrock/references.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "content/names.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Code;

/// True if the game has images in the path's folder. A missing path in any other folder cannot be the game's.
bool is_in_a_folder_of_the_game(const std::string& path) {
    constexpr std::array<std::string_view, 10> folders{
        "blocks",        "blocks/candles", "blocks/deepslate",     "blocks/huge_fungus", "items",
        "items/candles", "items/harness",  "items/nautilus_armor", "items/spawn_eggs",   "items/spear"};
    constexpr std::array<std::string_view, 9> trees{"colormap", "entity",   "environment", "map", "misc",
                                                    "models",   "painting", "particle",    "ui"};
    return std::ranges::any_of(folders,
                               [&](auto one) { return base::parent_of(path) == base::format("textures/{}", one); }) ||
           std::ranges::any_of(trees, [&](auto one) { return path.starts_with(base::format("textures/{}/", one)); });
}

/// Reports a key that no pack defines. It may be the absent game's if it has no namespace, unless an add-on's own block
/// names it and it is near a key that exists.
void report_unknown(const packs::Reading& reading, const KeyUse& key, const std::string& block) {
    const Stack& stack = reading.stack;
    base::Speller speller(key.name);
    for (const Pack& pack : stack.packs) {
        if (reading.content.reported.size() >= max_suggestions) break;
        for (const auto& [name, made] : pack.composed)
            speller.offer(made.formula.position.text && made.is_block ? name : "");
    }
    const bool is_near_miss = !block.starts_with("minecraft:") && !speller.best().empty();
    if (!has_game(stack) && key.name.find(':') == std::string::npos && !is_near_miss)
        return reading.diagnostics.add(key_of_the_game(key.name, key.position));
    reading.diagnostics.add(Code::missing_texture, key.position.place(),
                            base::format("no pack defines the key {} (block {}); {}", base::quote(key.name), block,
                                         speller.advice("add it to terrain_texture.json")),
                            key.name);
}

}  // namespace

base::Diagnostic key_of_the_game(const std::string& key, const base::TextPosition& position) {
    return {base::Severity::note, Code::needs_game, position.place(),
            base::format("no pack defines the key {}, which may be the game's; add its resource pack with --fallback",
                         base::quote(key))};
}

std::string PathChecker::nearest_image(const std::string& path, bool only_unnamed) const {
    if (missing_ > max_suggestions) return "";
    std::string nearest;
    base::Speller speller(base::file_name(path));
    for (const Pack& pack : stack_.packs) {
        for (const auto& image : pack.images) {
            const std::string name(image.first);
            const bool is_beside = base::parent_of(name) == base::parent_of(path);
            const bool is_for_tables =
                is_beside || name.starts_with("textures/block") || name.starts_with("textures/item");
            if (only_unnamed ? !is_for_tables || named_.contains(name)
                             : !is_for_tables && base::file_name(name) != base::file_name(path))
                continue;
            speller.offer(base::file_name(name));
            if (base::file_name(name) != speller.best()) continue;
            // Among images of one name, the one beside the path wins, and then the first in byte order.
            const bool is_settled = base::file_name(nearest) == speller.best() && !is_beside &&
                                    (base::parent_of(nearest) == base::parent_of(path) || nearest < name);
            if (!is_settled) nearest = name;
        }
    }
    return nearest;
}

std::shared_ptr<const base::Diagnostic> PathChecker::find_fault(const std::string& path,
                                                                const base::TextPosition& position,
                                                                base::Diagnostics& diagnostics) {
    if (stack_.has_image(path)) return nullptr;
    ++missing_;
    // If the path is misspelt, the image that was meant is likely to be one that no table names.
    std::string nearest = nearest_image(path, true);
    const bool is_the_games = nearest.empty() && !has_game_ && is_in_a_folder_of_the_game(path);
    if (nearest.empty() && !is_the_games) nearest = nearest_image(path, false);
    const Code code = is_the_games ? Code::needs_game : Code::missing_texture;
    const std::string message =
        base::format("no pack has an image at {}{}", base::quote(path),
                     is_the_games      ? ", which may be the game's; add its resource pack with --fallback"
                     : nearest.empty() ? "; add the image"
                                       : base::format("; did you mean {}?", base::quote(nearest)));
    diagnostics.add(is_the_games ? base::Severity::note : base::Severity::warning, code, position.place(), message,
                    path);
    return std::make_shared<base::Diagnostic>(code, position.place(), message);
}

KeyUse key_at(const base::Document& file, const base::Json& json) {
    return {content::canonical_name(file.string(json)), file.position(json)};
}

content::TextureRef use_key(const packs::Reading& reading, const KeyUse& key, const std::string& block) {
    const Stack& stack = reading.stack;
    content::Content& content = reading.content;
    const packs::ComposedTexture* const made = stack.composed(key.name);
    const bool is_path = made != nullptr && !made->formula.position.text;  // it is an image's name, and no key
    const bool exists = (made != nullptr && !(is_path && has_game(stack))) || stack.has_image(key.name) ||
                        reading.is_configured(key.name);
    if (!exists && content.reported.insert(key.name).second) report_unknown(reading, key, block);
    if (key.alpha) content.request_alpha(key.name, *key.alpha);
    if (key.alpha && made != nullptr) {
        for (const content::Variant& variant : made->variants) content.request_alpha(variant.texture, *key.alpha);
    }
    return content.refer(
        key.name.starts_with(content::reserved_prefix) ? std::string(content::placeholder_texture) : key.name,
        key.position);
}

}  // namespace atlasbake::games::bedrock
