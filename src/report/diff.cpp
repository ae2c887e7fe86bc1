#include "report/diff.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/strings.hpp"
#include "report/diff_shapes.hpp"
#include "report/inspect.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using detail::word_of;

/// Lists the keys and values of one side of a comparison. Both sides have the same keys in the same order.
using Facts = std::vector<std::pair<std::string_view, std::string>>;

std::vector<Change> changes_between(const Facts& before, const Facts& after) {
    std::vector<Change> changes;
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (before[index] != after[index])
            changes.push_back({std::string(before[index].first), before[index].second, after[index].second});
    }
    return changes;
}

Facts facts_of(const Atlas& atlas) {
    const Layout& layout = atlas.layout();
    std::vector<std::string> images;
    for (std::uint32_t index = 0; index < atlas.image_count(); ++index) {
        const Image image = atlas.image(index);
        images.push_back(base::format("{} {} {}{}", word_of(image.map), word_of(image.container),
                                      word_of(image.encoding), image.zstd ? " zstd" : ""));
    }
    if (!atlas.animation_map_file().empty()) images.emplace_back("animation map");
    return {{"kind", std::string(word_of(layout.kind))},
            {"tileSize", base::dimensions(layout.tile_width, layout.tile_height)},
            {"gutter", std::to_string(layout.gutter)},
            {"edge", std::string(word_of(layout.edge))},
            {"cells", base::dimensions(layout.columns, layout.rows)},
            {"pageSize",
             layout.kind == LayoutKind::packed ? base::dimensions(layout.page_width(), layout.page_height()) : ""},
            {"pages", std::to_string(layout.pages)},
            {"tiles", std::to_string(layout.tiles)},
            {"levels", std::to_string(layout.levels)},
            {"origin", std::string(word_of(layout.origin))},
            {"alphaCutoff", base::format("{}", layout.alpha_cutoff)},
            {"filter", std::string(word_of(atlas.filter()))},
            {"images", base::join(images)}};
}

Facts facts_of(const Atlas& atlas, const Texture& texture, bool sized) {
    const TexelRect rect = atlas.layout().tile_rect(texture.tile);
    std::uint64_t ticks = 0;
    for (std::uint32_t step = 0; step < texture.step_count; ++step) ticks += atlas.step(texture.id, step).ticks;
    const std::string animation =
        base::format("{} in {}{}", base::counted(texture.step_count, "step"), base::counted(ticks, "tick"),
                     texture.interpolate ? ", interpolated" : "");
    std::vector<std::string> variants;
    for (std::uint32_t index = 0; index < texture.variant_count; ++index) {
        const Variant variant = atlas.variant_at(texture.id, index);
        variants.push_back(base::format("{} x{}", atlas.texture(variant.texture).name, variant.weight));
    }
    return {{"alpha", base::format("{}{}", word_of(texture.alpha),
                                   texture.alpha == Alpha::cutout ? base::format(" at {}", texture.alpha_cutoff) : "")},
            {"animation", texture.step_count != 0 ? animation : "still"},
            {"size", sized ? base::dimensions(rect.width, rect.height) : ""},
            {"variants", base::join(variants)},
            {"pixelHash", base::format("{:016x}", texture.pixel_hash)}};
}

Facts facts_of(const Atlas& atlas, const Block& block, bool with_defaults) {
    Facts facts{
        {"name", std::string(block.name)}, {"key", std::string(block.key)}, {"model", std::string(block.model)}};
    for (std::size_t face = 0; face < block.faces.size(); ++face)
        facts.emplace_back(word_of(static_cast<Face>(face)), atlas.texture(block.faces[face]).name);
    facts.emplace_back("all", block.all != 0 ? atlas.texture(block.all).name : "");
    std::vector<std::string> properties;
    for (std::uint32_t index = 0; index < block.property_count; ++index) {
        const Property property = atlas.property(block, index);
        properties.push_back(base::format("{}{}{}", property.key, property.value.empty() ? "" : " ", property.value));
    }
    facts.emplace_back("properties", base::join(properties));
    std::vector<std::string> slots;
    for (std::uint32_t index = 0; index < block.slot_count; ++index) {
        const Slot slot = atlas.slot_at(block, index);
        slots.push_back(base::format("{} {}", slot.name, atlas.texture(slot.texture).name));
    }
    facts.emplace_back("slots", base::join(slots));
    std::vector<std::string> defaults;
    for (std::uint32_t index = 0; with_defaults && index < block.value_count; ++index) {
        const Property value = atlas.value(block, index);
        if (index == 0 || atlas.value(block, index - 1).key != value.key)
            defaults.push_back(base::format("{}={}", value.key, value.value));
    }
    facts.emplace_back("defaultState", base::join(defaults, ","));
    return facts;
}

