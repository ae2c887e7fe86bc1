#include "base/json_writer.hpp"
#include "report/diff.hpp"

namespace atlasbake::report {
namespace {

using base::JsonValue;

JsonValue both(const JsonValue& before, const JsonValue& after) {
    return {{"before", before}, {"after", after}};
}

JsonValue changes_json(const std::vector<Change>& changes) {
    JsonValue json = JsonValue::object();
    for (const Change& change : changes) json[std::string(change.what)] = both(change.before, change.after);
    return json;
}

JsonValue entries_json(const std::vector<DiffEntry>& entries) {
    JsonValue json = JsonValue::array();
    for (const DiffEntry& entry : entries) {
        json.push_back({{"id", entry.id}, {"name", entry.name}});
        if (!entry.changes.empty()) json.back()["changes"] = changes_json(entry.changes);
    }
    return json;
}

JsonValue section_json(const DiffSection& section) {
    return {{"added", entries_json(section.added)},
            {"removed", entries_json(section.removed)},
            {"changed", entries_json(section.changed)}};
}

}  // namespace

std::string diff_json(const Diff& diff) {
    JsonValue textures = section_json(diff.textures);
    JsonValue& moved = textures["moved"] = JsonValue::array();
    for (const Move& move : diff.moved) {
        moved.push_back({{"name", move.name},
                         {"id", both(move.id_before, move.id_after)},
                         {"tile", both(move.tile_before, move.tile_after)}});
    }
    return base::json_document({{"identical", diff.identical()},
                                {"bytes", both(diff.bytes_before, diff.bytes_after)},
                                {"meshesValid", {{"byTile", diff.valid_by_tile}, {"byId", diff.valid_by_id}}},
                                {"layout", changes_json(diff.layout)},
                                {"textures", textures},
                                {"blocks", section_json(diff.blocks)}});
}

}  // namespace atlasbake::report
