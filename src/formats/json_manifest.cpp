// The brackets are written here, and the libraries are left escapes and real numbers. Through nlohmann/json's trees, a
// bake of models takes a third longer, and some floats are printed at length: 0.18033333 as 0.18033332999999999.
#include "formats/json_manifest.hpp"

#include <bit>
#include <charconv>
#include <cmath>
#include <type_traits>
#include <unordered_map>

#include "base/strings.hpp"
#include "runtime/manifest_members.hpp"

namespace atlasbake::formats {
namespace {

/// Collects text in small pieces. It is quicker than std::string, whose every append is a call into a shared library.
struct JsonText {
    base::Buffer<char> room = base::Buffer<char>(256);
    std::size_t size = 0;

    JsonText& operator<<(std::string_view piece) {
        if (size + piece.size() > room.size()) room.resize(2 * (size + piece.size()));
        size += piece.copy(room.data() + size, piece.size());
        return *this;
    }

    JsonText& operator<<(std::uint64_t number) {
        std::array<char, 20> digits{};
        return *this << std::string_view(digits.data(),
                                         std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    }

    std::string_view take() { return {room.data(), std::exchange(size, 0)}; }
};

/// Writes records as JSON. It is the `Io` that runtime/manifest_members.hpp describes.
struct alignas(64) MemberWriter {
    explicit MemberWriter(const Atlas& source) : atlas(source), manifest(detail::AtlasAccess::manifest(source)) {}

    const Atlas& atlas;
    const detail::Manifest& manifest;
    JsonText text;
    std::unordered_map<std::uint32_t, std::string> reals;

    template <class Field>
    void always(std::string_view key, const Field& field) {
        start(key);
        value(field);
    }

    template <class Field>
    void required(std::string_view key, const Field& field) {
        always(key, field);
    }

    template <class Field>
    void unless(std::string_view key, const Field& field, const Field& absent) {
        if (base::as_text(base::bytes_of(&field)) != base::as_text(base::bytes_of(&absent))) always(key, field);
    }

    template <class Members>
    void object(std::string_view key, bool present, const Members& write_members) {
        if (!present) return;
        start(key) << "{";
        write_members(*this);
        text << "}";
    }

    template <class Table>
    void list(std::string_view key, detail::Run run, const Table& table) {
        if (run.count == 0) return;
        start(key);
        array(run.count, [&](std::uint32_t index) { value((*table(manifest))[run.first + index]); });
    }

    JsonText& start(std::string_view key, std::string_view space = "") {
        return text << (text.room[text.size - 1] == '{' ? "" : ",") << space << "\"" << key << "\":";
    }

    template <class Item>
    void array(std::uint32_t count, const Item& write_item) {
        text << "[";
        for (std::uint32_t index = 0; index < count; ++index) {
            if (index != 0) text << ",";
            write_item(index);
        }
        text << "]";
    }

