#include "bake/sources.hpp"

#include <tuple>

#include "bake/games.hpp"
#include "base/strings.hpp"
#include "formats/image_writer.hpp"
#include "games/plain/base_pack.hpp"

namespace atlasbake::bake {
namespace {

using base::Code;

/// Removes our own PNG outputs from a pack's images, since a bake into the pack's folder must not take them as
/// textures.
void drop_own_outputs(packs::Pack& pack) {
    std::erase_if(pack.images, [&](const auto& named) {
        const std::string& path = pack.files[named.second].stored;
        if (!formats::named_like_png_output(path)) return false;
        base::ByteBuffer start;
        try {
            pack.folders.tree->read(path, start, 128);
        } catch (const packs::Unreadable&) {
            return false;  // reported if it is ever needed
        }
        return formats::is_png_output(start);
    });
}

/// Returns the paths of the packs, bottom first. The game's own textures come first, spelt as -p names them if it does.
std::vector<std::string> pack_locations(const Options& options, bool& found_base_pack) {
    std::vector<std::string> locations = options.packs;
    const auto own = options.no_base_pack || options.definitions.empty()
                         ? std::nullopt
                         : games::plain::find_base_pack(options.definitions[0]);
    if (!own) return locations;
    const auto is_own = [real = base::real_path(*own)](const std::string& location) {
        return base::real_path(location) == real ||
               base::real_path(base::join_path(location, "assets/textures")) == real;
    };
    const auto named = std::find_if(locations.begin(), locations.end(), is_own);
    found_base_pack = named == locations.end();
    std::string bottom = found_base_pack ? *own : *named;
    std::erase_if(locations, is_own);
    locations.insert(locations.begin(), std::move(bottom));
    return locations;
}

/// Returns false if a file could not be read.
bool read_definitions(const Options& options, Sources& sources, base::Diagnostics& diagnostics) {
    std::vector<base::Text> texts;
    for (const std::string& path : options.definitions) {
        base::attempt(diagnostics, [&] {
            if (base::is_folder(path))
                base::fail(Code::unreadable_input, base::place_of_file(path),
                           "this is a folder, not a definition file; put -p before a pack");
            texts.push_back(base::read_text(path, Code::unreadable_input));
        });
    }
    sources.definitions = catalog::parse_definitions(std::move(texts), diagnostics, options.slots);
    return sources.definitions.files.size() == options.definitions.size();
}

/// Returns false if a pack could not be opened.
bool open_packs(const Options& options, bool documents, Sources& sources, base::Diagnostics& diagnostics) {
    std::vector<std::string> locations = pack_locations(options, sources.found_base_pack);
    locations.insert(locations.begin(), options.fallback.begin(), options.fallback.end());
    std::vector<packs::Pack> opened;
    for (std::size_t index = 0; index < locations.size(); ++index)
        base::attempt(diagnostics, [&] {
            opened.push_back(packs::open_pack(locations[index], index < options.fallback.size(), diagnostics));
        });
    const bool all_opened = opened.size() == locations.size();
    return base::attempt(diagnostics,
                         [&] {
                             const packs::ScanOptions scanning{options.pack_format, options.subpack, options.maps,
                                                               documents || options.models, documents};
                             sources.stack = packs::scan_stack(std::move(opened), all_games(), scanning, diagnostics);
                             for (packs::Pack& pack : sources.stack.packs) drop_own_outputs(pack);
                             packs::link_stack(sources.stack, diagnostics);
                         }) &&
           all_opened;
}

}  // namespace

Sources read_sources(const Options& options, bool documents, base::Diagnostics& diagnostics) {
    Sources sources;
    sources.complete = read_definitions(options, sources, diagnostics);
    sources.complete &= open_packs(options, documents, sources, diagnostics);
    if (sources.complete && sources.stack.packs.empty()) {
        diagnostics.add(Code::empty_atlas, base::place_of_file(options.definitions[0]),
                        "there is no pack to take textures from; give one with -p, or put assets/textures "
                        "beside this file or its folder");
        sources.complete = false;
    }
    return sources;
}

void read_lock(const std::string& path, const catalog::Catalog& catalog, bool writes, Sources& sources,
               base::Diagnostics& diagnostics) {
    base::Diagnostics found;
    formats::LockFile& lock = base::exists(path)
                                  ? sources.lock.emplace(base::read_text(path, Code::unreadable_input), found)
                                  : sources.lock.emplace();
    for (const catalog::CatalogTexture& texture : std::span(catalog.textures).subspan(1)) lock.id_of(texture.name);
    std::optional<std::uint32_t> first;  // after the definitions' ids
    for (const content::Block& block : catalog.content.blocks) {
        if (block.from_pack) lock.block_id_of(block.key, *(first = first.value_or(block.id)));
    }
    if (!writes || lock.added().empty() || sources.lock_claim) return diagnostics.append(found);
    sources.lock_claim = base::claim_file(base::through_links(path));
    read_lock(path, catalog, writes, sources, diagnostics);
}

std::vector<std::string> dependencies(const Options& options, const packs::Stack& stack,
                                      const std::vector<textures::Resolved>& resolved,
                                      const std::vector<packs::FileRef>& documents) {
    std::vector<std::string> paths = named_inputs(options);
    if (!options.lock.empty()) paths.push_back(options.lock);
    paths.insert(paths.end(), options.fallback.begin(), options.fallback.end());

    for (const packs::FileRef file : documents) paths.push_back(stack.disk_path(file));
    paths.insert(paths.end(), options.packs.begin(), options.packs.end());
    for (const packs::Pack& pack : stack.packs)
        paths.insert(paths.end(), pack.folders.consulted.begin(), pack.folders.consulted.end());
    for (const textures::Resolved& texture : resolved) {
        for (const packs::FileRef file : texture.consulted) paths.push_back(stack.disk_path(file));
    }
    std::sort(paths.begin(), paths.end());
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

std::vector<std::string> possible_inputs(const Options& options) {
    std::vector<std::string> paths = dependencies(options, {}, {});
    if (!options.no_config && options.config.empty()) paths.emplace_back(config::default_config);
    if (options.no_base_pack || options.definitions.empty()) return paths;
    for (const std::string& place : games::plain::base_pack_places(options.definitions[0])) paths.push_back(place);
    return paths;
}

std::vector<std::string> named_inputs(const Options& options) {
    std::vector<std::string> paths = options.definitions;
    for (const std::string& path : {options.config, options.write_baseline.empty() ? options.baseline : ""}) {
        if (!path.empty()) paths.push_back(path);
    }
    return paths;
}

}  // namespace atlasbake::bake
