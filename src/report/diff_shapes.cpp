#include "report/diff_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "base/strings.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using detail::QuadRecord;

struct ShownQuad {
    QuadRecord record;
    std::string_view texture;
    std::string tint;  ///< This is empty for a quad that stays white.
};

/// Holds all that a block draws under one condition, or all of an item.
struct Look {
    std::string identity{};   ///< This is equal in two bakes if the conditions are.
    std::string condition{};  ///< This is the condition as people read it.
    std::string state{};      ///< This is one state in which it holds.
    std::vector<ShownQuad> quads{};
    std::vector<std::uint32_t> weights{};
    StateKind kind{};
    float fluid_height = 0;
};

/// Says which facts both bakes can be compared by.
struct Compared {
    bool textures = true, tints = true;
};

void add_mesh(Look& look, const Atlas& atlas, std::uint32_t index, Compared compared) {
    const detail::Manifest& manifest = detail::AtlasAccess::manifest(atlas);
    const detail::MeshRecord mesh = manifest.meshes[index];
    std::map<std::int32_t, std::string> tints;
    for (std::uint32_t at = 0; compared.tints && at < mesh.tints.count; ++at) {
        const auto [number, kind, color] = manifest.tints[mesh.tints.first + at];
        if (kind == TintKind::none) continue;
        tints[number] = base::format("{} {:02X}{:02X}{:02X}{}", detail::word_of(kind), color.r, color.g, color.b,
                                     color.a != 255 ? base::format("{:02X}", color.a) : "");
    }
    const detail::Run quads = manifest.shapes[mesh.shape].quads;
    for (std::uint32_t at = 0; at < quads.count; ++at) {
        const QuadRecord quad = manifest.quads[quads.first + at];
        const std::uint32_t texture = manifest.mesh_textures[mesh.textures.first + quad.slot];
        look.quads.push_back({quad, compared.textures ? atlas.texture(texture).name : "", tints[quad.tint]});
    }
}

/// Returns a Look that holds only the condition. Its text is as in a blockstate file, with `|` between alternatives.
Look condition_of(const Atlas& atlas, const Block& block, detail::Run when) {
    Look look;
    std::vector<std::string> state;
    std::string_view separator, last_key;
    for (std::uint32_t at = 0, passed = 0; at < when.count; ++at) {
        const detail::TestRecord test = detail::AtlasAccess::manifest(atlas).tests[when.first + at];
        const auto [key, value] = atlas.value(block, test.value);
        const bool negated = test.negated != detail::Flag::no;
        const std::string text = base::format("{}{}{}", key, negated ? "!=" : "=", value);
        look.identity += base::format("{} {} {}\n", text, test.pass, test.fail);
        look.condition.append(separator).append(separator == "|" && key == last_key && !negated ? value : text);
        separator = test.fail == at + 1 ? "|" : ",";
        last_key = key;
        if (at != passed) continue;
        if (!negated) state.push_back(text);
        passed = test.pass;
    }
    look.state = base::join(state, ",");
    return look;
}

std::vector<Look> looks_of(const Atlas& atlas, const Block& block, Compared compared) {
    const detail::Manifest& manifest = detail::AtlasAccess::manifest(atlas);
    const detail::BlockRecord record = manifest.blocks[block.index];
    std::vector<Look> looks;
    for (const auto& [list, parts] : {std::pair("variant", record.variants), std::pair("part", record.parts)}) {
        for (std::uint32_t index = 0; index < parts.count; ++index) {
            const detail::PartRecord part = manifest.parts[parts.first + index];
            Look empty = condition_of(atlas, block, part.when);
            empty.identity += list;
            auto look = std::ranges::find(looks, empty.identity, &Look::identity);
            if (look == looks.end()) look = looks.insert(look, std::move(empty));
            if (compared.tints) std::tie(look->kind, look->fluid_height) = std::tie(part.kind, part.fluid_height);
            for (std::uint32_t at = 0; at < part.choices.count; ++at) {
                const detail::ChoiceRecord choice = manifest.choices[part.choices.first + at];
                look->weights.push_back(choice.weight);
                add_mesh(*look, atlas, choice.mesh, compared);
            }
        }
    }
    return looks;
}

/// Returns the width, height and depth in sixteenths of a block.
std::string extent_of(const Look& look) {
    std::vector<std::string> lengths;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        float least = HUGE_VALF, most = -HUGE_VALF;
        for (const ShownQuad& quad : look.quads) {
            for (const auto& corner : quad.record.positions)
                std::tie(least, most) = std::pair(std::min(least, corner[axis]), std::max(most, corner[axis]));
        }
        lengths.push_back(base::format("{:.4g}", 16 * std::max(0.0F, most - least)));
    }
    return base::join(lengths, "x");
}

/// Returns the values that the quads of `look` have and those of `other` lack.
template <class Member>
std::string only_in(const Look& look, const Look& other, Member member) {
    std::set<std::string_view> values;
    for (const ShownQuad& quad : look.quads) values.insert(quad.*member);
    for (const ShownQuad& quad : other.quads) values.erase(quad.*member);
    values.erase("");
    return base::join(values);
}

/// Returns the bytes of all a quad's facts that have no remark of their own, so that no new one goes unnoticed.
std::string lighting_of(const ShownQuad& quad) {
    QuadRecord rest = quad.record;
    rest.positions = {};
    rest.uvs = {};
    rest.slot = rest.tint = 0;
    rest.cull = rest.facing = {};
    rest.two_sided = {};
    return std::string(base::as_text(base::bytes_of(&rest)));
}

