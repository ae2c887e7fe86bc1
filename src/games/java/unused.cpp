// Follows what only `check` needs of a Java pack: its items, and the models and textures that nothing names.
#include <algorithm>

#include "base/globs.hpp"
#include "base/strings.hpp"
#include "content/names.hpp"
#include "games/java/model_library.hpp"
#include "games/java/source_tree.hpp"

namespace atlasbake::games::java {
namespace {

using base::Json;

void follow_item_model(const Reference& reference, const std::string& user, bool is_template, ModelLibrary& library) {
    const Model& model =
        library.model(reference, user, is_template ? ModelLibrary::Use::as_template : ModelLibrary::Use::checked);
    const auto of_blocks = std::ranges::find(model.textures, Atlas::blocks, &Reference::atlas);
    if (of_blocks != model.textures.end() && std::ranges::count(model.textures, Atlas::items, &Reference::atlas) != 0)
        library.diagnostics().add(base::Code::not_in_atlas, of_blocks->position.place(),
                                  "since 1.21.11 the game refuses an item model that mixes the atlases of blocks and "
                                  "items; copy this texture below textures/item/, and name that",
                                  of_blocks->target);
    const ModelFile* const file = library.file(reference.target);
    if (file == nullptr) return;
    for (const Override& other : file->overrides) library.model(other.model, user, ModelLibrary::Use::checked);
}

/// Checks every model below a node of an item's definition. Only the types `model` and `special` name one.
void follow_item(const JavaFile& file, const Json& node, const std::string& user, ModelLibrary& library) {
    const std::string type = node.get("type") != nullptr ? content::with_namespace(node.get("type")->text) : "";
    if (type == "minecraft:model" || type == "minecraft:special")
        return follow_item_model(parse_location(file, file.need(node, type.ends_with("model") ? "model" : "base")),
                                 user, false, library);
    const bool names_a_model = member_of(node, "model").is(Json::Kind::string);
    if (names_a_model && (type.empty() || type.starts_with("minecraft:")))
        file.refuse(node, "this names a model, but is not of that type; write \"type\": \"minecraft:model\"");
    for (const Json& inner : node.items) follow_item(file, inner, user, library);
}

/// True if the pack has settings for OptiFine, which may use any texture or model in ways that we do not read.
bool has_optifine(const Pack& pack) {
    return pack.folders.has_folder(pack.root, "assets/minecraft/optifine") ||
           pack.folders.has_folder(pack.root, "assets/minecraft/mcpatcher");
}

/// Returns the keys of a namespace's English language file.
std::set<std::string> translated_keys(const Stack& stack, std::string_view space) {
    std::set<std::string> keys;
    base::Diagnostics told_elsewhere;
    if (const auto file = stack.document(base::format("other/{}/lang/en_us.json", space))) {
        base::attempt(told_elsewhere, [&] {
            const Json root =
                base::parse_json(*stack.read_text(*file, base::Code::broken_json), base::Code::broken_json).root;
            for (const Json& entry : root.items) keys.insert(entry.key);
        });
    }
    return keys;
}

bool has_any_in(const std::map<std::string, FileRef>& documents, const std::string& space) {
    const auto next = documents.lower_bound(space + ':');
    return next != documents.end() && space_of(next->first) == space;
}

/// Reports a model in models/item that was an item before 1.21.4, and that no definition makes one now. It takes the
/// model for an item's if the language file names that item, or if the namespace has no definitions at all.
void check_undefined_items(const packs::Reading& reading, const std::map<std::string, FileRef>& models,
                           const std::map<std::string, FileRef>& items, const std::set<std::string>& parents) {
    const Data& data = reading.stack.data<Data>();
    std::map<std::string, std::set<std::string>> translated;
    for (const auto& [location, ref] : models) {
        const std::size_t folder = location.find(":item/");
        const Pack& pack = reading.stack.packs[ref.pack];
        if (folder == std::string::npos || pack.is_fallback || data.lacking_generated.contains(&pack)) continue;
        const std::string space = location.substr(0, folder),
                          name = location.substr(folder + std::string_view(":item/").size());
        if (space == "minecraft" || items.contains(space + ':' + name)) continue;
        if (!translated.contains(space)) translated[space] = translated_keys(reading.stack, space);
        const bool is_translated = translated[space].contains(base::format("item.{}.{}", space, name));
        if (!is_translated && (has_any_in(items, space) || parents.contains(location))) continue;
        reading.diagnostics.add(
            base::Code::dead_item, reading.stack.place(ref),
            base::format(
                R"(since 1.21.4 an item needs a definition, or it shows the missing model; write {{"model": {{"type": "minecraft:model", "model": "{}"}}}} to assets/{}/items/{}.json)",
                location, space, name),
            location);
    }
}

/// True for a texture that the game, a loader or OptiFine may load although no model names it.
bool is_loaded_by_name(const Stack& stack, std::uint32_t pack, const std::string& name) {
    static const std::vector<std::string> globs{"*_e",           "*_still",   "*_flow",
                                                "*_flowing",     "*_overlay", "*destroy_stage_*",
                                                "*empty_*slot*", "*_ctm",     "*_connected"};
    const bool is_the_games = name.find(':') == std::string::npos;
    const auto game_has_it = [&](const Pack& other) { return is_game(other) && other.images.contains(name); };
    return base::any_glob_matches(globs, name) ||
           (is_the_games && (has_optifine(stack.packs[pack]) || std::ranges::any_of(stack.packs, game_has_it)));
}

std::set<std::uint32_t> packs_with_code(const Stack& stack) {
    std::set<std::uint32_t> found;
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        if (has_code(stack.packs[pack].folders, stack.packs[pack].root)) found.insert(pack);
    }
    return found;
}

void note_unused_textures(const packs::Reading& reading, const std::set<std::string>& named,
                          const std::set<std::string>& spaces, const std::set<std::uint32_t>& with_code) {
    const Stack& stack = reading.stack;
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        if (stack.packs[pack].game != &game || stack.packs[pack].is_fallback || with_code.contains(pack)) continue;
        for (const auto& [name, index] : stack.packs[pack].images) {
            const auto [space, path] = game_location(stack.packs[pack], stack.file({pack, index}));
            const bool for_models = path.starts_with("textures/block") || path.starts_with("textures/item");
            if (!for_models || !spaces.contains(space) || is_loaded_by_name(stack, pack, std::string(name)) ||
                named.contains(std::string(name)) || stack.is_material_map({pack, index}))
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
        const std::string space(space_of(location));
        // Where blockstates and items may be absent, any model of the namespace may be in use, if only as a template.
        const bool is_the_games = !library.has_all_of(space);
        const bool is_item = path_of(location).starts_with("item/") && !has_any_in(items, space);
        if (!is_the_games) spaces.insert(space);
        if ((is_item || is_the_games) && library.file(location) != nullptr)
            base::attempt(reading.diagnostics, [&, &name = location] {
                follow_item_model({name}, is_item ? "an item" : "the game", is_the_games || parents.contains(name),
                                  library);
            });
    }
    const std::set<std::uint32_t> with_code = packs_with_code(stack);
    for (const auto& [location, ref] : models) {
        // The game loads some of its own models in code.
        const auto game_has_it = [&, &name = location](const Pack& pack) {
            return is_game(pack) && pack.documents.contains("models/" + name);
        };
        if (with_code.contains(ref.pack) || library.is_used(location) || library.file(location) == nullptr ||
            library.mentions().contains(content::canonical_name(location)) || has_optifine(stack.packs[ref.pack]) ||
            std::ranges::any_of(stack.packs, game_has_it))
            continue;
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
    textures.insert(library.mentions().begin(), library.mentions().end());
    note_unused_textures(reading, textures, spaces, with_code);
    if (stack.data<Data>().is_format_named && has_rule(format_of(stack), Rule::item_definitions))
        check_undefined_items(reading, models, items, parents);
}

}  // namespace atlasbake::games::java
