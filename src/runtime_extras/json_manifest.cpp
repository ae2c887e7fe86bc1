#include "runtime_extras/json_manifest.hpp"

#include <charconv>
#include <nlohmann/json.hpp>
#include <type_traits>

#include "runtime/file.hpp"
#include "runtime/manifest_builder.hpp"
#include "runtime/manifest_members.hpp"

namespace atlasbake::detail {
namespace {

using Json = nlohmann::json;

/// Reads one JSON object into a record, as the `Io` of runtime/manifest_members.hpp. It never throws, but leaves the
/// key of the first wrong member in `fault`.
struct MemberReader {
    ManifestBuilder& manifest;
    const Json* json;
    const char*& fault;

    template <class Field>
    void required(const char* key, Field& field) {
        if (find(key) == nullptr) reject(key);
        always(key, field);
    }

    template <class Field>
    void always(const char* key, Field& field) {
        if (const Json* value = find(key); value != nullptr && !read(*value, field)) reject(key);
    }

    template <class Field>
    void unless(const char* key, Field& field, const Field& absent) {
        always(key, field = absent);
    }

    template <class Members>
    void object(const char* key, bool /*present*/, const Members& read_members) {
        MemberReader inner{manifest, find(key), fault};
        if (inner.json != nullptr && !inner.json->is_object()) reject(key);
        read_members(inner);
    }

    template <class Table>
    void list(const char* key, Run& run, const Table& table) {
        run = ManifestBuilder::run(*table(manifest), [&] { always(key, *table(manifest)); });
    }

private:
    void reject(const char* key) {
        if (fault == nullptr) fault = key;
    }

    const Json* find(const char* key) const {
        if (json == nullptr) return nullptr;
        const auto found = json->find(key);
        return found == json->end() || found->is_null() ? nullptr : &*found;
    }

    template <class Record>
    bool read(const Json& value, std::vector<Record>& table) {
        if (!value.is_array()) return false;
        for (const Json& item : value) {
            if (!read(item, table.emplace_back())) return false;
        }
        return true;
    }

    /// Returns false if the value is of another type.
    template <class Field>
    bool read(const Json& value, Field& field) {
        const std::string_view text = value.is_string() ? value.get_ref<const std::string&>() : std::string_view();
        if constexpr (std::is_same_v<Field, std::uint32_t>) {
            if (!value.is_number_unsigned() || value.get<std::uint64_t>() > UINT32_MAX) return false;
            field = value.get<std::uint32_t>();
        } else if constexpr (std::is_floating_point_v<Field> || std::is_same_v<Field, std::int32_t>) {
            if (!value.is_number() || std::abs(value.get<double>()) > INT32_MAX) return false;
            field = static_cast<Field>(value.get<double>());
        } else if constexpr (is_array<Field>) {
            std::vector<typename Field::value_type> items;
            if (!read(value, items) || items.size() != field.size()) return false;
            std::copy(items.begin(), items.end(), field.begin());
        } else if constexpr (std::is_same_v<Field, Flag>) {
            if (!value.is_boolean()) return false;
            field = flag(value.get<bool>());
        } else if constexpr (std::is_same_v<Field, Color>) {
            std::vector<std::uint32_t> parts;
            if (!read(value, parts) || parts.size() < 4) return false;
            const auto part = [&](std::size_t index) { return static_cast<std::uint8_t>(parts[index]); };
            field = {part(0), part(1), part(2), part(3)};
        } else if constexpr (std::is_same_v<Field, Text>) {
            field = manifest.store(text);
            return value.is_string();
        } else if constexpr (std::is_same_v<Field, std::uint64_t>) {
            std::from_chars(text.data(), text.data() + text.size(), field, 16);
            return value.is_string();
        } else if constexpr (std::is_enum_v<Field>) {
            // A word of a later release becomes a value past the enum's end, for the binary reader to skip or refuse.
            field = from_word<Field>(text).value_or(static_cast<Field>(UINT32_MAX));
            return value.is_string();
        } else {
            MemberReader inner{manifest, &value, fault};
            members(inner, field);
        }
        return true;
    }
};

}  // namespace

Result<std::vector<std::uint8_t>> json_to_binary_manifest(Bytes text) {
    const char* const first = static_cast<const char*>(text.data);  // libc++ has no traits for unsigned char
    const Json document = Json::parse(first, first + text.size, nullptr, false);
    const char* fault = nullptr;
    ManifestBuilder manifest;
    MemberReader root{manifest, &document, fault};
    if (document.is_discarded()) {
        return make_error(ErrorCode::malformed, "the manifest is cut off or not valid JSON; bake it again");
    }
    if (!document.contains("format") || document["format"] != "atlasbake") {
        return make_error(ErrorCode::malformed,
                          "this JSON is not an atlasbake manifest; give STEM.json or STEM.atlas of a bake");
    }
    std::uint32_t version = 0;
    root.required("version", version);
    if (version > manifest_version) return newer_version_error(version);

    LayoutRecord& layout = manifest.layout.emplace_back();
    root.required("layout", layout);
    bake_members(root, layout);
    for_each_listed(manifest, [&](const char* key, auto& table, Listing) { root.always(key, table); });
    if (fault != nullptr) {
        return make_error(ErrorCode::malformed,
                          "a \"%s\" in the manifest is missing or of the wrong type; bake it again",
                          std::string(fault).c_str());
    }
    std::vector<std::uint8_t> bytes;
    manifest.finish([&](Bytes some) { bytes.insert(bytes.end(), byte_at(some, 0), byte_at(some, some.size)); });
    return bytes;
}

}  // namespace atlasbake::detail
