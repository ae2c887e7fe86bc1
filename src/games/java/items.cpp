// Makes items, each as it looks when it is fresh and lies in the inventory.
#include <algorithm>

#include "content/simple_shapes.hpp"
#include "games/java/block_facts.hpp"
#include "games/java/entity_blocks.hpp"
#include "games/java/model_library.hpp"

namespace atlasbake::games::java {
namespace {

using base::Json;
using content::Quad, content::Tint, content::Transform;

/// Reads a colour that is written as one ARGB number, or as a list of three numbers from 0 to 1.
content::Rgba parse_color(const JavaFile& file, const Json& json, bool keeps_alpha) {
    if (json.is(Json::Kind::array)) {
        const auto channel = [](double share) { return base::u8(255 * std::clamp(share, 0.0, 1.0)); };
        const auto [red, green, blue] = numbers_in<3>(file, json);
        return {channel(red), channel(green), channel(blue), 255};
    }
    const auto argb = base::u32(static_cast<std::int64_t>(file.number(json, INT32_MIN, UINT32_MAX)));
    content::Rgba color = content::rgb(argb);
    if (keeps_alpha) color[3] = base::u8(argb >> 24);
    return color;
}

std::string type_of(const JavaFile& file, const Json& node, const char* key = "type") {
    const std::string type = content::with_namespace(file.string(file.need(node, key)));
    return type.starts_with("minecraft:") ? type.substr(type.find(':') + 1) : type;
}

Tint parse_tint(const JavaFile& file, const Json& json) {
    const std::string type = type_of(file, json);
    if (type == "grass") {
        const auto share = [&](const char* key) { return static_cast<float>(file.number(file.need(json, key), 0, 1)); };
        return {0, content::TintKind::grass, content::rgb(0x7CBD6B), share("temperature"), share("downfall")};
    }
    const Json* const color = json.get(type == "constant" ? "value" : "default");
    if (color != nullptr)
        return {0, content::TintKind::constant, parse_color(file, *color, type == "dye" || type == "firework")};
    // These two types have a colour even if the file gives none.
    if (type == "potion") return item_tint("minecraft:potion", 0, true);
    if (type == "firework") return item_tint("minecraft:firework_star", 1, true);
    return {};
}

/// Returns the branch of a `select` node that an item takes in the inventory.
const Json* selected_case(const JavaFile& file, const Json& node, std::string_view item) {
    static const std::map<std::string, std::string> values{{"display_context", "minecraft:gui"},
                                                           {"context_dimension", "minecraft:overworld"},
                                                           {"charge_type", "minecraft:none"},
                                                           {"main_hand", "minecraft:right"},
                                                           {"minecraft:light", "minecraft:15"}};
    // The light is the one item that starts with a block state, which is its level.
    const std::string property = type_of(file, node, "property");
    const auto wanted = values.find(property == "block_state" ? std::string(item) : property);
    if (wanted == values.end()) return node.get("fallback");
    for (const Json& one : file.list(node.get("cases"))) {
        const Json& when = file.need(one, "when");
        const auto is_wanted = [&](const Json& value) { return content::with_namespace(value.text) == wanted->second; };
        if (is_wanted(when) || std::ranges::any_of(when.items, is_wanted)) return &file.need(one, "model");
    }
    return node.get("fallback");
}

/// Returns the branch of a `range_dispatch` node for the value 0.
const Json* entry_at_zero(const JavaFile& file, const Json& node) {
    const Json* best = node.get("fallback");
    double reached = -far_away;
    for (const Json& entry : file.list(node.get("entries"))) {
        const double threshold = file.number(file.need(entry, "threshold"), -1e30, 1e30);
        if (threshold > 0 || threshold < reached) continue;
        best = &file.need(entry, "model");
        reached = threshold;
    }
    return best;
}

/// Returns the block that a special model looks like, and the location of the texture that it names, if any.
std::pair<std::string, std::string> block_of_special(const JavaFile& file, const Json& special) {
    const std::string type = type_of(file, special);
    const auto text = [&](const char* key) { return member_of(special, key).text; };
    const auto texture_in = [&](std::string_view folder) {
        std::string location = content::with_namespace(text("texture"));
        return text("texture").empty() ? "" : location.insert(location.find(':') + 1, folder);
    };
    if (type == "banner") return {text("color") + "_banner", ""};
    if (type == "bed") return {"red_bed", texture_in("entity/bed/")};
    if (type == "chest") return {type, texture_in("entity/chest/")};
    if (type == "shulker_box") return {type, texture_in("entity/shulker/")};
    if (type == "head") return {text("kind") + "_head", texture_in("entity/")};
    if (type == "standing_sign") return {text("wood_type") + "_sign", texture_in("entity/signs/")};
    if (type == "hanging_sign") return {text("wood_type") + "_hanging_sign", texture_in("entity/signs/hanging/")};
    if (type == "copper_golem_statue") return {type, base::replace_all(texture_in(""), ":textures/", ":")};
    return {type == "end_cube" ? "end_gateway" : type == "book" ? "lectern" : type, ""};
}

/// Gathers the models that one item shows into one mesh.
class ItemMaker {
public:
    ItemMaker(const packs::Reading& reading, ModelLibrary& library, const std::string& key)
        : reading_(reading), library_(library), item_{key} {}

