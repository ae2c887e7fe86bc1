// Makes blocks from blockstates, and gives those that have no model the shapes that the game draws in code.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/strings.hpp"
#include "content/simple_shapes.hpp"
#include "games/java/block_facts.hpp"
#include "games/java/blockstates.hpp"
#include "games/java/entity_blocks.hpp"

namespace atlasbake::games::java {
namespace {

using content::Block, content::Condition, content::Part, content::Quad, content::StateKind, content::TextureRef;

/// Maps a shape, its pose, its occlusion and the shape added to it to an index among the content's shapes.
using KnownShapes = std::map<std::tuple<const content::Shape*, Pose, bool, const content::Shape*>, std::uint32_t>;

/// True if the game, before 1.21.5, gives this quad's picture a further half turn under uvlock.
bool has_uvlock_quirk(const Quad& before, const Quad& after) {
    const auto is_sideways = [](const Quad& quad) {
        return std::abs(quad.uvs[1][0] - quad.uvs[0][0]) > std::abs(quad.uvs[1][1] - quad.uvs[0][1]);
    };
    const auto& [a, b, c, d] = before.uvs;
    const bool is_mirrored = (b[0] - a[0]) * (d[1] - a[1]) > (b[1] - a[1]) * (d[0] - a[0]);
    return is_sideways(before) != (is_mirrored && is_sideways(before) != is_sideways(after));
}

std::vector<Quad> posed(std::vector<Quad> quads, const Pose& pose, PackFormat format) {
    const auto [x, y, z] = pose.quarter_turns;
    const content::Transform turn = content::rotation({-90.0 * x, -90.0 * y, -90.0 * z}).about(content::block_centre);
    for (Quad& quad : quads) {
        Quad locked = pose.uvlock ? content::with_locked_uvs(quad, turn) : quad;
        if (pose.uvlock && has_rule(format, Rule::quirky_uvlock) && has_uvlock_quirk(quad, locked))
            std::rotate(locked.uvs.begin(), locked.uvs.begin() + 2, locked.uvs.end());
        quad = content::transformed(locked, turn);
    }
    return quads;
}

/// Returns a fluid's sides with its surface at this height. Slot 0 is its still texture, and slot 1 its flowing one.
std::vector<Quad> fluid_quads(double height, std::int32_t tint) {
    std::vector<Quad> quads;
    for (std::uint32_t side = 0; side < 6; ++side) {
        const bool is_level = side / 2 == 1;
        Quad& quad = quads.emplace_back(
            content::box_side({{0, 0, 0}, {1, height, 1}}, side,
                              is_level ? content::UvRect{0, 0, 1, 1} : content::UvRect{0, (1 - height) / 2, 0.5, 0.5}));
        quad.slot = is_level ? 0 : 1;
        quad.cull = side;
        quad.tint = tint;
        quad.occlusion = false;
        quad.two_sided = content::side_names[side] != "down";
    }
    return quads;
}

class BlockMaker {
public:
    BlockMaker(const packs::Reading& reading, KnownShapes& known, const std::string& key)
        : reading_(reading),
          content_(reading.content),
          known_shapes_(known),
          hidden_(hidden_property(key)),
          added_(added_look(reading.stack, key)) {
        block_.key = key;
        block_.name = key.starts_with("minecraft:") ? path_of(key) : std::string_view(key);
        block_.model.clear();
    }

    Block make(ModelLibrary& library) {
        static const Model missing{.is_placeholder = true};
        Blockstate files = read_blockstate(block_, reading_, library);
        if (files.variants.empty() && files.parts.empty()) files.variants = {{{}, {{&missing}}}};
        bool has_shape = false;
        for (const auto* cases : {&files.variants, &files.parts}) {
            for (const Case& one : *cases) {
                for (const PosedModel& choice : one.choices) {
                    has_shape |= choice.model->shape || choice.model->is_placeholder;
                    if (!particle_) particle_ = choice.model->particle;
                }
            }
        }
        const bool is_code = !has_shape && !is_invisible(block_.key);
        const bool has_builtin_shape = is_code && (add_fluid() || add_entity());
        if (!has_builtin_shape) {
            if (is_code && block_.why_code.empty()) block_.why_code = "its model has no elements";
            block_.variants = parts_of(files.variants, is_code, SIZE_MAX);
            block_.parts = parts_of(files.parts, is_code, content::max_parts);
        }
        set_traits(block_);
        set_defaults();
        if (!block_.key.starts_with("minecraft:")) mark_states_drawn_in_code();
        const Reference otherwise = particle_.value_or(Reference{std::string(content::placeholder_texture)});
        content::choose_faces(block_, content_.meshes,
                              [&] { return content_.refer(otherwise.target, otherwise.position); });
        return std::move(block_);
    }

private:
    void set_defaults() {
        // A multipart tests only the values that draw something, so a switch may lack its other position.
        const bool has_untested_values = !block_.parts.empty();
        for (std::size_t index = 0; has_untested_values && index < block_.values.size(); ++index) {
            const content::Property one = block_.values[index];
            if (one.value == "false") content::test_for(block_, one.key, "true");
        }
        content::sort_values(block_, [&](std::string_view key, const auto& values) {
            return default_value(block_.key, key, values, has_untested_values);
        });
    }