    template <class Field>
    void value(Field field) {
        if constexpr (std::is_same_v<Field, std::uint32_t>) {
            text << field;
        } else if constexpr (std::is_same_v<Field, std::int32_t>) {
            text << std::to_string(field);
        } else if constexpr (detail::is_array<Field>) {
            array(base::u32(field.size()), [&](std::uint32_t index) { value(field[index]); });
        } else if constexpr (std::is_floating_point_v<Field>) {
            real(field);
        } else if constexpr (std::is_same_v<Field, std::uint64_t>) {
            text << base::format(R"("{:016x}")", field);
        } else if constexpr (std::is_same_v<Field, detail::Flag>) {
            text << (field != detail::Flag::no ? "true" : "false");
        } else if constexpr (std::is_enum_v<Field>) {
            text << "\"" << detail::word_of(field) << "\"";
        } else if constexpr (std::is_same_v<Field, detail::Text>) {
            const std::string_view words = manifest.text(field);
            const bool plain =
                std::ranges::all_of(words, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
            if (plain) {
                text << "\"" << words << "\"";
            } else {
                text << base::json_line(words);
            }
        } else if constexpr (std::is_same_v<Field, Color>) {
            array(4, [&](std::uint32_t index) {
                value<std::uint32_t>(std::array{field.r, field.g, field.b, field.a}[index]);
            });
        } else {
            text << "{";
            detail::members(*this, field);
            if constexpr (std::is_same_v<Field, detail::LayoutRecord>) derived_members();
            if constexpr (std::is_same_v<Field, detail::TextureRecord> || std::is_same_v<Field, Step>) {
                if (is_packed() || !std::is_same_v<Field, Step>) place_members(field.tile);
            }
            text << "}";
        }
    }

    /// Writes a real number. Each float is formatted only once, since quads repeat a few hundred of them a million
    /// times.
    template <class Real>
    JsonText& real(Real number) {
        if (number == 1) return text << "1";
        if (number == 0 || !std::isfinite(number)) return text << "0";
        if constexpr (std::is_same_v<Real, float>) {
            const auto [known, added] = reals.try_emplace(std::bit_cast<std::uint32_t>(number));
            if (added) known->second = base::format("{}", number);
            return text << known->second;
        }
        return text << base::format("{}", number);
    }

    void derived_members() {
        if (!is_packed()) always("pageWidth", atlas.layout().page_width());
        if (!is_packed()) always("pageHeight", atlas.layout().page_height());
        always("cycleTicks", atlas.cycle_ticks());
        start("bytes") << atlas.bytes();
    }

    bool is_packed() const { return atlas.layout().kind == LayoutKind::packed; }

    void place_members(std::uint32_t tile) {
        const UvRect uv = atlas.layout().uv(tile);
        always("page", uv.page);
        start("uv");
        array(4, [&](std::uint32_t index) { value(std::array{uv.u0, uv.v0, uv.u1, uv.v1}[index]); });
    }
};

/// Writes each record on a line of its own. Workers share the work, in batches so that little text is held at once.
template <class Table>
void write_records(const Table& records, std::vector<MemberWriter>& writers, const base::Workers& workers,
                   const base::ByteSink& out) {
    constexpr std::uint32_t per_job = 32, per_batch = 64 * per_job;
    for (std::uint32_t first = 0; first < records.count; first += per_batch) {
        std::vector<std::string> texts(base::divide_up(std::min(per_batch, records.count - first), per_job));
        workers.for_each("describing", texts.size(), [&](std::size_t job, std::size_t worker) {
            const std::uint32_t start = first + base::u32(job) * per_job;
            for (std::uint32_t index = start; index < std::min(start + per_job, records.count); ++index) {
                writers[worker].text << (index == 0 ? "\n    " : ",\n    ");
                writers[worker].value(records[index]);
            }
            texts[job] = writers[worker].text.take();
        });
        for (const std::string& text : texts) out(base::as_bytes(text));
    }
}

void write_manifest(const Atlas& atlas, bool whole, const base::Workers& workers, const base::ByteSink& out) {
    MemberWriter json(atlas);
    std::vector<MemberWriter> writers(workers.count(), json);
    const detail::Manifest& manifest = json.manifest;
    const auto table = [&](std::string_view key, const auto& records, detail::Listing listing) {
        if (!whole && listing != detail::Listing::small) return;
        if (records.count == 0 && listing == detail::Listing::optional) return;
        out(base::as_bytes((json.start(key, "\n  ") << "[").take()));
        write_records(records, writers, workers, out);
        json.text << "]";
    };
    json.text << R"({"format":"atlasbake","version":)" << detail::version_for(atlas.layout().kind);
    detail::LayoutRecord layout = manifest.layout[0];
    detail::bake_members(json, layout);
    json.start("layout", "\n  ");
    json.value(layout);
    detail::for_each_listed(manifest, table);
    out(base::as_bytes((json.text << "\n}\n").take()));
}

std::string manifest_text(const Atlas& atlas, bool whole) {
    std::string text;
    write_manifest(atlas, whole, base::Workers(1), [&](base::ByteView some) { text += base::as_text(some); });
    return text;
}

}  // namespace

base::JsonValue project_summary(const Atlas& atlas) {
    return base::JsonValue::parse(manifest_text(atlas, false));
}

base::JsonValue project_texture(const Atlas& atlas, std::uint32_t id) {
    MemberWriter json(atlas);
    json.value(json.manifest.textures[id]);
    return base::JsonValue::parse(json.text.take());
}

base::JsonValue project_block(const Atlas& atlas, std::uint32_t index) {
    MemberWriter json(atlas);
    json.value(json.manifest.blocks[index]);
    return base::JsonValue::parse(json.text.take());
}

void write_json_manifest(const Atlas& atlas, const base::Workers& workers, const base::ByteSink& out) {
    write_manifest(atlas, true, workers, out);
}

std::string json_manifest(const Atlas& atlas) {
    return manifest_text(atlas, true);
}

}  // namespace atlasbake::formats
