#include "packs/pack.hpp"

#include <deque>
#include <tuple>

#include "base/animation.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "base/unicode.hpp"
#include "packs/kind.hpp"

namespace atlasbake::packs {
namespace {

using base::Code;
using base::FolderEntry;
using base::join_path;

/// Of two that are equally sure, the first wins.
const std::array kinds{&java_kind, &luanti_kind, &bedrock_kind, &plain_kind};

/// Null if the folder has no mark of a pack's root.
const Kind* kind_at(Folders& folders, const std::string& folder, Evidence surer_than = Evidence::none) {
    const Kind* best = nullptr;
    for (const Kind* kind : kinds) {
        if (surer_than == Evidence::marker_file) break;
        const Evidence evidence = kind->recognise(folders, folder);
        if (evidence > surer_than) std::tie(best, surer_than) = std::tie(kind, evidence);
    }
    return best;
}

/// In a zip with no marks, a lone folder is a wrapper unless it reads as part of the textures' names.
bool is_wrapper(const std::string& folder, const Pack& pack) {
    constexpr std::array<std::string_view, 4> categories{"block", "blocks", "item", "items"};
    return folder == pack.name || std::ranges::count(categories, folder) == 0;
}

/// Steps through wrapper folders, which zipping a folder or unpacking a download adds.
std::string find_root(Folders& folders, const Pack& pack) {
    std::string plain_root;
    std::string folder;
    for (std::size_t depth = 0; kind_at(folders, folder) == nullptr; ++depth) {
        const auto& entries = folders.list(folder);
        if (std::ranges::count_if(entries, &FolderEntry::is_folder) != 1) return plain_root;
        const std::string& only = std::ranges::find_if(entries, &FolderEntry::is_folder)->name;
        folder = join_path(folder, only);
        if (std::ranges::any_of(entries,
                                [](const auto& entry) { return base::image_extension_of(entry.name).has_value(); })) {
            const Kind* const inner = pack.tree->is_zip() ? kind_at(folders, folder, Evidence::folders) : nullptr;
            return inner != nullptr && inner->zipped_beside_previews ? folder : plain_root;
        }
        if (depth == 0 && pack.tree->is_zip() && is_wrapper(only, pack)) plain_root = folder;
    }
    return folder;
}

}  // namespace

void Pack::choose_winners() {
    images.clear();
    metadata.clear();
    documents.clear();
    std::erase_if(files, [](const PackFile& file) { return file.name.starts_with(base::reserved_prefix); });
    std::vector<PackFile> found = std::exchange(files, {});
    std::vector<PackFile*> order;
    for (PackFile& file : found) order.push_back(&file);
    std::ranges::stable_sort(order, {}, [](const PackFile* file) { return std::tie(file->rank, file->path); });
    files.reserve(order.size());
    for (PackFile* file : order) files.push_back(std::move(*file));
    images.reserve(files.size());
    for (std::uint32_t index = 0; index < files.size(); ++index) {
        if (files[index].role == PackFile::Role::image) images.try_emplace(files[index].name, index);
        if (files[index].role == PackFile::Role::document) documents.try_emplace(files[index].name, index);
    }
    const auto home_of = [](const PackFile& file) { return base::parent_of(file.path.substr(file.overlay)); };
    for (std::uint32_t index = 0; index < files.size(); ++index) {
        const PackFile& file = files[index];
        if (file.role != PackFile::Role::metadata) continue;
        // Metadata beside a file that lost was written for other pixels.
        const auto image = images.find(file.name);
        if (image == images.end() || home_of(files[image->second]) == home_of(file))
            metadata.try_emplace(file.name, index);
    }
}

PackFile* Scan::add(const std::string& stored, std::string_view name, std::uint32_t rank) {
    constexpr std::string_view metadata_extension = ".mcmeta";
    const bool is_metadata = base::extension_of(name) == metadata_extension;
    if (is_metadata) name.remove_suffix(metadata_extension.size());
    const auto extension = base::image_extension_of(name);
    if (!extension && (!is_metadata || base::file_name(stored) == "pack.mcmeta")) return nullptr;
    if (extension) name.remove_suffix(base::image_extensions[*extension].size());
    const auto role = !is_metadata ? PackFile::Role::image
                      : extension  ? PackFile::Role::metadata
                                   : PackFile::Role::misnamed_metadata;
    // The low byte is left for a kind's own ties.
    pack.files.push_back({role, stored, base::to_utf8(path_below(pack.root, stored)),
                          base::composed(base::to_utf8(name)), true,
                          rank << 12 | base::u32(extension.value_or(0)) << 8});
    return &pack.files.back();
}

void Scan::add_document(const std::string& stored, const std::string& name, std::uint32_t rank) {
    pack.files.push_back({PackFile::Role::document, stored, base::to_utf8(path_below(pack.root, stored)),
                          base::composed(base::to_utf8(name)), false, rank << 12});
}

bool Scan::mount(const std::string& stored) {
    return base::attempt(diagnostics, [&] {
        mount_zip(pack.tree, stored, pack.place({{}, stored, base::to_utf8(path_below(pack.root, stored)), {}}),
                  diagnostics);
    });
}

bool is_archive(std::string_view path) {
    const std::string extension = base::extension_of(path);
    return extension == ".zip" || extension == ".jar" || extension == ".mcpack" || extension == ".mcaddon";
}

std::shared_ptr<const base::Text> Scan::read_settings(const std::string& stored) {
    std::shared_ptr<const base::Text> text;
    base::attempt(diagnostics, [&] {
        text = std::make_shared<base::Text>(
            pack.read_text(std::string(path_below(pack.root, stored)), Code::bad_pack_metadata));
    });
    return text;
}

base::Text Pack::read_text(const std::string& path, Code code) {
    const PackFile file{{}, join_path(root, path), path, {}};
    consulted.push_back(tree->disk_path(file.stored));
    ++settings_read;
    try {
        base::ByteBuffer bytes;
        if (tree->read(file.stored, bytes, base::max_metadata_size) > base::max_metadata_size)
            throw Unreadable("this file is over 1 MiB; shorten it");
        return {place(file), bytes};
    } catch (const Unreadable& error) {
        base::fail(code, place(file), error.what());
    }
}

base::Place Pack::place() const {
    return {.file = location, .label = name, .owner = is_fallback ? base::Owner::fallback : conventions.owner};
}

base::Place Pack::place(const PackFile& file) const {
    return {.file = join_path(location, file.stored),
            .label = base::format("{}/{}", name, file.path),
            .owner = place().owner};
}

Stack scan_stack(std::vector<Pack> opened, const Reading& reading, base::Diagnostics& diagnostics) {
    Stack stack;
    stack.packs = std::move(opened);
    std::deque<Folders> listings;
    std::vector<Scan> scans;
    for (Pack& pack : stack.packs) {
        Folders& folders = listings.emplace_back(pack, diagnostics);
        pack.root = find_root(folders, pack);
        pack.kind = kind_at(folders, pack.root);
        if (pack.kind == nullptr) pack.kind = &plain_kind;
        pack.conventions = pack.kind->conventions;
        scans.push_back({pack, stack, folders, reading, diagnostics});
    }
    for (const Kind* kind : kinds) {
        if (kind->survey != nullptr && !scans.empty()) kind->survey(scans, stack);
    }
    for (Scan& scan : scans) {
        scan.pack.kind->scan(scan);
        scan.pack.choose_winners();
        stack.cover(scan.pack, diagnostics);
    }
    stack.has_maps = reading.maps;
    return stack;
}

Pack open_pack(const std::string& location, bool is_fallback, base::Diagnostics& diagnostics) {
    Pack pack;
    pack.name = base::to_utf8(base::folder_name(location));
    pack.location = location;
    pack.is_fallback = is_fallback;
    if (base::is_folder(location)) {
        pack.tree = open_folder(location);
        return pack;
    }
    pack.name.resize(pack.name.size() - base::extension_of(pack.name).size());
    const base::Place place = pack.place();
    try {
        const auto file = std::make_shared<base::File>(base::File::open(location));
        const auto read_at = [file](std::uint64_t offset, std::span<std::uint8_t> out) -> std::size_t {
            try {
                return file->read_at(offset, out);
            } catch (const std::system_error&) {
                return 0;  // shows as a zip that is cut off
            }
        };
        pack.tree = open_zip(place, file->size(), read_at, diagnostics);
        return pack;
    } catch (const std::system_error& error) {
        base::fail(Code::unreadable_input, place,
                   base::format("cannot open this pack ({}); give a folder, .zip or .jar", error.code().message()));
    }
}

}  // namespace atlasbake::packs
