// Finds geometries and culling rules by their identifiers, which their files' names say nothing about.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "games/bedrock/bedrock.hpp"
#include "games/bedrock/geometry.hpp"

namespace atlasbake::games::bedrock {

/// Opens a pack's files only when the packs above it lack an identifier, so the game's own are seldom read.
class ModelLibrary {
public:
    explicit ModelLibrary(const packs::Reading& reading);

    /// Reports a geometry that is missing or broken, and returns null for it. In a block file from before 1.26.0, the
    /// full block has its bottom turned.
    const Geometry* geometry(const std::string& identifier, const base::TextPosition& use, bool is_old_block);
    /// Returns the file that holds these culling rules. Reports them and returns null if they are missing.
    const base::Document* culling(const std::string& identifier, const base::TextPosition& use);

    /// Reports the mistakes in the files that no block has asked for.
    void check_unused_files();

private:
    using Index = std::map<std::string, FileRef>;

    void index_file(FileRef ref, bool is_geometry);
    bool index_next_pack();
    const base::Document* find(const Index& index, const std::string& identifier);
    void report_missing(const Index& index, const std::string& identifier, const base::TextPosition& use);
    std::optional<Geometry> read(std::string identifier, base::TextPosition use);

    const packs::Reading& reading_;
    std::uint32_t packs_left_;
    Index geometry_files_, culling_files_;
    base::Diagnostics unreadable_;  ///< a bake reports these only if it misses something, since most are entities'
    std::size_t missing_ = 0;
    std::map<FileRef, base::Document> documents_;
    std::map<std::string, std::optional<Geometry>> geometries_;
    const Geometry old_block_ = full_block(true), new_block_ = full_block(false), cross_ = cross();
};

}  // namespace atlasbake::games::bedrock