    /// A mod's block that has a shape in some states is hardly invisible by default. So if its default variant draws
    /// nothing, code is taken to draw it and every variant like it.
    void mark_states_drawn_in_code() {
        if (std::ranges::count(block_.variants, StateKind::model, &Part::kind) == 0 || !block_.parts.empty()) return;
        const std::vector<const Part*> drawn = content::drawn_parts(block_);
        if (drawn.empty() || drawn[0]->kind != StateKind::empty) return;
        block_.why_code = "its model has no elements";
        for (Part& variant : block_.variants) {
            if (variant.kind == StateKind::empty) variant.kind = StateKind::code;
        }
    }

    /// Returns the value of the hidden property that a condition demands, if it demands just one.
    std::optional<std::string> demanded_value(const Condition& when) const {
        if (when.kind == Condition::Kind::test) {
            const content::Property& tested = block_.values[when.value];
            return !when.negated && tested.key == hidden_->key ? std::optional(tested.value) : std::nullopt;
        }
        if (when.kind == Condition::Kind::any && when.inner.size() > 1) return std::nullopt;
        for (const Condition& inner : when.inner) {
            if (auto value = demanded_value(inner)) return value;
        }
        return std::nullopt;
    }

    /// Returns a part for each case. A case that leaves the hidden property open gets a part for each of its values, as
    /// long as that makes no more than `most` parts.
    std::vector<Part> parts_of(const std::vector<Case>& cases, bool is_code, std::size_t most) {
        std::vector<Part> parts;
        for (const Case& one : cases) {
            const auto fixed = hidden_ ? demanded_value(one.when) : std::string();
            const std::size_t cases_left = base::u32(&cases.back() - &one);
            if (fixed || parts.size() + hidden_->values.size() + cases_left > most) {
                parts.push_back(part_of(one.when, one.choices, is_code, fixed.value_or("")));
                continue;
            }
            for (const std::string& value : hidden_->values) {
                const Condition both{Condition::Kind::all, {content::test_for(block_, hidden_->key, value), one.when}};
                parts.push_back(part_of(both, one.choices, is_code, value));
            }
        }
        return parts;
    }

    Part part_of(const Condition& when, const std::vector<PosedModel>& choices, bool is_code,
                 std::string_view hidden_value) {
        Part part{content::steps_of(when), {}, is_code ? StateKind::code : StateKind::empty};
        for (const PosedModel& choice : choices) {
            const Model& model = *choice.model;
            part.choices.push_back({mesh_of(model, choice.pose, hidden_value), choice.weight});
            if (!model.code_loader.empty()) block_.why_code = "a mod's loader makes its model in code";
            const bool has_quads = model.is_placeholder || (model.shape && !model.shape->quads.empty());
            if (part.kind != StateKind::code && has_quads)
                part.kind = model.code_loader.empty() ? StateKind::model : StateKind::code;
        }
        return part;
    }

    std::uint32_t mesh_of(const Model& model, const Pose& pose, std::string_view hidden_value) {
        static const content::Shape nothing, cube = content::slab(16);
        if (model.is_placeholder)
            return content_.meshes.add_mesh(
                shape_of(cube), std::vector(6, content_.refer(std::string(content::placeholder_texture), {})));
        const content::Shape& shape = model.shape ? *model.shape : nothing;
        std::vector<TextureRef> textures = refer_to_textures(model, content_);
        // A pack that shapes the whole bell or book itself shows that by using its texture.
        const bool adds = added_ && added_->has_textures && hidden_value != "false" &&
                          std::ranges::count(model.textures, added_->textures[0], &Reference::target) == 0;
        if (adds) textures.push_back(content_.refer(added_->textures[0], {}));
        std::vector<content::Tint> tints = model.colors;
        for (const Quad& quad : shape.quads) {
            if (quad.tint >= 0 && std::ranges::count(tints, quad.tint, &content::Tint::index) == 0)
                tints.push_back(model.is_generated && !block_.key.starts_with("minecraft:")
                                    ? content::Tint{quad.tint}
                                    : block_tint(block_.key, quad.tint, hidden_value));
        }
        const content::Shape* const addition = adds ? &family_of(added_->entity).states[0].shape : nullptr;
        return content_.meshes.add_mesh(
            shape_of(shape, pose, model.occlusion, addition, base::u32(model.textures.size())), std::move(textures),
            std::move(tints));
    }

