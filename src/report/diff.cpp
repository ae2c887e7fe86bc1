#include "report/diff.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "report/inspect.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using detail::word_of;

/// One side of a comparison. Both sides list the same keys in the same order.
using Facts = std::vector<std::pair<std::string_view, std::string>>;

std::vector<Change> changes_between(const Facts& before, const Facts& after) {
    std::vector<Change> changes;
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (before[index] != after[index])
            changes.push_back({before[index].first, before[index].second, after[index].second});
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

/// A summary that changes with any condition, weight or quad. A definition's textures are told as its faces.
std::string shape_of(const Atlas& atlas, const Block& block) {
    const detail::Manifest& manifest = detail::AtlasAccess::manifest(atlas);
    const detail::BlockRecord record = manifest.blocks[block.index];
    base::Digest digest;
    for (const detail::Run parts : {record.variants, record.parts}) {
        for (std::uint32_t index = 0; index < parts.count; ++index) {
            const detail::PartRecord part = manifest.parts[parts.first + index];
            for (std::uint32_t at = 0; at < part.when.count; ++at) {
                const detail::TestRecord test = manifest.tests[part.when.first + at];
                digest.add(atlas.value(block, test.value).key, atlas.value(block, test.value).value, test.negated,
                           test.pass, test.fail);
            }
            for (std::uint32_t at = 0; at < part.choices.count; ++at)
                digest.add(index, manifest.choices[part.choices.first + at].weight);
        }
    }
    std::size_t count = 0;
    for (const std::uint32_t index : meshes_of(atlas, block)) {
        const detail::MeshRecord mesh = manifest.meshes[index];
        const detail::Run quads = manifest.shapes[mesh.shape].quads;
        for (std::uint32_t at = 0; at < quads.count; ++at, ++count) {
            detail::QuadRecord quad = manifest.quads[quads.first + at];
            const std::uint32_t texture = manifest.mesh_textures[mesh.textures.first + std::exchange(quad.slot, 0)];
            digest.add(base::as_text(base::bytes_of(&quad)),
                       record.variants.count + record.values.count != 0 ? atlas.texture(texture).name : "");
        }
    }
    return count == 0 ? "none" : base::format("{} ({:08x})", base::counted(count, "quad"), base::u32(digest.value()));
}

Facts facts_of(const Atlas& atlas, const Block& block, bool with_shape) {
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
    facts.emplace_back("shape", with_shape ? shape_of(atlas, block) : "");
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

DiffSection compare_blocks(const Atlas& before, const Atlas& after) {
    DiffSection blocks;
    // A bake of the first release has none.
    const bool with_shapes = detail::AtlasAccess::manifest(before).meshes.count != 0 &&
                             detail::AtlasAccess::manifest(after).meshes.count != 0;
    for (std::uint32_t index = 0; index < before.block_count(); ++index) {
        if (const Block was = before.block_at(index); !after.block(was.id))
            blocks.removed.push_back({was.name, was.id, {}});
    }
    for (std::uint32_t index = 0; index < after.block_count(); ++index) {
        const Block now = after.block_at(index);
        const std::optional<Block> was = before.block(now.id);
        if (!was) {
            blocks.added.push_back({now.name, now.id, {}});
        } else if (std::vector<Change> changes =
                       changes_between(facts_of(before, *was, with_shapes), facts_of(after, now, with_shapes));
                   !changes.empty()) {
            blocks.changed.push_back({now.name, now.id, std::move(changes)});
        }
    }
    return blocks;
}

}  // namespace

Diff compare(const Atlas& before, const Atlas& after) {
    Diff diff;
    diff.layout = changes_between(facts_of(before), facts_of(after));
    compare_textures(before, after, diff);
    diff.blocks = compare_blocks(before, after);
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