    /// Adds what a node of an item's definition shows. Since 1.21.4, an item is a tree of choices among models.
    void add_node(const JavaFile& file, const Json* node, Transform pose = {}) {
        if (node == nullptr) return add_placeholder();
        if (const Json* own = node->get("transformation")) pose = parse_transform(file, *own, {}).then(pose);
        const std::string type = type_of(file, *node);
        if (type == "model") {
            std::vector<Tint> tints;
            for (const Json& tint : file.list(node->get("tints"))) tints.push_back(parse_tint(file, tint));
            add_model(model_at(parse_location(file, file.need(*node, "model"))), pose, [&](std::int32_t index) {
                return base::u32(index) < tints.size() ? tints[base::u32(index)] : Tint{};
            });
        } else if (type == "special") {
            take_pose(model_at(parse_location(file, file.need(*node, "base"))));
            const auto [block, texture] = block_of_special(file, file.need(*node, "model"));
            add_entity("minecraft:" + block, texture,
                       file.has(Rule::posed_specials) ? std::optional(pose) : std::nullopt);
        } else if (type == "composite") {
            for (const Json& inner : file.list(node->get("models"))) add_node(file, &inner, pose);
        } else if (type == "condition") {
            add_node(file, node->get("on_false"), pose);
        } else if (type == "select") {
            add_node(file, selected_case(file, *node, item_.key), pose);
        } else if (type == "range_dispatch") {
            add_node(file, entry_at_zero(file, *node), pose);
        } else if (type != "empty" && type != "bundle/selected_item") {
            item_.why_code = "a mod's code makes its model";
        }
    }

    /// Adds an item from before 1.21.4, which is the model of the same name, or one that its overrides choose.
    void add_own_model(const std::string& location) {
        Reference shown{location};
        if (const ModelFile* file = library_.file(location)) {
            for (const Override& other : file->overrides) {
                if (other.is_default) shown = other.model;
            }
        }
        const Model& model = model_at(shown);
        if (model.is_entity) {
            take_pose(model);
            return add_entity(item_.key, "", std::nullopt);
        }
        add_model(model, {}, [&](std::int32_t index) { return item_tint(item_.key, index, model.is_generated); });
    }

    void add_placeholder() {
        if (!has_pose_) item_.display[0] = content::block_in_gui;
        add_quads(content::slab(16).quads,
                  std::vector(6, reading_.content.refer(std::string(content::placeholder_texture), {})), {}, {});
    }

    void finish() {
        content::Meshes& meshes = reading_.content.meshes;
        item_.kind = !item_.why_code.empty() ? content::StateKind::code
                     : quads_.empty()        ? content::StateKind::empty
                                             : content::StateKind::model;
        item_.mesh = meshes.add_mesh(meshes.add_shape(quads_), std::move(textures_), std::move(tints_));
        reading_.content.items.push_back(std::move(item_));
    }

private:
    const Model& model_at(const Reference& reference) {
        const Model& model = library_.model(reference, "item " + item_.key);
        return model.in_gui ? *model.in_gui : model;
    }

    /// Gives the item the poses of its first model, since it can have only one for each context.
    void take_pose(const Model& model) {
        if (std::exchange(has_pose_, true)) return;
        item_.display = model.display;
        item_.front_lit = model.front_lit;
    }

    void add_model(const Model& model, Transform pose, const std::function<Tint(std::int32_t)>& tint_at) {
        if (!model.code_loader.empty()) item_.why_code = "a mod's loader makes its model in code";
        if (model.is_placeholder) return add_placeholder();
        take_pose(model);
        if (model.is_generated && model.textures.empty()) item_.why_code = "its flat model has no texture 'layer0'";
        if (!model.shape) {
            if (!is_invisible(item_.key)) item_.why_code = "its model has no elements";
            return;
        }
        // A later model with another pose is moved so that it lands in the right place in the inventory.
        const content::Display own = model.display[0].value_or(content::Display{}),
                               first = item_.display[0].value_or(content::Display{});
        if (own != first) pose = pose.then(own.transform()).then(first.transform().inverse());
        add_quads(model.shape->quads, refer_to_textures(model, reading_.content), pose, [&](std::int32_t index) {
            const auto color = std::ranges::find(model.colors, index, &Tint::index);
            return color != model.colors.end() ? *color : tint_at(index);
        });
    }

