// The packs of a bake, bottom first. For each name, the highest pack that has it wins.
#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "packs/java_version.hpp"
#include "packs/pack.hpp"

namespace atlasbake::packs {

inline constexpr std::uint64_t max_document_size = 8 << 20;

struct FileRef {
    std::uint32_t pack = 0, file = 0;
    auto operator<=>(const FileRef&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// A vertical strip of frames, described without knowing the image's size.
struct Strip {
    double aspect = 1;   ///< a frame's height over its width
    double seconds = 1;  ///< of the whole loop
};

struct Stack {
    std::vector<Pack> packs;
    /// Where a Java atlas source adds a texture that the game's own do not (true), or removes one (false).
    std::map<std::string, bool> sprites;

    PackFormat format;
    std::vector<std::string> versions;  ///< for the summary: each game's version, and where that came from
    /// The animations that a game declares away from their images, by the image's name.
    std::unordered_map<std::string, Strip> strips;
    bool has_maps = false;  ///< whether material maps are baked

    /// Applies what one of the packs and those below it do to each other.
    void cover(Pack& pack, base::Diagnostics& diagnostics);
    /// Call it once, after scan_stack.
    void link(base::Diagnostics& diagnostics);

    const PackFile& file(FileRef ref) const { return packs[ref.pack].files[ref.file]; }
    base::Place place(FileRef ref) const { return packs[ref.pack].place(file(ref)); }
    std::string disk_path(FileRef ref) const { return packs[ref.pack].tree->disk_path(file(ref).stored); }

    std::optional<FileRef> image(std::uint32_t pack, const std::string& name) const;
    std::optional<FileRef> metadata(std::uint32_t pack, const std::string& name) const;
    /// From the highest pack that has it.
    std::optional<FileRef> image(const std::string& name) const;
    std::optional<FileRef> document(const std::string& name) const;
    /// Every document of that name, the one that would win last.
    std::vector<FileRef> documents(const std::string& name) const;
    bool has_image(const std::string& name) const;
    /// Null unless the highest pack that has the name makes it.
    const MadeTexture* made(const std::string& name) const;
    /// Unless the highest pack that has the name keeps it among its items or the like.
    bool is_block(const std::string& name) const;
    /// True for an X_n or X_s that belongs to X by its pack's conventions.
    bool is_material_map(FileRef ref) const;

    /// As Tree::read, but throws `code` with the file's place.
    std::uint64_t read(FileRef ref, base::ByteBuffer& out, base::Code code,
                       std::uint64_t enough = base::max_file_size) const;
    /// A document. Throws `code`.
    std::shared_ptr<const base::Text> read_text(FileRef ref, base::Code code) const;
};

/// Finds out what kind each pack is, and lists its files. Throws at a limit.
Stack scan_stack(std::vector<Pack> opened, const Reading& reading, base::Diagnostics& diagnostics);

/// The game's own assets/textures, or for a .mcpy file also textures, beside a definition or beside its folder.
std::vector<std::string> base_pack_places(const std::string& definition);
std::optional<std::string> find_base_pack(const std::string& definition);

}  // namespace atlasbake::packs
