#include "packs/pack.hpp"

#include <tuple>

#include "base/platform.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "content/names.hpp"
#include "content/timing.hpp"

namespace atlasbake::packs {
using base::Code;
using base::join_path;

void Pack::choose_winners() {
    images.clear();
    metadata.clear();
    documents.clear();
    std::erase_if(files, [](const PackFile& file) { return file.name.starts_with(content::reserved_prefix); });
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
    const auto home_of = [](const PackFile& file) { return base::parent_of(file.path.substr(file.prefix)); };
    for (std::uint32_t index = 0; index < files.size(); ++index) {
        const PackFile& file = files[index];
        if (file.role != PackFile::Role::metadata) continue;
        // Metadata beside a file that lost was written for other pixels.
        const auto image = images.find(file.name);
        if (image == images.end() || home_of(files[image->second]) == home_of(file))
            metadata.try_emplace(file.name, index);
    }
}

PackFile* Pack::add(const std::string& stored, std::string_view file_name, std::uint32_t rank) {
    constexpr std::string_view metadata_extension = ".mcmeta";
    const bool is_metadata = base::extension_of(file_name) == metadata_extension;
    if (is_metadata) file_name.remove_suffix(metadata_extension.size());
    const auto extension = content::image_extension_of(file_name);
    if (!extension && (!is_metadata || base::file_name(stored) == "pack.mcmeta")) return nullptr;
    if (extension) file_name.remove_suffix(content::image_extensions[*extension].size());
    const auto role = !is_metadata ? PackFile::Role::image
                      : extension  ? PackFile::Role::metadata
                                   : PackFile::Role::misnamed_metadata;
    // The low byte is left for a game's own ties.
    files.push_back({role, stored, base::to_utf8(path_below(root, stored)), base::composed(base::to_utf8(file_name)),
                     true, rank << 12 | base::u32(extension.value_or(0)) << 8});
    return &files.back();
}

void Pack::add_document(const std::string& stored, const std::string& key, std::uint32_t rank) {
    files.push_back({PackFile::Role::document, stored, base::to_utf8(path_below(root, stored)),
                     base::composed(base::to_utf8(key)), false, rank << 12});
}

bool Pack::mount(const std::string& stored, base::Diagnostics& diagnostics) {
    return base::attempt(diagnostics, [&] { mount_zip(folders.tree, stored, place(stored), diagnostics); });
}

bool is_archive(std::string_view path) {
    const std::string extension = base::extension_of(path);
    return extension == ".zip" || extension == ".jar" || extension == ".mcpack" || extension == ".mcaddon";
}

std::shared_ptr<const base::Text> Pack::read_settings(const std::string& stored, base::Diagnostics& diagnostics) {
    folders.consulted.push_back(folders.tree->disk_path(stored));
    ++settings_read;
    try {
        base::ByteBuffer bytes;
        if (folders.tree->read(stored, bytes, content::max_metadata_size) > content::max_metadata_size)
            throw Unreadable("this file is over 1 MiB; shorten it");
        return std::make_shared<base::Text>(place(stored), bytes);
    } catch (const Unreadable& error) {
        diagnostics.add(Code::bad_pack_metadata, place(stored), error.what());
        return nullptr;
    }
}

base::Place Pack::place(const std::string& stored) const {
    return place(PackFile{{}, stored, base::to_utf8(path_below(root, stored)), {}});
}

base::Place Pack::place() const {
    return {.file = location, .label = name, .owner = is_fallback ? base::Owner::fallback : conventions.owner};
}

base::Place Pack::place(const PackFile& file) const {
    return {.file = join_path(location, file.stored),
            .label = base::format("{}/{}", name, file.path),
            .owner = place().owner};
}

Pack open_pack(const std::string& location, bool is_fallback, base::Diagnostics& diagnostics) {
    std::string name = base::to_utf8(base::folder_name(location));
    if (base::is_folder(location)) return {name, location, is_fallback, {open_folder(location), {location, name}}};
    name.resize(name.size() - base::extension_of(name).size());
    const base::Place place{
        .file = location, .label = name, .owner = is_fallback ? base::Owner::fallback : base::Owner::game_pack};
    try {
        const auto file = std::make_shared<base::File>(base::File::open(location));
        const auto read_at = [file](std::uint64_t offset, std::span<std::uint8_t> out) -> std::size_t {
            try {
                return file->read_at(offset, out);
            } catch (const std::system_error&) {
                return 0;  // shows as a zip that is cut off
            }
        };
        return {name, location, is_fallback, {open_zip(place, file->size(), read_at, diagnostics), place}};
    } catch (const std::system_error& error) {
        base::fail(Code::unreadable_input, place,
                   base::format("cannot open this pack ({}); give a folder, .zip or .jar", error.code().message()));
    }
}

}  // namespace atlasbake::packs
