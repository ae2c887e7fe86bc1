#include "report/inspect.hpp"

#include "base/diagnostics.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "content/names.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

std::optional<Texture> texture_named(const Atlas& atlas, std::string_view typed) {
    const std::string exact = base::composed(std::string(typed));
    for (const std::string& name : {exact, content::canonical_name(exact)}) {
        if (atlas.contains(name)) return atlas.texture(name);
    }
    return std::nullopt;
}

std::optional<Block> block_named(const Atlas& atlas, std::string_view typed) {
    if (typed.empty()) return std::nullopt;  // it would match every block without a key
    if (const auto id = base::parse_whole(typed); id && *id <= UINT32_MAX) {
        if (const auto block = atlas.block(static_cast<std::uint32_t>(*id))) return block;
    }
    return atlas.block(base::composed(std::string(typed)));
}

bool shows(const detail::Manifest& manifest, std::uint32_t mesh, const Texture& texture) {
    const detail::Run textures = manifest.meshes[mesh].textures;
    for (std::uint32_t slot = 0; slot < textures.count; ++slot) {
        if (manifest.mesh_textures[textures.first + slot] == texture.id) return true;
    }
    return false;
}

base::Speller spell_among_textures(const Atlas& atlas, std::string_view typed) {
    base::Speller speller(typed);
    const std::string last_part = base::format("/{}", typed);
    for (const Texture& texture : named_textures(atlas)) {
        texture.name.ends_with(last_part) ? speller.prefer(texture.name) : speller.offer(texture.name);
    }
    return speller;
}

std::vector<std::string_view> words_of_bits(std::span<const std::string_view> words, std::uint32_t bits) {
    std::vector<std::string_view> set;
    for (std::size_t bit = 0; bit < words.size(); ++bit) {
        if ((bits >> bit & 1) != 0) set.push_back(words[bit]);
    }
    return set;
}

[[noreturn]] void refuse(std::string_view kind, std::string_view typed, const base::Speller& speller) {
    base::fail(base::Code::bad_usage, {},
               base::format("this bake has no {} {}; {}", kind, base::quote(typed),
                            speller.advice("atlasbake preview lists what it has")));
}

}  // namespace

Subject find_subject(const Atlas& atlas, std::string_view typed) {
    Subject subject{texture_named(atlas, typed), block_named(atlas, typed)};
    if (subject.texture || subject.block) return subject;
    if (const std::size_t bracket = typed.find('['); bracket != std::string_view::npos && typed.ends_with(']')) {
        const std::string_view properties = typed.substr(bracket + 1, typed.size() - bracket - 2);
        typed = typed.substr(0, bracket);
        if (const auto block = block_named(atlas, typed)) return {{}, block, std::string(properties)};
    }
    base::Speller speller = spell_among_textures(atlas, typed);
    for (std::uint32_t index = 0; index < atlas.block_count(); ++index) {
        const Block block = atlas.block_at(index);
        for (const std::string_view word : {block.name, block.key}) {
            if (!word.empty()) speller.offer(word);
        }
    }
    refuse("texture or block", typed, speller);
}

State state_of(const Atlas& atlas, const Subject& subject) {
    return subject.properties ? atlas.state(*subject.block, *subject.properties) : atlas.first_state(*subject.block);
}

Texture find_texture(const Atlas& atlas, std::string_view typed) {
    if (const auto texture = texture_named(atlas, typed)) return *texture;
    refuse("texture", typed, spell_among_textures(atlas, typed));
}

std::uint32_t find_item(const Atlas& atlas, std::string_view typed) {
    if (atlas.item_count() == 0) base::fail(base::Code::bad_usage, {}, "this bake has no items; bake it with --items");
    const std::string_view key = atlas.item(base::composed(std::string(typed))).key;
    base::Speller speller(typed);
    for (std::uint32_t index = 0; index < atlas.item_count(); ++index) {
        const std::string_view other = atlas.item_at(index).key;
        if (other == key) return index;
        speller.offer(other);
    }
    refuse("item", typed, speller);
}

std::string blocks_and_items(const Atlas& atlas) {
    std::vector<std::string> counts;
    if (atlas.block_count() != 0) counts.push_back(base::counted(atlas.block_count(), "block"));
    if (atlas.item_count() != 0) counts.push_back(base::counted(atlas.item_count(), "item"));
    return counts.empty() ? "" : " for " + base::join(counts, " and ");
}

std::vector<std::string_view> items_showing(const Atlas& atlas, const Texture& texture) {
    const detail::Manifest& manifest = detail::AtlasAccess::manifest(atlas);
    std::vector<std::string_view> keys;
    for (std::uint32_t index = 0; index < manifest.items.count; ++index) {
        if (shows(manifest, manifest.items[index].mesh, texture))
            keys.push_back(manifest.text(manifest.items[index].key));
    }
    return keys;
}

std::vector<Texture> named_textures(const Atlas& atlas) {
    std::vector<Texture> textures;
    for (std::uint32_t id = 1; id < atlas.texture_count(); ++id) {
        if (const Texture texture = atlas.texture(id); !detail::is_reserved(texture.name)) textures.push_back(texture);
    }
    return textures;
}

