// Every block, and every texture that is wanted, with its id.
#pragma once

#include <map>
#include <utility>

#include "blocks/definitions.hpp"
#include "packs/stack.hpp"

namespace atlasbake::blocks {

struct CatalogTexture {
    std::string name;
    std::uint32_t id = 0;
    std::optional<Mention> mention{};   ///< the first, if a block names it
    const Block* first_cube = nullptr;  ///< the first plain cube that shows it
    Mention cube_mention{};
    std::uint32_t uses = 0;
    std::vector<std::pair<Mention, std::uint32_t>> variants{};  ///< with their weights
};

struct Catalog {
    Definitions definitions;
    /// In order of id, the placeholder first. Later stages keep this order. Ids that a lock keeps vacant are not here.
    std::vector<CatalogTexture> textures;
    std::vector<std::uint32_t> ids;  ///< by index in Definitions::names; 0 for one that is excluded

    std::uint32_t id_of(const Mention& mention) const { return ids[mention.name]; }
    std::vector<std::string> names() const;
    std::uint32_t id_count() const { return textures.back().id + 1; }
};

/// Which textures are wanted beside those of the blocks.
struct Selection {
    bool all_block_textures = false;
    std::vector<std::string> include{}, exclude{};
    std::map<std::string, std::vector<std::string>> aliases{};
    std::vector<std::string> composed{};  ///< the names that the config gives to expressions
    std::vector<base::Sheet> sheets{};
    base::Variants variants{};
    bool pack_blocks = false;
    bool check_packs = false;  ///< follow every reference in them, whether or not their blocks are wanted
};

Catalog make_catalog(Definitions definitions, const packs::Stack& stack, const Selection& selection,
                     base::Diagnostics& diagnostics);

/// Gives each texture the id that `id_of` has for its name, asking in the present order.
void renumber(Catalog& catalog, const std::function<std::uint32_t(const std::string&)>& id_of);

}  // namespace atlasbake::blocks
