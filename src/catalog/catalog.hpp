// Every block, and every texture that is wanted, with its id.
#pragma once

#include <map>
#include <utility>

#include "base/workers.hpp"
#include "catalog/definitions.hpp"
#include "content/flat_item.hpp"
#include "packs/stack.hpp"

namespace atlasbake::catalog {

struct CatalogTexture {
    std::string name;
    std::uint32_t id = 0;
    std::optional<content::TextureRef> first_use{};  ///< where a block first names it
    const content::Block* first_cube = nullptr;      ///< the first plain cube that shows it
    content::TextureRef cube_use{};                  ///< where that cube names it
    std::uint32_t uses = 0;
    std::vector<std::pair<content::TextureRef, std::uint32_t>> variants{};  ///< each with its weight
};

struct Catalog {
    content::Content content;
    /// These are in order of id, with the placeholder first, and later stages keep this order. Ids that a lock file
    /// keeps vacant are not here.
    std::vector<CatalogTexture> textures{};
    std::vector<std::uint32_t> ids{};         ///< the id for each of the content's names, or 0 if it is excluded
    std::vector<packs::FileRef> consulted{};  ///< the documents that the games read

    std::uint32_t id_of(const content::TextureRef& texture) const { return ids[texture.name]; }
    /// Returns the texture's place in `textures`.
    std::size_t index_of(const content::TextureRef& texture) const;
    std::vector<std::string> names() const;
    std::uint32_t id_count() const { return textures.back().id + 1; }
};

/// Which blocks and textures are wanted, beside those of the definitions.
struct Selection {
    bool all_block_textures = false;
    std::vector<std::string> include{}, exclude{};
    std::map<std::string, std::vector<std::string>> aliases{};
    std::vector<std::string> composed{};  ///< the names that the config gives to expressions
    std::vector<content::Sheet> sheets{};
    content::Variants variants{};
    bool pack_blocks = false;
    bool check_packs = false;  ///< follow every reference in the packs, whether or not their blocks are wanted
    bool pack_items = false;
    std::function<content::Outline(const std::string&)> outline_of{};  ///< as in packs::Reading
    const base::Workers* workers = nullptr;
};

/// Adds what the games read from the stack to `definitions`, and gives every block and texture its id.
Catalog make_catalog(content::Content definitions, const packs::Stack& stack, const Selection& selection,
                     base::Diagnostics& diagnostics);

/// Gives each texture the id that `id_of` returns for its name, asking in the present order.
void renumber(Catalog& catalog, const std::function<std::uint32_t(const std::string&)>& id_of);

}  // namespace atlasbake::catalog
