// The packs of a bake, bottom first. For each name, the highest pack that has it wins.
#pragma once

#include <any>
#include <span>
#include <typeindex>

#include "packs/pack.hpp"

namespace atlasbake::packs {

inline constexpr std::uint64_t max_document_size = 8 << 20;

struct FileRef {
    std::uint32_t pack = 0, file = 0;
    auto operator<=>(const FileRef&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// The options that decide which of a pack's files count.
struct ScanOptions {
    std::string game_version{}, subpack{};
    bool maps = false;
    bool documents = false;   ///< if false, a scan may skip the files that describe blocks and items
    bool everything = false;  ///< also list what only `check` opens
};

struct Stack {
    std::vector<Pack> packs;
    std::span<const Game* const> games;  ///< every known game, whether or not a pack is for it
    ScanOptions options;
    std::vector<std::string> versions{};  ///< for the summary: each game's version, and where that came from
    /// The animations that a game declares away from their images, by the image's name.
    std::unordered_map<std::string, content::Strip> strips{};
    std::map<std::type_index, std::any> games_data{};

    /// Returns a game's private data, which is made when it is first asked for.
    template <class Data>
    Data& data() {
        std::any& held = games_data[typeid(Data)];
        return held.has_value() ? std::any_cast<Data&>(held) : held.emplace<Data>();
    }
    template <class Data>
    const Data& data() const {
        return std::any_cast<const Data&>(games_data.at(typeid(Data)));
    }

    const PackFile& file(FileRef ref) const { return packs[ref.pack].files[ref.file]; }
    base::Place place(FileRef ref) const { return packs[ref.pack].place(file(ref)); }
    std::string disk_path(FileRef ref) const { return packs[ref.pack].folders.tree->disk_path(file(ref).stored); }

    std::optional<FileRef> image(std::uint32_t pack, const std::string& name) const;
    std::optional<FileRef> metadata(std::uint32_t pack, const std::string& name) const;
    /// These two search from the highest pack down.
    std::optional<FileRef> image(const std::string& name) const;
    std::optional<FileRef> document(const std::string& name) const;
    /// Returns every document of that name, with the winner last.
    std::vector<FileRef> documents(const std::string& name) const;
    bool has_image(const std::string& name) const;
    /// Returns null unless the highest pack that has the name composes it.
    const ComposedTexture* composed(const std::string& name) const;
    /// True unless the highest pack that has the name keeps it among its items or the like.
    bool is_block(const std::string& name) const;
    /// True for an X_n or X_s that belongs to X by its pack's conventions.
    bool is_material_map(FileRef ref) const;

    /// Works like Tree::read, but throws `code` with the file's place.
    std::uint64_t read(FileRef ref, base::ByteBuffer& out, base::Code code,
                       std::uint64_t enough = base::max_file_size) const;
    /// Reads a document. Throws `code`.
    std::shared_ptr<const base::Text> read_text(FileRef ref, base::Code code) const;
};

}  // namespace atlasbake::packs
