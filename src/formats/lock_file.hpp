// A lock file only grows. Each line gives the id of a texture's name, or of the key of a pack's block.
//
// Nothing is ever rewritten, so git can merge two branches by keeping both sides. If both gave out the same id, the
// first line keeps it, the second is void, and its name is appended again with a new id.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"

namespace atlasbake::formats {

inline constexpr std::uint32_t max_locked_id = 1 << 20;

/// Knows a lock file by its heading or, since a person may start one, by a line with an id.
bool is_lock_file(const base::Text& text);

class LockFile {
public:
    LockFile();
    LockFile(const base::Text& text, base::Diagnostics& diagnostics);

    /// Appends the name if it is new.
    std::uint32_t id_of(const std::string& name);
    /// Appends the key if it is new, with an id of at least `least`.
    std::uint32_t block_id_of(const std::string& key, std::uint32_t least);

    const std::vector<std::string>& added() const { return added_; }
    const std::string& text() const { return text_; }

private:
    struct Table {
        std::string_view prefix;
        std::unordered_map<std::string, std::uint32_t> ids{};
        std::uint32_t next_id = 1;
    };

    std::uint32_t id_in(Table& table, const std::string& name);

    std::string text_;
    Table textures_{""}, blocks_{"block "};
    std::vector<std::string> added_;
};

}  // namespace atlasbake::formats
