// Minecraft Java's blockstates to blocks. No file lists a block's states, so its conditions are kept, never expanded.
#include <numeric>

#include "base/strings.hpp"
#include "content/simple_shapes.hpp"
#include "content/states.hpp"
#include "games/java/model_library.hpp"

namespace atlasbake::games::java {
namespace {

using base::Json;
using base::u32;
using content::Block, content::Choice, content::Condition, content::Part, content::Property, content::Quad,
    content::Test, content::TextureRef;

constexpr std::size_t max_keys = 8192;

/// How a blockstate puts a model down.
struct Pose {
    std::array<int, 3> quarter_turns{};
    bool uvlock = false, occlusion = true;
    auto operator<=>(const Pose&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

std::vector<Quad> posed(std::vector<Quad> quads, const Pose& pose) {
    const auto [x, y, z] = pose.quarter_turns;
    const content::Transform turn = content::rotation({-90.0 * x, -90.0 * y, -90.0 * z}).about(content::block_centre);
    for (Quad& quad : quads) {
        quad = content::transformed(pose.uvlock ? content::with_locked_uvs(quad, turn) : quad, turn);
        quad.occlusion = pose.occlusion;
    }
    return quads;
}

/// The index among the content's shapes of each model's shape in each pose that it has been met in.
using PosedShapes = std::map<std::pair<const content::Shape*, Pose>, std::uint32_t>;

class BlockReader {
public:
    BlockReader(const packs::Reading& reading, ModelLibrary& library, PosedShapes& posed, const std::string& key)
        : reading_(reading), content_(reading.content), library_(library), posed_(posed), user_("blockstate " + key) {
        block_.key = key;
        block_.name = key.starts_with("minecraft:") ? key.substr(key.find(':') + 1) : key;
        block_.model.clear();
    }

    /// A lower pack's file serves the states that the higher ones leave.
    Block read() {
        reading_.diagnostics.context.block = block_.key;
        for (auto pack = u32(reading_.stack.packs.size()); pack-- > 0 && block_.parts.empty();) {
            const auto& documents = reading_.stack.packs[pack].documents;
            const auto found = documents.find("blockstates/" + block_.key);
            if (found == documents.end()) continue;

            base::attempt(reading_.diagnostics, [&] { read_file(library_.read({pack, found->second})); });
        }
        if (block_.variants.empty() && block_.parts.empty())
            block_.variants = {{{}, {{mesh_of({.is_placeholder = true}, {})}}}};
        content::sort_values(block_);
        const Reference otherwise = particle_.value_or(Reference{std::string(content::placeholder_texture)});
        content::choose_faces(block_, content_.meshes,
                              [&] { return content_.refer(otherwise.target, otherwise.position); });
        reading_.diagnostics.context.block.clear();
        return std::move(block_);
    }

private:
    void read_file(const JavaFile& file) {
        for (const char* key : {"forge_marker", "neoforge:definition_type", "fabric:type"}) {
            if (const Json* mark = file.root.get(key))
                base::fail(
                    base::Code::unknown_shape, file.position(*mark).place(),
                    "a mod loader reads this blockstate in code, so it is skipped; put a plain one in a pack above");
        }
        const auto variants = file.members(file.root.get("variants")), parts = file.list(file.root.get("multipart"));
        if (variants.empty() && parts.empty())
            file.refuse(file.root, "this blockstate has neither \"variants\" nor \"multipart\"; give it one");
        if (variants.size() > max_keys || parts.size() > content::max_parts)
            file.refuse_size(file.root, base::format("a blockstate may have {} variants and {} parts; merge some",
                                                     max_keys, content::max_parts));
        const std::size_t higher = block_.variants.size();
        for (const Json& variant : variants)
            base::attempt(reading_.diagnostics, [&] { read_variant(file, variant, higher); });
        for (const Json& part : parts) {
            base::attempt(reading_.diagnostics, [&] {
                const Condition when =
                    part.get("when") != nullptr ? read_condition(file, *part.get("when")) : Condition{};
                block_.parts.push_back({steps_of(when), read_choices(file, file.need(part, "apply"))});
            });
        }
    }

    Condition test_for(const JavaFile& file, const Json& at, std::string_view key, std::string_view value) {
        Condition test = content::test_for(block_, key, value);
        if (block_.values.size() > content::max_values / 2)  // each key may need one more for its default
            file.refuse_size(
                at, base::format("this block is tested for over {} values; use fewer", content::max_values / 2));
        return test;
    }

    void read_variant(const JavaFile& file, const Json& variant, std::size_t higher) {
        if (file.has(Rule::old_folders) && variant.key == "inventory") return;
        Condition when;
        for (const std::string_view pair : base::split(
                 file.has(Rule::old_folders) && variant.key == "normal" ? "" : std::string_view(variant.key), ',')) {
            const std::size_t equals = pair.find('=');
            if (pair.empty()) continue;
            if (equals == std::string_view::npos || pair.find(' ') != std::string_view::npos) {
                file.diagnostics.add(
                    file.code, file.text->place(variant.key_offset),
                    base::format("the game skips the key {}; write properties as facing=east,lit=true without "
                                 "spaces, or \"\" for all",
                                 base::quote(variant.key)));
                if (equals == std::string_view::npos) return;
            }
            when.inner.push_back(
                test_for(file, variant, base::trim(pair.substr(0, equals)), base::trim(pair.substr(equals + 1))));
        }
        const auto is_wider = [&](const Part& part) {
            return std::ranges::all_of(part.when, [&](const Test& test) {
                return std::ranges::count(when.inner, test.value, &Condition::value) != 0;
            });
        };
        if (std::ranges::none_of(std::span(block_.variants).first(higher), is_wider))
            block_.variants.push_back({steps_of(when), read_choices(file, variant)});
    }

    Condition read_condition(const JavaFile& file, const Json& json) {
        const bool is_group = json.items.size() == 1 && (json.get("OR") != nullptr || json.get("AND") != nullptr);
        const auto members = is_group ? file.list(json.items.data()) : file.members(&json);
        if (members.empty()) file.refuse(json, "this condition is empty; give it a test, or delete it");
        Condition condition{is_group && json.get("OR") != nullptr ? Condition::Kind::any : Condition::Kind::all};
        for (const Json& member : members)
            condition.inner.push_back(is_group ? read_condition(file, member) : read_test(file, member));
        return condition;
    }

    Condition read_test(const JavaFile& file, const Json& test) {
        if (test.text.empty())
            file.refuse(test, base::format("{} has no value to test for; write one such as \"true\" or \"low|tall\", "
                                           "and give OR and AND an object to themselves",
                                           base::quote(test.key)));
        // Older versions negate the whole list, and newer ones each of its terms.
        const bool none_of_them = test.text.starts_with('!') && !file.has(Rule::negated_terms);
        Condition condition{none_of_them ? Condition::Kind::all : Condition::Kind::any};
        for (const std::string_view term : base::split(test.text, '|')) {
            condition.inner.push_back(test_for(file, test, test.key, term.substr(term.starts_with('!') ? 1 : 0)));
            condition.inner.back().negated = none_of_them || term.starts_with('!');
        }
        return condition;
    }

    std::vector<Choice> read_choices(const JavaFile& file, const Json& json) {
        const auto list = json.is(Json::Kind::array) ? std::span<const Json>(json.items) : std::span(&json, 1);
        if (list.empty() || list.size() > content::max_variants)
            file.refuse(json, base::format("a list of models needs 1 to {}; correct this one", content::max_variants));
        std::vector<Choice> choices;
        for (const Json& choice : list) {
            Pose pose{{}, file.boolean(choice.get("uvlock"), false)};
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const Json* const angle = axis == 2 && !file.has(Rule::free_rotation)
                                              ? nullptr
                                              : choice.get(std::string_view("xyz").substr(axis, 1));
                const int degrees = angle != nullptr ? static_cast<int>(file.number(*angle, -1e6, 1e6)) : 0;
                if (degrees % 90 != 0)
                    file.refuse(*angle, "a blockstate turns a model only by quarters; write 0, 90, 180 or 270");
                pose.quarter_turns[axis] = (degrees / 90 % 4 + 4) % 4;
            }
            const double weight =
                choice.get("weight") != nullptr ? file.number(*choice.get("weight"), 1, INT32_MAX) : 1;
            Reference reference = parse_location(file, file.need(choice, "model"));
            if (file.has(Rule::old_folders)) reference.target.insert(reference.target.find(':') + 1, "block/");
            const Model& model = library_.model(reference, user_);
            if (block_.model.empty()) block_.model = reference.target;
            if (!particle_) particle_ = model.particle;
            choices.push_back({mesh_of(model, pose), std::min(u32(weight), content::max_weight)});
        }
        return choices;
    }

    std::uint32_t mesh_of(const Model& model, Pose pose) {
        static const content::Shape nothing, cube = content::slab(16);
        if (model.is_placeholder)
            return add_mesh(cube, {}, std::vector(6, content_.refer(std::string(content::placeholder_texture), {})));
        std::vector<TextureRef> textures;
        for (const Reference& texture : model.textures) {
            textures.push_back(content_.refer(texture.target, texture.position));
            if (texture.translucent || model.alpha)
                content_.request_alpha(texture.target,
                                       texture.translucent ? content::AlphaRequest::translucent : *model.alpha);
        }
        pose.occlusion = model.occlusion;
        return add_mesh(model.shape != nullptr ? *model.shape : nothing, pose, std::move(textures));
    }

    std::uint32_t add_mesh(const content::Shape& shape, const Pose& pose, std::vector<TextureRef> textures) {
        const auto [known, is_new] = posed_.try_emplace({&shape, pose});
        if (is_new)
            known->second =
                content_.meshes.add_shape(reading_.wants_quads ? posed(shape.quads, pose) : std::vector<Quad>());
        return content_.meshes.add_mesh(known->second, std::move(textures));
    }

    const packs::Reading& reading_;
    content::Content& content_;
    ModelLibrary& library_;
    PosedShapes& posed_;
    std::string user_;

    Block block_;
    std::optional<Reference> particle_;
};

}  // namespace

void read_blocks(const packs::Reading& reading) {
    if (!reading.wants_blocks) return;
    constexpr std::string_view folder = "blockstates/";
    std::map<std::string, bool> keys;  // and whether it is baked
    for (const Pack& pack : reading.stack.packs) {
        for (const auto& named : pack.documents) {
            const std::string_view name = named.first;
            if (name.starts_with(folder) && (!pack.is_fallback || reading.thorough))
                keys[std::string(name.substr(folder.size()))] |= !pack.is_fallback;
        }
    }
    ModelLibrary library(reading);
    PosedShapes posed_shapes;
    for (const auto& [key, baked] : keys) {
        Block block = BlockReader(reading, library, posed_shapes, key).read();
        if (baked) reading.content.blocks.push_back(std::move(block));
    }
    if (reading.thorough) check_other_models(reading, library);
}

}  // namespace atlasbake::games::java
