#include "packs/pack.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "base/platform.hpp"
#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "base/unicode.hpp"
#include "packs/animation.hpp"

namespace atlasbake::packs {
namespace {

using base::cat;
using base::Code;
using base::FolderEntry;
using base::join_path;

constexpr std::string_view metadata_extension = ".mcmeta";

/// A PackFile's rank, most weighty first.
constexpr std::uint32_t rank_per_overlay = 1 << 16;
constexpr std::uint32_t rank_per_extension = 1 << 8;

bool is_litter(const FolderEntry& entry) {
    return entry.name.starts_with('.') || entry.name == "__MACOSX";
}

bool is_luanti_clutter(std::string_view path) {
    const auto parts = base::split(path, '/');
    const auto has_folder = [&](std::string_view name) {
        return std::count(parts.begin(), parts.end() - 1, name) != 0;
    };
    if (std::any_of(parts.begin(), parts.end() - 1, [](std::string_view part) { return part.starts_with('_'); }))
        return true;
    const bool shows_off =
        has_folder("menu") || has_folder("screenshots") || base::ascii_lower(parts.back()).starts_with("screenshot");
    return shows_off && !has_folder("textures");
}

class Scanner {
public:
    Scanner(Pack& pack, base::Diagnostics& diagnostics) : pack_(pack), diagnostics_(diagnostics) {}

    void scan(std::optional<PackFormat> format) {
        root_ = find_root();
        pack_.kind = kind_at(root_).value_or(Kind::plain);
        if (pack_.kind == Kind::minecraft) {
            scan_minecraft(format);
        } else if (pack_.kind == Kind::luanti) {
            walk(root_, [&](const std::string& stored, std::string_view path) {
                const auto depth = base::u32(std::count(path.begin(), path.end(), '/'));
                if (!is_luanti_clutter(path)) add(stored, base::file_name(path), depth, true);
            });
        } else {
            const std::string folder = has_game_textures(root_) ? join_path(root_, "assets/textures") : root_;
            walk(folder, [&](const std::string& stored, std::string_view path) { add(stored, path, 0, true); });
        }
        choose_winners();
    }

private:
    /// Each folder is listed once.
    const std::vector<FolderEntry>& list(const std::string& folder) {
        const auto [known, added] = listings_.try_emplace(folder);
        if (!added) return known->second;
        const base::Place place{join_path(pack_.location, folder), join_path(pack_.name, folder)};
        try {
            known->second = pack_.tree->list(folder);
        } catch (const Unreadable& error) {
            diagnostics_.emplace_back(Code::unreadable_input, place, error.what());
        }
        std::erase_if(known->second, is_litter);
        if (!pack_.tree->is_zip()) pack_.consulted.push_back(pack_.tree->disk_path(folder));
        entries_seen_ += known->second.size() + 1;
        if (entries_seen_ > max_pack_entries ||
            base::u32(std::count(folder.begin(), folder.end(), '/')) >= max_folder_depth) {
            base::fail(Code::limit_exceeded, {pack_.location, pack_.name},
                       cat("this pack has over ", max_pack_entries, " entries, or folders more than ", max_folder_depth,
                           " deep; give the folder that holds the textures"));
        }
        return known->second;
    }

    bool has(const std::string& folder, std::string_view name, bool is_folder) {
        const auto& entries = list(folder);
        return std::any_of(entries.begin(), entries.end(), [&](const FolderEntry& entry) {
            return entry.is_folder == is_folder && entry.name == name;
        });
    }

    bool has_game_textures(const std::string& root) {
        return has(root, "assets", true) && has(join_path(root, "assets"), "textures", true);
    }

    std::vector<std::string> namespaces(const std::string& root) {
        std::vector<std::string> found;
        if (!has(root, "assets", true)) return found;
        for (const FolderEntry& entry : list(join_path(root, "assets"))) {
            if (entry.is_folder && has(join_path(root, "assets/" + entry.name), "textures", true))
                found.push_back(entry.name);
        }
        return found;
    }

    /// Nothing if the folder has no mark of a pack's root.
    std::optional<Kind> kind_at(const std::string& folder) {
        if (has(folder, "pack.mcmeta", false)) return Kind::minecraft;
        for (const char* mark : {"texture_pack.conf", "game.conf", "mod.conf", "modpack.conf"}) {
            if (has(folder, mark, false)) return Kind::luanti;
        }
        const std::vector<std::string> spaces = namespaces(folder);
        if (has_game_textures(folder) && std::count(spaces.begin(), spaces.end(), "minecraft") == 0) return Kind::plain;
        if (!spaces.empty()) return Kind::minecraft;
        return std::nullopt;
    }

