#include "games/java/entity_blocks.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "games/java/block_facts.hpp"

namespace atlasbake::games::java {
namespace {

using Paths = std::vector<std::string>;

/// Holds the shape that a name suggests, and the paths below textures/entity/ where its first texture may lie.
struct Guess {
    Entity entity;
    Paths paths;
    bool on_wall = false;
};

std::optional<Guess> guess_head(const std::string& mob, bool on_wall) {
    static const std::map<std::string, Guess> mobs{{"skeleton", {Entity::skull, {"skeleton/skeleton"}}},
                                                   {"wither_skeleton", {Entity::skull, {"skeleton/wither_skeleton"}}},
                                                   {"creeper", {Entity::skull, {"creeper/creeper"}}},
                                                   {"zombie", {Entity::head, {"zombie/zombie"}}},
                                                   {"player", {Entity::head, {"player/wide/steve", "steve"}}},
                                                   {"piglin", {Entity::piglin_head, {"piglin/piglin"}}},
                                                   {"dragon", {Entity::dragon_head, {"enderdragon/dragon"}}}};
    const auto found = mobs.find(mob);
    if (found == mobs.end()) return std::nullopt;
    return Guess{found->second.entity, found->second.paths, on_wall};
}

std::optional<Guess> guess(std::string_view name) {
    static const std::map<std::string_view, Guess> by_name{
        {"chest", {Entity::chest, {"chest/normal"}}},
        {"shulker_box", {Entity::shulker_box, {"shulker/shulker"}}},
        {"conduit", {Entity::conduit, {"conduit/base"}}},
        {"decorated_pot", {Entity::decorated_pot, {"decorated_pot/decorated_pot_base"}}},
        {"end_portal", {Entity::end_portal, {"end_portal", "end_portal/end_portal"}}},
        {"end_gateway", {Entity::end_gateway, {"end_portal", "end_portal/end_portal"}}},
        {"shield", {Entity::shield, {"shield_base_nopattern", "shield/shield_base_nopattern"}}},
        {"trident", {Entity::trident, {"trident", "trident/trident"}}}};
    if (const auto found = by_name.find(name); found != by_name.end()) return found->second;

    std::vector<std::string_view> words = base::split(name, '_');
    const std::string_view noun = words.back();
    words.pop_back();
    std::erase(words, "waxed");
    const bool on_wall = std::erase(words, "wall") != 0, hangs = std::erase(words, "hanging") != 0;
    if (noun == "box" && std::erase(words, "shulker") == 0) return std::nullopt;
    const std::string kind = base::join(words, "_");
    // A texture may be named with the last word first, as copper_exposed is for exposed_copper_chest.
    const auto in_folder = [&](const std::string& prefix, std::ptrdiff_t last_words = 1) {
        std::rotate(words.begin(), words.end() - std::min(last_words, std::ssize(words)), words.end());
        return Paths{prefix + kind, prefix + base::join(words, "_")};
    };
    if (noun == "chest") return Guess{Entity::chest, in_folder("chest/")};
    if (noun == "bed") return Guess{Entity::bed, {"bed/" + kind}};
    if (noun == "box") return Guess{Entity::shulker_box, {"shulker/shulker_" + kind}};
    if (noun == "sign" && hangs) return Guess{Entity::hanging_sign, in_folder("signs/hanging/"), on_wall};
    if (noun == "sign") return Guess{Entity::sign, kind.empty() ? Paths{"sign"} : in_folder("signs/"), on_wall};
    if (noun == "banner" && dye_color(kind))
        return Guess{Entity::banner, {"banner_base", "banner/banner_base"}, on_wall};
    if (noun == "statue" && kind.ends_with("copper_golem"))
        return Guess{Entity::golem_statue, in_folder("copper_golem/", 2)};
    return noun == "skull" || noun == "head" ? guess_head(kind, on_wall) : std::nullopt;
}

/// Looks for the guessed texture in the block's own namespace, and then in the game's.
EntityLook look_of(const Stack& stack, std::string_view space, const Guess& guessed) {
    for (const std::string_view home : {space, std::string_view("minecraft")}) {
        for (const std::string& path : guessed.paths) {
            std::string name = content::minecraft_name(home, "entity/" + path);
            if (stack.has_image(name)) return {guessed.entity, guessed.on_wall, {std::move(name)}};
        }
    }
    return {guessed.entity, guessed.on_wall, {content::minecraft_name(space, "entity/" + guessed.paths[0])}, {}, false};
}

}  // namespace

std::optional<EntityLook> entity_look(const Stack& stack, std::string_view key, const std::string& texture) {
    const std::string_view name = path_of(key);
    const auto guessed = guess(name);
    if (!guessed) return std::nullopt;
    EntityLook look = look_of(stack, space_of(key), *guessed);
    if (!texture.empty()) look.textures = {content::canonical_name(texture)};
    const std::string first = look.textures[0];
    // A chest that has no textures for its halves is never joined to another.
    if (look.entity == Entity::chest && stack.has_image(first + "_left") && stack.has_image(first + "_right"))
        look.textures.insert(look.textures.end(), {first + "_left", first + "_right"});
    if (look.entity == Entity::decorated_pot) look.textures.emplace_back("entity/decorated_pot/decorated_pot_side");
    if (look.entity == Entity::banner) {
        look.textures.emplace_back("entity/banner/base");
        const std::string dye = base::replace_all(name.substr(0, name.rfind('_')), "_wall", "");
        look.tints = {{0, content::TintKind::constant, dye_color(dye).value_or(content::rgb(0xFFFFFF))}};
    }
    look.has_textures =
        std::ranges::all_of(look.textures, [&](const std::string& one) { return stack.has_image(one); });
    return look;
}

std::optional<EntityLook> added_look(const Stack& stack, std::string_view key) {
    const Paths book{"enchanting_table_book", "enchantment/enchanting_table_book"};
    if (key == "minecraft:bell") return look_of(stack, "minecraft", {Entity::bell, {"bell/bell_body"}});
    if (key == "minecraft:enchanting_table") return look_of(stack, "minecraft", {Entity::closed_book, book});
    if (key == "minecraft:lectern") return look_of(stack, "minecraft", {Entity::open_book, book});
    return std::nullopt;
}

}  // namespace atlasbake::games::java
