// What only `check` follows in a Java pack: items, and the models and textures that nothing names.
#include "base/strings.hpp"
#include "content/names.hpp"
#include "games/java/java.hpp"
#include "games/java/model_library.hpp"

namespace atlasbake::games::java {
namespace {

using base::Json;

void follow_item_model(const Reference& reference, const std::string& user, bool is_template, ModelLibrary& library) {
    library.model(reference, user, is_template ? ModelLibrary::Use::as_template : ModelLibrary::Use::checked);
    const ModelFile* const file = library.file(reference.target);
    if (file == nullptr) return;
    for (const Override& other : file->overrides) library.model(other.model, user, ModelLibrary::Use::checked);
}

/// Only these two types name a model. Every other is a choice among more such nodes.
void follow_item(const JavaFile& file, const Json& node, const std::string& user, ModelLibrary& library) {
    const std::string type = node.get("type") != nullptr ? content::with_namespace(node.get("type")->text) : "";
    if (type == "minecraft:model" || type == "minecraft:special")
        return follow_item_model(parse_location(file, file.need(node, type.ends_with("model") ? "model" : "base")),
                                 user, false, library);
    const bool names_a_model = node.get("model") != nullptr && node.get("model")->is(Json::Kind::string);
    if (names_a_model && (type.empty() || type.starts_with("minecraft:")))
        file.refuse(node, "this names a model, but is not of that type; write \"type\": \"minecraft:model\"");
    for (const Json& inner : node.items) follow_item(file, inner, user, library);
}

void note_unused_textures(const packs::Reading& reading, const std::set<std::string>& named,
                          const std::set<std::string>& spaces) {
    const Stack& stack = reading.stack;
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        if (stack.packs[pack].game != &game || stack.packs[pack].is_fallback) continue;
        for (const auto& [name, index] : stack.packs[pack].images) {
            const auto [space, path] = game_location(stack.packs[pack], stack.file({pack, index}));
            const bool for_models = path.starts_with("textures/block") || path.starts_with("textures/item");
            if (!for_models || !spaces.contains(space) || named.contains(std::string(name)) ||
                stack.is_material_map({pack, index}))
                continue;
            reading.diagnostics.add(
                base::Code::unused_texture, stack.place({pack, index}),
                base::format("no model names {}; if no code loads it either, it can go", base::quote(name)),
                std::string(name));
        }
    }
}

}  // namespace

void check_other_models(const packs::Reading& reading, ModelLibrary& library) {
    const Stack& stack = reading.stack;
    const auto items = documents_in(stack, "items/"), models = documents_in(stack, "models/");
    for (const auto& item : items) {
        base::attempt(reading.diagnostics, [&] {
            const JavaFile file = library.read(item.second);
            if (file.members(&file.need(file.root, "model")).empty()) return;
            follow_item(file, file.need(file.root, "model"), "item " + item.first, library);
        });
    }

    std::set<std::string> parents, textures, spaces;
    for (const auto& [location, ref] : models) {
        const ModelFile* const file = library.file(location);
        if (file == nullptr) continue;
        if (file->parent) parents.insert(file->parent->target);
        for (const auto& variable : file->textures) textures.insert(content::canonical_name(variable.second.target));
    }
    for (const auto& [location, ref] : models) {
        const std::string space = location.substr(0, location.find(':') + 1);
        // Without the game's blockstates and items, any model in its namespace may be in use, if only as a template.
        const bool is_the_games = space == "minecraft:" && !library.has_game();
        const auto item = items.lower_bound(space);
        const bool is_item =
            location.starts_with(space + "item/") && (item == items.end() || !item->first.starts_with(space));
        if (!is_the_games) spaces.insert(space.substr(0, space.size() - 1));
        if ((is_item || is_the_games) && library.file(location) != nullptr)
            base::attempt(reading.diagnostics, [&, &name = location] {
                follow_item_model({name}, is_item ? "an item" : "the game", is_the_games || parents.contains(name),
                                  library);
            });
    }
    for (const auto& [location, ref] : models) {
        if (library.is_used(location) || library.file(location) == nullptr) continue;
        reading.diagnostics.add(base::Code::unused_model, stack.place(ref),
                                base::format("no blockstate or item leads to {}; if no code loads it either, it can go",
                                             base::quote(location)),
                                location);
    }

    for (const Pack& pack : stack.packs) {
        for (const auto& made : pack.composed)
            made.second.formula.recipe.for_each_file([&](const content::Recipe& part) { textures.insert(part.text); });
    }
    textures.insert(reading.content.names.begin(), reading.content.names.end());
    note_unused_textures(reading, textures, spaces);
}

}  // namespace atlasbake::games::java