    /// Steps through wrapper folders, which zipping a folder or unpacking a download adds.
    std::string find_root() {
        std::string plain_root;
        std::string folder;
        for (std::size_t depth = 0; !kind_at(folder); ++depth) {
            const auto& entries = list(folder);
            const auto is_folder = [](const FolderEntry& entry) { return entry.is_folder; };
            if (std::count_if(entries.begin(), entries.end(), is_folder) != 1) return plain_root;
            const std::string& only = std::find_if(entries.begin(), entries.end(), is_folder)->name;
            const bool has_images = std::any_of(entries.begin(), entries.end(), [](const FolderEntry& entry) {
                return base::image_extension_of(entry.name).has_value();
            });
            folder = join_path(folder, only);
            // Pictures beside a Minecraft pack in a zip are previews; anywhere else they are textures.
            if (has_images) return pack_.tree->is_zip() && has(folder, "pack.mcmeta", false) ? folder : plain_root;
            if (depth == 0 && pack_.tree->is_zip() && is_wrapper(only)) plain_root = folder;
        }
        return folder;
    }

    /// In a zip with no marks, a lone folder is a wrapper unless it reads as part of the textures' names.
    bool is_wrapper(const std::string& folder) const {
        constexpr std::array<std::string_view, 4> categories{"block", "blocks", "item", "items"};
        return folder == pack_.name || std::find(categories.begin(), categories.end(), folder) == categories.end();
    }

    /// `visit` gets each file's path in the tree, and below `top`.
    template <class Visit>
    void walk(const std::string& top, const Visit& visit) {
        for (std::vector<std::string> waiting{top}; !waiting.empty();) {
            const std::string folder = std::move(waiting.back());
            waiting.pop_back();
            for (const FolderEntry& entry : list(folder)) {
                std::string stored = folder.empty() ? entry.name : cat(folder, '/', entry.name);
                if (entry.is_folder) {
                    waiting.push_back(std::move(stored));
                } else {
                    visit(stored, below(top, stored));
                }
            }
        }
    }

    static std::string_view below(const std::string& folder, std::string_view path) {
        return path.substr(folder.empty() ? 0 : folder.size() + 1);
    }

    /// `name` still has its extensions.
    void add(const std::string& stored, std::string_view name, std::uint32_t rank, bool is_block) {
        const bool is_metadata = base::extension_of(name) == metadata_extension;
        if (is_metadata) name.remove_suffix(metadata_extension.size());
        const auto extension = base::image_extension_of(name);
        if (!extension && !is_metadata) return;
        if (extension) name.remove_suffix(base::image_extensions[*extension].size());
        const auto role = !is_metadata ? PackFile::Role::image
                          : extension  ? PackFile::Role::metadata
                                       : PackFile::Role::misnamed_metadata;
        pack_.files.push_back({role, stored, base::from_utf8_or_1252(below(root_, stored)),
                               base::composed(base::from_utf8_or_1252(name)), is_block,
                               rank + base::u32(extension.value_or(0)) * rank_per_extension});
    }

    PackMetadata read_pack_metadata(std::optional<PackFormat> format) {
        if (!has(root_, "pack.mcmeta", false)) return {};
        PackFile file;
        file.stored = join_path(root_, file.path = "pack.mcmeta");
        pack_.consulted.push_back(pack_.tree->disk_path(file.stored));
        try {
            base::ByteBuffer bytes;
            if (pack_.tree->read(file.stored, bytes, max_metadata_size) > max_metadata_size)
                throw Unreadable("this file is over 1 MiB; shorten it");
            return parse_pack_metadata(base::Text(pack_.place(file), bytes), format, diagnostics_);
        } catch (const Unreadable& error) {
            diagnostics_.emplace_back(Code::bad_pack_metadata, pack_.place(file), error.what());
            return {};
        }
    }

    void scan_minecraft(std::optional<PackFormat> format) {
        PackMetadata metadata = read_pack_metadata(format);
        pack_.filters = std::move(metadata.filters);
        std::uint32_t rank = 0;
        for (auto overlay = metadata.overlays.rbegin(); overlay != metadata.overlays.rend(); ++overlay) {
            const bool repeated = std::find(metadata.overlays.rbegin(), overlay, *overlay) != overlay;
            if (!repeated && has(root_, *overlay, true))
                scan_assets(join_path(root_, *overlay), rank += rank_per_overlay);
        }
        scan_assets(root_, rank + rank_per_overlay);
    }

