#include "base/json_writer.hpp"
#include "base/strings.hpp"
#include "report/diff.hpp"

namespace atlasbake::report {
namespace {

using base::JsonValue;

JsonValue both(const JsonValue& before, const JsonValue& after) {
    return {{"before", before}, {"after", after}};
}

JsonValue changes_json(const std::vector<Change>& changes) {
    JsonValue json = JsonValue::object();
    for (const Change& change : changes) {
        JsonValue& one = json[change.what] = both(change.before, change.after);
        for (const Remark& remark : change.remarks) one["remarks"].push_back(remark.text(base::quote));
        if (!change.state.empty()) one["state"] = change.state;
    }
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
    JsonValue blocks = section_json(diff.blocks);
    blocks["moved"] = JsonValue::array();
    for (const Move& move : diff.moved_blocks)
        blocks["moved"].push_back({{"name", move.name}, {"id", both(move.id_before, move.id_after)}});
    return base::json_document({{"identical", diff.identical()},
                                {"bytes", both(diff.bytes_before, diff.bytes_after)},
                                {"meshesValid", {{"byTile", diff.valid_by_tile}, {"byId", diff.valid_by_id}}},
                                {"layout", changes_json(diff.layout)},
                                {"textures", textures},
                                {"blocks", blocks},
                                {"items", section_json(diff.items)}});
}

}  // namespace atlasbake::report