Facts facts_of(const Item& item) {
    const auto numbers = [](const std::array<float, 3>& three) {
        return base::format("{} {} {}", three[0], three[1], three[2]);
    };
    Facts facts{{"kind", std::string(word_of(item.state.kind))}, {"light", item.front_lit ? "front" : "side"}};
    for (std::size_t context = 0; context < item.displays.size(); ++context) {
        const Display& display = item.displays[context];
        facts.emplace_back(word_of(static_cast<DisplayContext>(context)),
                           base::format("rotation {}, translation {}, scale {}", numbers(display.rotation),
                                        numbers(display.translation), numbers(display.scale)));
    }
    return facts;
}

void compare_textures(const Atlas& before, const Atlas& after, Diff& diff) {
    const bool sized = before.layout().kind == LayoutKind::packed || after.layout().kind == LayoutKind::packed;
    for (const Texture& was : named_textures(before)) {
        if (!after.contains(was.name)) diff.textures.removed.push_back({was.name, was.id, {}});
    }
    for (const Texture& now : named_textures(after)) {
        if (!before.contains(now.name)) {
            diff.textures.added.push_back({now.name, now.id, {}});
            continue;
        }
        const Texture was = before.texture(now.name);
        std::vector<Change> changes = changes_between(facts_of(before, was, sized), facts_of(after, now, sized));
        if (!changes.empty()) diff.textures.changed.push_back({now.name, now.id, std::move(changes)});
        if (was.id != now.id || was.tile != now.tile)
            diff.moved.push_back({now.name, was.id, now.id, was.tile, now.tile});
    }
}

/// Returns, for the index of each later block that the earlier bake has too, its index there.
std::map<std::uint32_t, std::uint32_t> match_blocks(const Atlas& before, const Atlas& after) {
    std::map<std::uint32_t, std::uint32_t> earlier;
    std::set<std::uint32_t> taken;
    const auto match_by = [&](const auto& identity_of) {
        std::multimap<std::string, Block> waiting;
        for (std::uint32_t index = 0; index < before.block_count(); ++index) {
            if (!taken.contains(index)) waiting.emplace(identity_of(before.block_at(index)), before.block_at(index));
        }
        for (std::uint32_t index = 0; index < after.block_count(); ++index) {
            const Block now = after.block_at(index);
            const std::string identity = identity_of(now);
            const auto was = waiting.lower_bound(identity);
            if (earlier.contains(index) || identity.empty() || was == waiting.end() || was->first != identity) continue;
            // A new key alone is a change only where the block keeps both its id and its name.
            const Block& old = was->second;
            if (!old.key.empty() && !now.key.empty() && old.key != now.key &&
                (old.id != now.id || old.name != now.name))
                continue;
            taken.insert(earlier[index] = old.index);
            waiting.erase(was);
        }
    };
    // Several blocks may share a name, so those that stayed as they were go first.
    match_by([](const Block& block) { return base::format("{} {} {}", block.id, block.key, block.name); });
    match_by([](const Block& block) { return std::string(block.key); });
    match_by([](const Block& block) { return std::string(block.name); });
    match_by([](const Block& block) { return std::to_string(block.id); });
    return earlier;
}

/// True for a manifest of an earlier release, which stored no default states, no kinds, and only one tint for each
/// block.
bool lacks_state_facts(const detail::Manifest& manifest) {
    for (std::uint32_t index = 0; index < manifest.blocks.count; ++index) {
        const detail::BlockRecord block = manifest.blocks[index];
        if (block.values.count != 0 && block.defaults == detail::Flag::no) return true;
        if (block.tint.a != 0 && manifest.tints.count == 0) return true;
    }
    return false;
}

