#include "formats/json_manifest.hpp"

#include <type_traits>

#include "base/strings.hpp"
#include "runtime/manifest_members.hpp"

namespace atlasbake::formats {
namespace {

using base::JsonValue;
using detail::AtlasAccess;

/// The `Io` that writes one object.
struct MemberWriter {
    explicit MemberWriter(const detail::Manifest& source) : manifest(source) {
        json.get_ref<JsonValue::object_t&>().reserve(12);  // growing would copy every member
    }

    const detail::Manifest& manifest;
    JsonValue json = JsonValue::object();

    template <class Field>
    void required(const char* key, const Field& field) {
        always(key, field);
    }

    template <class Field>
    void always(const char* key, const Field& field) {
        json[key] = value_of(field);
    }

    template <class Field>
    void unless(const char* key, const Field& field, const Field& absent) {
        if (base::as_text(base::bytes_of(&field)) != base::as_text(base::bytes_of(&absent))) always(key, field);
    }

    template <class Members>
    void object(const char* key, bool present, const Members& write_members) {
        if (!present) return;
        MemberWriter inner(manifest);
        write_members(inner);
        json[key] = std::move(inner.json);
    }

    template <class Table>
    void list(const char* key, detail::Run run, const Table& table) {
        if (run.count != 0) json[key] = values_of(*table(manifest), run);
    }

    template <class Record>
    void table(const char* key, const detail::TableView<Record>& records) {
        json[key] = values_of(records, {0, records.count});
    }

    template <class Record>
    JsonValue values_of(const detail::TableView<Record>& records, detail::Run run) const {
        JsonValue values = JsonValue::array();
        for (std::uint32_t index = 0; index < run.count; ++index)
            values.push_back(value_of(records[run.first + index]));
        return values;
    }

    template <class Field>
    JsonValue value_of(Field field) const {
        if constexpr (std::is_same_v<Field, std::uint64_t>) {
            return base::format("{:016x}", field);
        } else if constexpr (std::is_arithmetic_v<Field>) {
            return field;
        } else if constexpr (std::is_same_v<Field, detail::Flag>) {
            return field != detail::Flag::no;
        } else if constexpr (std::is_enum_v<Field>) {
            return detail::word_of(field);
        } else if constexpr (std::is_same_v<Field, detail::Text>) {
            return manifest.text(field);
        } else if constexpr (std::is_same_v<Field, Color>) {
            return std::array{field.r, field.g, field.b, field.a};
        } else {
            MemberWriter inner(manifest);
            detail::members(inner, field);
            return std::move(inner.json);
        }
    }
};

/// With the digits of a float, and not those of the double that it widens to.
JsonValue coordinate(float value) {
    if (value == 0 || value == 1) return static_cast<int>(value);
    return base::parse_real(base::format("{}", value)).value_or(value);
}

}  // namespace

JsonValue project_summary(const Atlas& atlas) {
    MemberWriter root(AtlasAccess::manifest(atlas));
    const detail::LayoutRecord layout = root.manifest.layout[0];
    root.json["format"] = "atlasbake";
    root.always("version", detail::manifest_version);
    root.always("contentId", layout.content_id);
    root.always("layout", layout);
    root.json["layout"].update({{"pageWidth", atlas.layout().page_width()},
                                {"pageHeight", atlas.layout().page_height()},
                                {"cycleTicks", atlas.cycle_ticks()},
                                {"bytes", atlas.bytes()}});
    root.table("images", root.manifest.images);
    root.unless("animationMap", layout.animation_map_file, detail::Text{});
    root.table("packs", root.manifest.packs);
    root.table("notices", root.manifest.notices);
    root.table("problems", root.manifest.problems);
    return std::move(root.json);
}

JsonValue project_texture(const Atlas& atlas, std::uint32_t id) {
    MemberWriter texture(AtlasAccess::manifest(atlas));
    detail::TextureRecord record = texture.manifest.textures[id];
    detail::members(texture, record);
    const UvRect uv = atlas.layout().uv(record.tile);
    texture.json["page"] = uv.page;
    texture.json["uv"] = {coordinate(uv.u0), coordinate(uv.v0), coordinate(uv.u1), coordinate(uv.v1)};
    return std::move(texture.json);
}

JsonValue project_block(const Atlas& atlas, std::uint32_t index) {
    const MemberWriter writer(AtlasAccess::manifest(atlas));
    return writer.value_of(writer.manifest.blocks[index]);
}

void write_json_manifest(const Atlas& atlas, const base::ByteSink& out) {
    constexpr std::size_t much_text = 512 << 10;
    std::string text;
    auto add_key = [&, separator = '{'](std::string_view key) mutable {
        text += base::format("{}\n  \"{}\": ", std::exchange(separator, ','), key);
    };
    const auto add_list = [&](std::size_t count, const std::function<JsonValue(std::uint32_t)>& record) {
        text += '[';
        for (std::uint32_t index = 0; index < count; ++index) {
            text.append(index == 0 ? "\n    " : ",\n    ").append(base::json_line(record(index)));
            if (text.size() >= much_text) out(base::as_bytes(std::exchange(text, {})));
        }
        text += count == 0 ? "]" : "\n  ]";
    };
    const JsonValue summary = project_summary(atlas);
    for (auto member = summary.begin(); member != summary.end(); ++member) {
        add_key(member.key());
        if (member->is_array()) add_list(member->size(), [&](std::uint32_t index) { return member->at(index); });
        if (!member->is_array()) text += base::json_line(*member);
    }
    add_key("textures");
    add_list(atlas.texture_count(), [&](std::uint32_t id) { return project_texture(atlas, id); });
    add_key("blocks");
    add_list(atlas.block_count(), [&](std::uint32_t index) { return project_block(atlas, index); });
    out(base::as_bytes(text += "\n}\n"));
}

std::string json_manifest(const Atlas& atlas) {
    std::string text;
    write_json_manifest(atlas, [&](base::ByteView some) { text += base::as_text(some); });
    return text;
}

}  // namespace atlasbake::formats