bool is_missing(const Atlas& atlas, const Texture& texture) {
    for (std::uint32_t index = 0; texture.pack == no_pack && index < texture.detail_count; ++index) {
        if (atlas.detail(texture.id, index).kind == "recipe") return false;
    }
    return texture.pack == no_pack;
}

TextureCounts count_textures(const Atlas& atlas) {
    TextureCounts counts;
    for (const Texture& texture : named_textures(atlas)) {
        ++counts.textures;
        ++counts.by_alpha.at(static_cast<std::size_t>(texture.alpha));
        counts.animated += texture.step_count != 0 ? 1 : 0;
        counts.missing += is_missing(atlas, texture) ? 1 : 0;
    }
    counts.vacant = atlas.texture_count() - 1 - counts.textures;
    return counts;
}

std::uint64_t bytes_of_tile(const Atlas& atlas, std::uint32_t tile) {
    const Layout& layout = atlas.layout();
    if (layout.kind != LayoutKind::packed)
        return atlas.bytes() / (std::uint64_t{layout.columns} * layout.rows * layout.pages);
    const TexelRect cell = layout.cell_rect(tile);
    return atlas.bytes() / layout.pages * cell.width / layout.page_width() * cell.height / layout.page_height();
}

std::uint64_t bytes_of_pack(const Atlas& atlas, std::uint32_t pack) {
    if (atlas.layout().kind != LayoutKind::packed) return bytes_of_tile(atlas, 0) * atlas.pack(pack).tiles;
    std::uint64_t bytes = 0;
    for (std::uint32_t tile = 0; tile < atlas.layout().tiles; ++tile)
        bytes += atlas.texture(atlas.tile_source(tile).texture).pack == pack ? bytes_of_tile(atlas, tile) : 0;
    return bytes;
}

std::string tile_sizes(const Layout& layout) {
    return (layout.kind == LayoutKind::packed ? "their own sizes, with mips for " : "") +
           base::dimensions(layout.tile_width, layout.tile_height);
}

std::string describe_pages(const Layout& layout) {
    if (layout.kind == LayoutKind::layers) return base::counted(layout.pages, "layer");
    return base::counted(layout.pages, "page") + " of " + base::dimensions(layout.page_width(), layout.page_height());
}

std::vector<Quad> quads_of(const Atlas& atlas, const State& state) {
    std::vector<Quad> quads(state.quad_count);
    quads.resize(atlas.quads(state, std::nullopt, quads.data(), state.quad_count));
    return quads;
}

std::vector<std::string_view> sides_covered(const State& state) {
    return words_of_bits(detail::words_for(detail::Side{}), state.covers);
}

std::vector<std::string_view> passes_needed(const State& state) {
    return words_of_bits(detail::words_for(Alpha{}), state.passes);
}

std::vector<std::uint32_t> meshes_of(const Atlas& atlas, const Block& block) {
    const detail::Manifest& manifest = detail::AtlasAccess::manifest(atlas);
    std::vector<std::uint32_t> meshes;
    for (const detail::Run parts : {manifest.blocks[block.index].variants, manifest.blocks[block.index].parts}) {
        for (std::uint32_t part = 0; part < parts.count; ++part) {
            const detail::Run choices = manifest.parts[parts.first + part].choices;
            for (std::uint32_t choice = 0; choice < choices.count; ++choice)
                meshes.push_back(manifest.choices[choices.first + choice].mesh);
        }
    }
    return meshes;
}

std::vector<TextureUse> uses_of(const Atlas& atlas, const Texture& texture) {
    std::vector<TextureUse> uses;
    for (std::uint32_t index = 0; index < atlas.block_count(); ++index) {
        TextureUse use{atlas.block_at(index), {}};
        for (std::size_t face = 0; face < use.block.faces.size(); ++face) {
            if (use.block.faces[face] == texture.id) use.faces.push_back(detail::word_of(static_cast<Face>(face)));
        }
        if (use.faces.empty() && texture.id != 0 && use.block.all == texture.id) use.faces.emplace_back("all");
        for (std::uint32_t place = 0; place < use.block.slot_count; ++place) {
            if (const Slot slot = atlas.slot_at(use.block, place); slot.texture == texture.id)
                use.faces.push_back(slot.name);
        }
        const auto shows_it = [&](std::uint32_t mesh) {
            return shows(detail::AtlasAccess::manifest(atlas), mesh, texture);
        };
        if (use.faces.empty() && std::ranges::any_of(meshes_of(atlas, use.block), shows_it))
            use.faces.emplace_back("model");
        if (!use.faces.empty()) uses.push_back(std::move(use));
    }
    return uses;
}

std::vector<std::string_view> textures_sharing_tile(const Atlas& atlas, const Texture& texture) {
    std::vector<std::string_view> sharing;
    for (const Texture& other : named_textures(atlas)) {
        if (other.id != texture.id && other.tile == texture.tile) sharing.push_back(other.name);
    }
    return sharing;
}

std::vector<Message> problems_of(const Atlas& atlas, const Texture& texture) {
    std::vector<Message> problems;
    for (std::uint32_t index = 0; texture.id != 0 && index < atlas.problem_count(); ++index) {
        if (const Message problem = atlas.problem(index); problem.texture == texture.id) problems.push_back(problem);
    }
    return problems;
}

}  // namespace atlasbake::report