    void scan_assets(const std::string& root, std::uint32_t rank) {
        for (const std::string& space : namespaces(root)) {
            walk(join_path(root, cat("assets/", space, "/textures")), [&](const std::string& stored,
                                                                          std::string_view path) {
                const std::uint32_t folder_rank = path.starts_with("block/") ? 0 : path.starts_with("blocks/") ? 1 : 2;
                add(stored, base::minecraft_name(space, path), rank + folder_rank, folder_rank < 2);
            });
        }
    }

    /// They come in sorted runs, which merging suits, and are large, so each is moved only once.
    void sort_files() {
        std::vector<PackFile*> order;
        order.reserve(pack_.files.size());
        for (PackFile& file : pack_.files) order.push_back(&file);
        std::stable_sort(order.begin(), order.end(), [](const PackFile* a, const PackFile* b) {
            return std::tie(a->rank, a->path) < std::tie(b->rank, b->path);
        });
        std::vector<PackFile> sorted;
        sorted.reserve(order.size());
        for (PackFile* file : order) sorted.push_back(std::move(*file));
        pack_.files = std::move(sorted);
    }

    void choose_winners() {
        std::erase_if(pack_.files, [](const PackFile& file) { return file.name.starts_with("atlasbake:"); });
        sort_files();
        pack_.images.reserve(pack_.files.size());
        for (std::uint32_t index = 0; index < pack_.files.size(); ++index) {
            const PackFile& file = pack_.files[index];
            if (file.role == PackFile::Role::image) pack_.images.try_emplace(file.name, index);
        }
        for (std::uint32_t index = 0; index < pack_.files.size(); ++index) {
            const PackFile& file = pack_.files[index];
            if (file.role != PackFile::Role::metadata) continue;
            // Metadata beside a file that lost was written for other pixels.
            const auto image = pack_.images.find(file.name);
            if (image == pack_.images.end() || home_of(pack_.files[image->second]) == home_of(file))
                pack_.metadata.try_emplace(file.name, index);
        }
    }

    /// A file's folder, which is the same in every overlay.
    std::string home_of(const PackFile& file) const {
        const std::size_t assets = pack_.kind == Kind::minecraft ? file.path.find("assets/") : 0;
        return base::parent_of(std::string_view(file.path).substr(assets));
    }

    Pack& pack_;
    base::Diagnostics& diagnostics_;
    std::map<std::string, std::vector<FolderEntry>> listings_;
    std::size_t entries_seen_ = 0;
    std::string root_;
};

}  // namespace

std::string_view name_of(Kind kind) {
    return kind == Kind::minecraft ? "minecraft" : kind == Kind::luanti ? "luanti" : "plain";
}

base::Place Pack::place(const PackFile& file) const {
    return {join_path(location, file.stored), cat(name, '/', file.path)};
}

Pack scan_pack(std::string location, std::string name, std::unique_ptr<Tree> tree, std::optional<PackFormat> format,
               base::Diagnostics& diagnostics) {
    Pack pack;
    pack.name = std::move(name);
    pack.location = std::move(location);
    pack.tree = std::move(tree);
    Scanner(pack, diagnostics).scan(format);
    return pack;
}

Pack open_pack(const std::string& location, std::optional<PackFormat> format, base::Diagnostics& diagnostics) {
    std::string name = base::from_utf8_or_1252(base::folder_name(location));
    if (base::is_folder(location)) return scan_pack(location, name, open_folder(location), format, diagnostics);

    name.resize(name.size() - base::extension_of(name).size());
    const base::Place place{location, name};
    try {
        const auto file = std::make_shared<base::File>(base::File::open(location));
        const auto read_at = [file](std::uint64_t offset, std::span<std::uint8_t> out) -> std::size_t {
            try {
                return file->read_at(offset, out);
            } catch (const std::system_error&) {
                return 0;  // shows as a zip that is cut off
            }
        };
        return scan_pack(location, name, open_zip(place, file->size(), read_at, diagnostics), format, diagnostics);
    } catch (const std::system_error& error) {
        base::fail(Code::unreadable_input, place,
                   cat("cannot open this pack (", error.code().message(), "); give a folder, .zip or .jar"));
    }
}

}  // namespace atlasbake::packs