void compare_blocks(const Atlas& before, const Atlas& after, Diff& diff) {
    const detail::Manifest &old = detail::AtlasAccess::manifest(before),
                           &current = detail::AtlasAccess::manifest(after);
    // A bake of the first release has none.
    const bool with_shapes = old.meshes.count != 0 && current.meshes.count != 0;
    const bool with_states = !lacks_state_facts(old) && !lacks_state_facts(current);
    const std::map<std::uint32_t, std::uint32_t> earlier = match_blocks(before, after);
    std::vector<bool> is_kept(before.block_count());
    for (std::uint32_t index = 0; index < after.block_count(); ++index) {
        const Block now = after.block_at(index);
        if (!earlier.contains(index)) {
            diff.blocks.added.push_back({now.name, now.id, {}});
            continue;
        }
        const Block was = before.block_at(earlier.at(index));
        is_kept[was.index] = true;

        std::vector<Change> changes =
            changes_between(facts_of(before, was, with_states), facts_of(after, now, with_states));
        if (auto shape = with_shapes ? compare_shapes(before, was, after, now, with_states) : std::nullopt)
            changes.push_back(std::move(*shape));
        if (!changes.empty()) diff.blocks.changed.push_back({now.name, now.id, std::move(changes)});
        if (was.id != now.id) diff.moved_blocks.push_back({now.name, was.id, now.id});
    }
    for (std::uint32_t index = 0; index < before.block_count(); ++index) {
        if (const Block was = before.block_at(index); !is_kept[index])
            diff.blocks.removed.push_back({was.name, was.id, {}});
    }
}

std::map<std::string_view, std::uint32_t> items_by_key(const Atlas& atlas) {
    std::map<std::string_view, std::uint32_t> indexes;
    for (std::uint32_t index = 0; index < atlas.item_count(); ++index) indexes.emplace(atlas.item_at(index).key, index);
    return indexes;
}

/// Returns the change `pixels`, if a texture that the later mesh shows has other pixels than it had.
std::optional<Change> compare_pixels(const Atlas& before, const Atlas& after, std::uint32_t mesh) {
    const detail::Manifest& manifest = detail::AtlasAccess::manifest(after);
    const detail::Run slots = manifest.meshes[mesh].textures;
    std::set<std::string_view> repainted;
    for (std::uint32_t slot = 0; slot < slots.count; ++slot) {
        const Texture now = after.texture(manifest.mesh_textures[slots.first + slot]);
        if (now.id != 0 && before.contains(now.name) && before.texture(now.name).pixel_hash != now.pixel_hash)
            repainted.insert(now.name);
    }
    if (repainted.empty()) return std::nullopt;
    return Change{"pixels", "", base::join(repainted), {{"has new pixels in {}", {base::join(repainted)}}}};
}

DiffSection compare_items(const Atlas& before, const Atlas& after) {
    DiffSection items;
    const std::map<std::string_view, std::uint32_t> old = items_by_key(before), current = items_by_key(after);
    for (const auto& [key, index] : old) {
        if (!current.contains(key)) items.removed.push_back({key, index, {}});
    }
    for (const auto& [key, index] : current) {
        if (!old.contains(key)) {
            items.added.push_back({key, index, {}});
            continue;
        }
        const std::uint32_t was = detail::AtlasAccess::manifest(before).items[old.at(key)].mesh,
                            now = detail::AtlasAccess::manifest(after).items[index].mesh;
        std::vector<Change> changes =
            changes_between(facts_of(before.item_at(old.at(key))), facts_of(after.item_at(index)));

        std::optional<Change> pixels = compare_pixels(before, after, now),
                              shape = compare_meshes(before, was, after, now);
        if (pixels) changes.push_back(std::move(*pixels));
        if (shape) changes.push_back(std::move(*shape));
        if (!changes.empty()) items.changed.push_back({key, index, std::move(changes)});
    }
    return items;
}

}  // namespace

std::string Remark::text(std::string (*quote)(std::string_view)) const {
    std::string text;
    std::string_view rest = pattern;
    for (const std::string& literal : literals) {
        const std::size_t slot = rest.find("{}");
        text.append(rest.substr(0, slot)).append(quote(literal));
        rest.remove_prefix(slot + 2);
    }
    return text.append(rest);
}

std::size_t Diff::reshaped_blocks() const {
    return base::u32(std::ranges::count_if(
        blocks.changed, [](const DiffEntry& block) { return block.changes.back().what == "shape"; }));
}

Diff compare(const Atlas& before, const Atlas& after) {
    Diff diff;
    diff.layout = changes_between(facts_of(before), facts_of(after));
    compare_textures(before, after, diff);
    compare_blocks(before, after, diff);
    diff.items = compare_items(before, after);
    diff.bytes_before = before.bytes();
    diff.bytes_after = after.bytes();
    diff.valid_by_tile = meshes_valid_by_tile(before, after);
    diff.valid_by_id = meshes_valid_by_id(before, after);
    // An encoder's quality changes the images, and nothing else in the manifest.
    if (diff.layout.empty() && diff.textures.empty() && diff.moved.empty() &&
        before.content_id() != after.content_id()) {
        diff.layout.push_back(
            {"contentId", base::format("{:016x}", before.content_id()), base::format("{:016x}", after.content_id())});
    }
    return diff;
}

}  // namespace atlasbake::report