    std::uint32_t shape_of(const content::Shape& shape, const Pose& pose = {}, bool occlusion = true,
                           const content::Shape* addition = nullptr, std::uint32_t added_slot = 0) {
        const auto [known, is_new] = known_shapes_.try_emplace({&shape, pose, occlusion, addition});
        if (!is_new) return known->second;
        std::vector<Quad> quads;
        if (reading_.wants_quads) quads = posed(shape.quads, pose, format_of(reading_.stack));
        for (Quad& quad : quads) quad.occlusion &= occlusion;
        if (addition != nullptr) {
            for (const Quad& quad : posed(addition->quads, {pose.quarter_turns}, {}))
                quads.emplace_back(quad).slot = added_slot;
        }
        return known->second = content_.meshes.add_shape(quads);
    }

    /// Makes the block a fluid if its particle is X_still and X has a flowing texture too. Returns whether it did.
    bool add_fluid() {
        constexpr std::string_view ending = "_still";
        if (!particle_ || !particle_->target.ends_with(ending)) return false;
        const std::string stem = particle_->target.substr(0, particle_->target.size() - ending.size());
        const std::string flow = stem + (reading_.stack.has_image(stem + "_flow") ? "_flow" : "_flowing");
        if (!reading_.stack.has_image(flow)) return false;
        block_.values.clear();
        block_.fluid = stem == "water"  ? content::Fluid::water
                       : stem == "lava" ? content::Fluid::lava
                                        : content::Fluid::other;
        block_.slots = {{"still", content_.refer(particle_->target, particle_->position)},
                        {"flow", content_.refer(flow, {})}};
        if (reading_.stack.has_image(stem + "_overlay"))
            block_.slots.push_back({"overlay", content_.refer(stem + "_overlay", {})});
        const bool is_water = block_.fluid == content::Fluid::water;
        for (int level = 0; level < 16; ++level) {
            const double height = (8 - (level < 8 ? level : 0)) / 9.0;  // from level 8 on, it is falling
            const std::uint32_t mesh =
                content_.meshes.add_mesh(content_.meshes.add_shape(fluid_quads(height, is_water ? 0 : -1)),
                                         {block_.slots[0].texture, block_.slots[1].texture},
                                         std::vector(is_water ? 1 : 0, content::plains_tint(content::TintKind::water)));
            block_.variants.push_back({content::steps_of(content::test_for(block_, "level", std::to_string(level))),
                                       {{mesh}},
                                       StateKind::fluid,
                                       static_cast<float>(height)});
        }
        return true;
    }

    bool add_entity() {
        const auto look = entity_look(reading_.stack, block_.key);
        if (look && !look->has_textures)
            block_.why_code = "the packs lack the texture in textures/entity that its shape needs";
        if (!look || !look->has_textures) return false;
        block_.values.clear();
        for (const EntityState& state : family_of(look->entity, look->on_wall).states) {
            const Quad last = std::ranges::max(state.shape.quads, {}, &Quad::slot);
            if (last.slot >= look->textures.size()) continue;
            Condition when;
            for (const std::string_view pair : base::split(state.properties, ',')) {
                const std::size_t equals = pair.find('=');
                if (!pair.empty())
                    when.inner.push_back(content::test_for(block_, pair.substr(0, equals), pair.substr(equals + 1)));
            }
            std::vector<TextureRef> textures;
            for (std::uint32_t slot = 0; slot <= last.slot; ++slot)
                textures.push_back(content_.refer(look->textures[slot], {}));
            if (state.is_stand_in) block_.why_code = "we have no table of boxes for some of its poses";
            block_.variants.push_back(
                {content::steps_of(when),
                 {{content_.meshes.add_mesh(shape_of(state.shape), std::move(textures), look->tints)}},
                 state.is_stand_in ? StateKind::code : StateKind::model});
        }
        return true;
    }

    const packs::Reading& reading_;
    content::Content& content_;
    KnownShapes& known_shapes_;
    const std::optional<HiddenProperty> hidden_;
    const std::optional<EntityLook> added_;
    Block block_;
    std::optional<Reference> particle_;
};

}  // namespace

void read_blocks(const packs::Reading& reading) {
    if (!reading.wants_blocks) return;
    ModelLibrary library(reading);
    KnownShapes known;
    for (const auto& [key, file] : documents_in(reading.stack, "blockstates/")) {
        reading.diagnostics.context.block = key;
        if (!reading.stack.packs[file.pack].is_fallback) {
            reading.content.blocks.push_back(BlockMaker(reading, known, key).make(library));
        } else if (reading.thorough) {
            Block block;
            block.key = key;
            read_blockstate(block, reading, library);  // this marks the models that the fallback's blocks use
        }
    }
    reading.diagnostics.context.block.clear();
    if (reading.wants_items) read_items(reading, library);
    if (reading.thorough) check_other_models(reading, library);
    if (std::ranges::count(reading.stack.packs, &game, &Pack::game) == 0) return;
    reading.content.color_maps = {{content::TintKind::grass, "colormap/grass"},
                                  {content::TintKind::foliage, "colormap/foliage"},
                                  {content::TintKind::dry_foliage, "colormap/dry_foliage"}};
}

}  // namespace atlasbake::games::java