std::vector<Remark> remarks_on(const Look& was, const Look& now) {
    std::vector<Remark> remarks;
    const bool pair_up = was.quads.size() == now.quads.size();
    const auto differ = [&](const auto& fact) {
        return pair_up && !std::ranges::equal(was.quads, now.quads, {}, fact, fact);
    };
    const auto compare_names = [&](auto member, std::string_view verb, const char* when_moved) {
        const std::string lost = only_in(was, now, member), gained = only_in(now, was, member);
        if (!lost.empty() && !gained.empty())
            return remarks.push_back({base::format("{} {{}} instead of {{}}", verb), {gained, lost}});
        if (!gained.empty()) return remarks.push_back({base::format("now {} {{}}", verb), {gained}});
        if (!lost.empty()) return remarks.push_back({base::format("no longer {} {{}}", verb), {lost}});
        if (differ(member)) remarks.push_back({when_moved});
    };
    if (was.kind != now.kind)
        remarks.push_back(
            {base::format("is of the kind {} instead of {}", detail::word_of(now.kind), detail::word_of(was.kind))});
    if (!pair_up)
        remarks.push_back(
            {base::format("has {} instead of {}", base::counted(now.quads.size(), "quad"), was.quads.size())});
    const bool is_moved = differ([](const ShownQuad& quad) { return quad.record.positions; });
    if ((is_moved || !pair_up) && extent_of(was) != extent_of(now)) {
        remarks.push_back({base::format("measures {} instead of {}", extent_of(now), extent_of(was))});
    } else if (is_moved) {
        remarks.push_back({"has faces moved or turned"});
    }
    compare_names(&ShownQuad::texture, "shows", "has its textures on other faces");
    compare_names(&ShownQuad::tint, "takes the tint", "has its tints on other faces");
    if (was.weights != now.weights) remarks.push_back({"has other random models or weights"});
    if (was.fluid_height != now.fluid_height) remarks.push_back({"has another fluid height"});
    // Moving a face changes these by itself.
    if (is_moved) return remarks;
    if (differ([](const ShownQuad& quad) { return quad.record.uvs; })) remarks.push_back({"has other UVs"});
    if (differ([](const ShownQuad& quad) { return quad.record.tint; })) remarks.push_back({"has other tint indices"});
    if (differ([](const ShownQuad& quad) { return std::pair(quad.record.cull, quad.record.two_sided); }))
        remarks.push_back({"is culled differently"});
    if (differ(lighting_of)) remarks.push_back({"is lit differently"});
    return remarks;
}

std::string count_quads(const std::vector<Look>& looks) {
    std::size_t count = 0;
    for (const Look& look : looks) count += look.quads.size();
    return count == 0 ? "none" : base::counted(count, "quad");
}

/// Makes each remark once, with the conditions that it is true under.
std::optional<Change> compare_looks(const std::vector<Look>& before, const std::vector<Look>& after) {
    using Found = std::pair<Remark, std::vector<const Look*>>;
    std::vector<Found> found;
    const auto note = [&](const Remark& remark, const Look& look) {
        auto known = std::ranges::find(found, remark, &Found::first);
        if (known == found.end()) known = found.insert(known, {remark, {}});
        known->second.push_back(&look);
    };
    for (const Look& now : after) {
        const auto was = std::ranges::find(before, now.identity, &Look::identity);
        for (const Remark& remark :
             was != before.end() ? remarks_on(*was, now) : std::vector<Remark>{{"gains a model"}})
            note(remark, now);
    }
    for (const Look& was : before) {
        if (std::ranges::count(after, was.identity, &Look::identity) == 0) note({"loses its model"}, was);
    }
    Change change{"shape", count_quads(before), count_quads(after)};
    if (found.empty() && std::ranges::equal(before, after, {}, &Look::identity, &Look::identity)) return std::nullopt;
    if (found.empty()) change.remarks = {{"lists its models in another order"}};
    if (!found.empty()) change.state = found[0].second[0]->state;

    constexpr std::size_t most_remarks = 6;
    for (auto& [remark, looks] : std::span(found).first(std::min(found.size(), most_remarks))) {
        const bool is_everywhere = looks.size() == after.size() && looks.size() == before.size();
        if (!is_everywhere && !looks[0]->condition.empty()) {
            remark.pattern +=
                looks.size() == 1 ? " where {}" : base::format(" where {{}} and in {} more", looks.size() - 1);
            remark.literals.push_back(looks[0]->condition);
        }
        change.remarks.push_back(std::move(remark));
    }
    if (found.size() > most_remarks)
        change.remarks.push_back({base::format("and {}", base::counted(found.size() - most_remarks, "more change"))});
    return change;
}

}  // namespace

std::optional<Change> compare_shapes(const Atlas& before, const Block& was, const Atlas& after, const Block& now,
                                     bool with_tints) {
    const detail::BlockRecord old = detail::AtlasAccess::manifest(before).blocks[was.index],
                              current = detail::AtlasAccess::manifest(after).blocks[now.index];
    const auto has_states = [](const detail::BlockRecord& block) {
        return block.variants.count + block.values.count != 0;
    };

    const Compared compared{has_states(old) || has_states(current) || now.key.find(':') != std::string_view::npos,
                            with_tints};
    return compare_looks(looks_of(before, was, compared), looks_of(after, now, compared));
}

std::optional<Change> compare_meshes(const Atlas& before, std::uint32_t was, const Atlas& after, std::uint32_t now) {
    std::vector<Look> old(1), current(1);
    add_mesh(old[0], before, was, {});
    add_mesh(current[0], after, now, {});
    return compare_looks(old, current);
}

}  // namespace atlasbake::report
