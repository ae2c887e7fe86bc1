// Assembles a binary manifest. The baker and the JSON reader both go through it, so the two forms cannot drift.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "manifest_layout.hpp"

namespace atlasbake::detail {

template <class Record>
using RecordList = std::vector<Record>;

/// The caller fills in the tables, with textures in order of id. `finish` derives the indexes, tiles and pack counts.
struct ManifestBuilder : Tables<RecordList> {
    ManifestBuilder() { strings.push_back('\0'); }

    Text store(std::string_view text);

    /// Calls `fill`, and returns the run of records that it added to the table.
    template <class Record, class Fill>
    static Run run(const std::vector<Record>& table, const Fill& fill) {
        const auto first = static_cast<std::uint32_t>(table.size());
        fill();
        return {first, static_cast<std::uint32_t>(table.size()) - first};
    }

    /// Passes the file's bytes to `out`, in order.
    void finish(const std::function<void(Bytes)>& out);
};

}  // namespace atlasbake::detail