    void add_entity(const std::string& block, const std::string& texture, const std::optional<Transform>& pose) {
        auto look = entity_look(reading_.stack, block, texture);
        if (!look) look = added_look(reading_.stack, block);
        if (!look || !look->has_textures) {
            item_.why_code =
                look ? "the packs lack the texture in textures/entity that its shape needs" : "only code can draw it";
            return;
        }
        const EntityFamily& family = family_of(look->entity, look->on_wall);
        std::vector<content::TextureRef> textures;
        for (std::uint32_t slot = 0; slot <= std::ranges::max(family.item, {}, &Quad::slot).slot; ++slot)
            textures.push_back(reading_.content.refer(look->textures[slot], {}));
        add_quads(family.item, textures, pose.value_or(family.item_pose), [&](std::int32_t) { return look->tints[0]; });
    }

    void add_quads(const std::vector<Quad>& quads, const std::vector<content::TextureRef>& textures,
                   const Transform& pose, const std::function<Tint(std::int32_t)>& tint_at) {
        // The indices of a later model follow those of the earlier ones, since each model has its own tints.
        const std::int32_t first_tint = tints_.empty() ? 0 : std::ranges::max(tints_, {}, &Tint::index).index + 1;
        for (const Quad& own : quads) {
            Quad& quad = quads_.emplace_back(content::transformed(own, pose));
            quad.slot += base::u32(textures_.size());
            if (own.tint < 0) continue;
            quad.tint = first_tint + own.tint % (1 << 20);
            if (std::ranges::count(tints_, quad.tint, &Tint::index) == 0)
                tints_.emplace_back(tint_at(own.tint)).index = quad.tint;
        }
        textures_.insert(textures_.end(), textures.begin(), textures.end());
    }

    const packs::Reading& reading_;
    ModelLibrary& library_;
    content::Item item_;
    bool has_pose_ = false;
    std::vector<Quad> quads_;
    std::vector<content::TextureRef> textures_;
    std::vector<Tint> tints_;
};

/// Returns the models in models/item that are no items: templates, and what other items' overrides show.
std::set<std::string> helper_models(const std::map<std::string, FileRef>& models, ModelLibrary& library) {
    std::set<std::string> helpers;
    for (const auto& named : models) {
        const std::string& location = named.first;
        const ModelFile* const file = library.file(location);
        if (file == nullptr) continue;
        for (const Override& other : file->overrides) {
            if (other.model.target != location) helpers.insert(other.model.target);
        }
        if (location.find("/template_") != std::string::npos || location.ends_with("_in_hand"))
            helpers.insert(location);
        if (!file->parent || !path_of(file->parent->target).starts_with("item/")) continue;
        const ModelFile* const parent = library.file(file->parent->target);
        const auto names_a_texture = [](const auto& variable) { return !variable.second.target.starts_with('#'); };
        if (parent != nullptr && std::ranges::none_of(parent->textures, names_a_texture) &&
            !(parent->parent && path_of(parent->parent->target).starts_with("block/")))
            helpers.insert(file->parent->target);
    }
    return helpers;
}

}  // namespace

void read_items(const packs::Reading& reading, ModelLibrary& library) {
    const auto is_wanted = [&](FileRef file) { return !reading.stack.packs[file.pack].is_fallback; };
    std::set<std::string, std::less<>> defined_spaces;
    for (const auto& definition : documents_in(reading.stack, "items/")) {
        defined_spaces.emplace(space_of(definition.first));
        if (!is_wanted(definition.second)) continue;
        ItemMaker maker(reading, library, definition.first);
        const bool is_sound = base::attempt(reading.diagnostics, [&] {
            const JavaFile file = library.read(definition.second);
            maker.add_node(file, &file.need(file.root, "model"));
        });
        if (!is_sound) maker.add_placeholder();
        maker.finish();
    }
    // A namespace with no definitions at all is from before 1.21.4.
    std::map<std::string, FileRef> models = documents_in(reading.stack, "models/");
    std::erase_if(models, [&](const auto& named) {
        return !is_wanted(named.second) || defined_spaces.contains(space_of(named.first)) ||
               !path_of(named.first).starts_with("item/");
    });
    const std::set<std::string> helpers = helper_models(models, library);
    for (const auto& named : models) {
        if (helpers.contains(named.first)) continue;
        ItemMaker maker(reading, library, base::replace_all(named.first, ":item/", ":"));
        if (!base::attempt(reading.diagnostics, [&] { maker.add_own_model(named.first); })) maker.add_placeholder();
        maker.finish();
    }
}

}  // namespace atlasbake::games::java
