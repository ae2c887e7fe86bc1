// The one draw by block position, which atlasbake.glsl repeats. Worlds are built on it, so it never changes.
#pragma once

#include "manifest_layout.hpp"

namespace atlasbake::detail {

/// From 0 to `total` - 1.
inline std::uint32_t draw(Position at, std::uint32_t total) {
    std::uint32_t hash = static_cast<std::uint32_t>(at.x) * 0x9E3779B1U +
                         static_cast<std::uint32_t>(at.y) * 0x85EBCA77U +
                         static_cast<std::uint32_t>(at.z) * 0xC2B2AE3DU;
    hash = (hash ^ hash >> 16) * 0x7FEB352DU;
    hash = (hash ^ hash >> 15) * 0x846CA68BU;
    return (hash ^ hash >> 16) % total;
}

/// One of a run that is not empty, by weight.
template <class Record>
Record pick(const TableView<Record>& table, Run run, Position at) {
    std::uint32_t total = 0;
    for (std::uint32_t index = 0; index < run.count; ++index) total += table[run.first + index].weight;
    std::uint32_t index = run.first;
    for (std::uint32_t lot = draw(at, total); lot >= table[index].weight;) lot -= table[index++].weight;
    return table[index];
}

}  // namespace atlasbake::detail
