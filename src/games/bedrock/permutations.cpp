#include "games/bedrock/permutations.hpp"

#include <array>
#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/strings.hpp"
#include "content/names.hpp"
#include "games/bedrock/looks.hpp"
#include "games/bedrock/molang.hpp"
#include "games/bedrock/parts.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Document;
using base::Json;
using base::u32;

void append_signature(const Json& json, std::string& text) {
    text += base::format("{} {} {}:", static_cast<int>(json.kind), json.items.size(), json.text.size()) + json.text;
    for (const Json& item : json.items) {
        text += base::format("{}:{}", item.key.size(), item.key);
        append_signature(item, text);
    }
}

/// Holds the distinct components of one kind, so that one which permutations repeat is read and drawn only once.
template <class Component>
struct Distinct {
    std::deque<Component> list;  ///< the first stands for a block without one
    std::map<std::string, std::uint32_t> indexes{};

    template <class Read>
    std::uint32_t index_of(const Json& json, const Read& read) {
        std::string signature;
        append_signature(json, signature);
        if (const auto known = indexes.find(signature); known != indexes.end()) return known->second;
        list.push_back(read(json));
        return indexes[signature] = u32(list.size() - 1);
    }
};

bool is_before_1_26(const Json* version) {
    if (version == nullptr) return false;
    const auto numbers = base::split(version->text, '.');
    return numbers.size() > 1 && numbers[0] == "1" && base::parse_whole(numbers[1]) < 26U;
}

class BehaviourReader {
public:
    BehaviourReader(const packs::Reading& reading, ModelLibrary& library, const Document& file, const Materials& listed,
                    content::Block& block)
        : reading_(reading),
          file_(file),
          json_(file.need(file.root, "minecraft:block")),
          block_(block),
          decisions_(file.position(json_)),
          context_{
              file, states_, decisions_, library, reading.diagnostics, is_before_1_26(file.root.get("format_version"))},
          shapings_{{showing_all(&plain_cube_)}},
          materials_{{listed.by_name.empty() ? Materials{{}, file.position(json_)} : listed}},
          maker_(reading, block.key) {}

    std::optional<content::Item> read() {
        const bool has_states = attempt([&] { states_ = read_states(file_, file_.need(json_, "description")); });
        attempt([&] { apply(read_changes(json_.get("components"), ""), always); });
        attempt([&] {
            const auto permutations = file_.list(json_.get("permutations"));
            for (std::size_t index = 0; has_states && index < permutations.size(); ++index)
                attempt([&] { read_permutation(permutations[index], index); });
        });
        add_faces_and_slots();
        PartMaker parts(block_, states_, decisions_, maker_, reading_.content.meshes);
        for (const auto& [number, when] : decisions_.cases(chosen_)) {
            const Look look = look_of(choices_[number]);
            parts.add(look, when, why_code_.empty() ? look.shaping->why_code : why_code_);
        }
        parts.finish();
        return icon();
    }

private:
    /// Holds an index in each of shapings_, materials_ and poses_, and then 1 if the block emits light.
    using Choice = std::array<std::uint32_t, 4>;
    using Changes = std::array<std::optional<std::uint32_t>, 4>;

    /// Works like base::attempt, but a failure also gives the block the kind `code`, since part of it is left out.
    template <class Work>
    bool attempt(const Work& work) {
        try {
            work();
            return true;
        } catch (const base::Failure& failure) {
            if (failure.diagnostic.stops_bake) throw;
            reading_.diagnostics.add(failure.diagnostic);
            if (why_code_.empty())
                why_code_ = base::format("line {} of its file is not read", failure.diagnostic.place.line);
            return false;
        }
    }

    std::uint32_t shaping_at(const Json& json) {
        return shapings_.index_of(json, [&](const Json& one) { return read_shaping(context_, one); });
    }

    std::uint32_t materials_at(const Json& json) {
        return materials_.index_of(json,
                                   [&](const Json& one) { return read_materials(file_, one, reading_.diagnostics); });
    }

    Changes read_changes(const Json* components, const std::string& prefix) {
        Changes changes;
        for (const Json& json : file_.members(components)) {
            attempt([&] {
                if (json.key == "minecraft:geometry") {
                    changes[0] = shaping_at(json);
                    const std::string& name =
                        json.get("identifier") != nullptr ? json.get("identifier")->text : json.text;
                    if (block_.model == content::plain_cube && !name.starts_with("minecraft:geometry.full_block"))
                        block_.model = name;
                } else if (json.key == "minecraft:material_instances" && !file_.members(&json).empty()) {
                    changes[1] = materials_at(json);
                    instance_sets_.emplace_back(prefix, &materials_.list[*changes[1]]);
                } else if (json.key == "minecraft:transformation" || json.key == "minecraft:rotation") {
                    changes[2] = poses_.index_of(json, [&](const Json& one) { return read_pose(context_, one); });
                } else if (json.key == "minecraft:light_emission" || json.key == "minecraft:block_light_emission") {
                    changes[3] =
                        (json.get("emission") != nullptr ? *json.get("emission") : json).number() > 0.0 ? 1 : 0;
                }
            });
        }
        return changes;
    }

