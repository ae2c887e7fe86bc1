#include "base/json_writer.hpp"
#include "report/diff.hpp"

namespace atlasbake::report {
namespace {

using base::JsonWriter;

template <class Value>
void write_pair(JsonWriter& json, std::string_view key, const Value& before, const Value& after) {
    json.key(key).object([&] { json.field("before", before).field("after", after); });
}

void write_changes(JsonWriter& json, std::string_view key, const std::vector<Change>& changes) {
    json.key(key).object([&] {
        for (const Change& change : changes) write_pair(json, change.what, change.before, change.after);
    });
}

void write_entries(JsonWriter& json, std::string_view key, const std::vector<DiffEntry>& entries) {
    json.key(key).objects(entries.size(), [&](std::size_t index) {
        const DiffEntry& entry = entries[index];
        json.field("id", entry.id).field("name", entry.name);
        if (!entry.changes.empty()) write_changes(json, "changes", entry.changes);
    });
}

void write_section(JsonWriter& json, const DiffSection& section) {
    write_entries(json, "added", section.added);
    write_entries(json, "removed", section.removed);
    write_entries(json, "changed", section.changed);
}

}  // namespace

std::string diff_json(const Diff& diff) {
    JsonWriter json(3);
    json.object([&] {
        json.field("identical", diff.identical());
        write_pair(json, "bytes", diff.bytes_before, diff.bytes_after);
        json.key("meshesValid").object([&] {
            json.field("byTile", diff.valid_by_tile).field("byId", diff.valid_by_id);
        });
        write_changes(json, "layout", diff.layout);
        json.key("textures").object([&] {
            write_section(json, diff.textures);
            json.key("moved").objects(diff.moved.size(), [&](std::size_t index) {
                const Move& move = diff.moved[index];
                json.field("name", move.name);
                write_pair(json, "id", move.id_before, move.id_after);
                write_pair(json, "tile", move.tile_before, move.tile_after);
            });
        });
        json.key("blocks").object([&] { write_section(json, diff.blocks); });
    });
    return json.finish();
}

}  // namespace atlasbake::report