    void apply(const Changes& changes, Decision where) {
        chosen_ = decisions_.changed(chosen_, where, [&](std::uint32_t number) {
            Choice choice = choices_[number];
            for (std::size_t kind = 0; kind < choice.size(); ++kind)
                choice[kind] = changes[kind].value_or(choice[kind]);
            const auto [known, added] = choice_indexes_.try_emplace(choice, u32(choices_.size()));
            if (added) choices_.push_back(choice);
            decisions_.count_steps(added ? 16 : 0);
            return known->second;
        });
    }

    void read_permutation(const Json& json, std::size_t index) {
        const Changes changes = read_changes(json.get("components"), base::format("{}/", index));
        try {
            const Decision where =
                read_condition(file_, file_.need(json, "condition"), states_, decisions_, reading_.diagnostics);
            if (changes != Changes{}) apply(changes, where);
        } catch (const base::Failure& failure) {
            // A condition that only changes what the block does may be any Molang.
            if (changes != Changes{} || failure.diagnostic.stops_bake) throw;
            if (failure.diagnostic.code != base::Code::not_drawn) reading_.diagnostics.add(failure.diagnostic);
        }
    }

    /// The first material instances give the block's faces. The others become slots, under their permutation's number.
    void add_faces_and_slots() {
        const Materials& first = instance_sets_.empty() ? materials_.list[0] : *instance_sets_[0].second;
        for (std::uint32_t side = 0; side < block_.faces.size(); ++side) {
            const Material* material = first.for_face("", side);
            if (material == nullptr && !first.by_name.empty()) material = &first.by_name.begin()->second;
            block_.faces[side] =
                material != nullptr ? use_key(reading_, material->texture, block_.key)
                                    : reading_.content.refer(std::string(content::placeholder_texture), first.position);
        }
        std::map<std::string, const Material*> slots;
        for (std::size_t index = 0; index < instance_sets_.size(); ++index) {
            for (const auto& [name, material] : instance_sets_[index].second->by_name) {
                const bool is_face = name == "*" || name == "side" || content::side_named(name) != content::no_side;
                if (index != 0 || !is_face) slots[instance_sets_[index].first + name] = &material;
            }
        }
        for (const auto& [name, material] : slots)
            block_.slots.push_back({name, use_key(reading_, material->texture, block_.key)});
    }

    Look look_of(const Choice& choice) const {
        return {&shapings_.list[choice[0]], &materials_.list[choice[1]], &poses_.list[choice[2]], choice[3] != 0};
    }

    std::optional<content::Item> icon() {
        Choice choice = choices_[decisions_.by_default(chosen_)];
        const Json* const components = json_.get("components");
        const Json* const visual = components != nullptr ? components->get("minecraft:item_visual") : nullptr;
        if (visual != nullptr && (reading_.wants_items || reading_.thorough)) {
            why_code_.clear();
            attempt([&] {
                choice = {shaping_at(file_.need(*visual, "geometry")),
                          materials_at(file_.need(*visual, "material_instances")), 0, choice[3]};
            });
            for (const auto& named : materials_.list[choice[1]].by_name)
                use_key(reading_, named.second.texture, block_.key);
        }
        if (!reading_.wants_items) return std::nullopt;
        const Look look = look_of(choice);
        std::vector<bool> bones;
        for (const Decision shown : look.shaping->shown) bones.push_back(decisions_.by_default(shown) != 0);
        content::Item item{block_.key, maker_.make(look, bones)};
        item.why_code = why_code_.empty() ? look.shaping->why_code : why_code_;
        item.kind = kind_of(reading_.content.meshes, item.mesh, item.why_code);
        item.display = look.shaping->geometry != nullptr ? look.shaping->geometry->display : default_poses;
        return item;
    }

    const packs::Reading& reading_;
    const Document& file_;
    const Json& json_;
    content::Block& block_;
    States states_;
    Decisions decisions_;
    const BlockFile context_;
    const Geometry plain_cube_ = full_block(false);
    Distinct<Shaping> shapings_;
    Distinct<Materials> materials_;
    Distinct<Pose> poses_{{Pose{}}};
    MeshMaker maker_;
    std::vector<std::pair<std::string, const Materials*>> instance_sets_;  ///< each with the prefix of its slots' names
    std::vector<Choice> choices_{Choice{}};
    std::map<Choice, std::uint32_t> choice_indexes_{{Choice{}, 0}};
    Decision chosen_ = leaf(0);  ///< its leaves are indexes in choices_
    std::string why_code_;
};

}  // namespace

std::optional<content::Item> read_behaviour(const packs::Reading& reading, ModelLibrary& library, const Document& file,
                                            const Materials& listed, content::Block& block) {
    return BehaviourReader(reading, library, file, listed, block).read();
}

}  // namespace atlasbake::games::bedrock
