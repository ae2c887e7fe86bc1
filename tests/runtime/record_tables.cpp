// Makes the record tables of the Python and JavaScript packages from the runtime's members and rules.
//
//     record_tables LOADERS          fails if the tables in that folder are out of date
//     record_tables LOADERS write    rewrites them
#include <algorithm>
#include <cctype>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "runtime/manifest_members.hpp"
#include "runtime/manifest_rules.hpp"

using namespace atlasbake;
using namespace atlasbake::detail;

namespace {

/// Each trait's value is spelt alike in both languages, except for "true".
using Traits = std::map<std::string, std::string>;

struct Field {
    std::string name;
    std::size_t size = 0;
    Traits traits;
};

/// The fields by their offset.
using Fields = std::map<std::size_t, Field>;

std::string quoted(std::string_view text) {
    return '"' + std::string(text) + '"';
}

template <class Enum>
std::string word_list(Enum) {
    std::string list;
    for (const std::string_view word : words_for(Enum{})) list += (list.empty() ? "[" : ", ") + quoted(word);
    return list + "]";
}

/// The packages name a side as a Face, as the C++ API does.
std::string word_list(Side) {
    return word_list(Face{});
}

template <class Value>
Traits traits_of(const Value& blank) {
    Traits traits;
    if constexpr (is_array<Value>) {
        traits = traits_of(blank[0]);
        traits["length"] = std::to_string(sizeof blank / sizeof(std::uint32_t));
    } else if constexpr (std::is_same_v<Value, Color>) {
        traits = {{"type", quoted("u8")}, {"length", "4"}};
    } else if constexpr (std::is_same_v<Value, Text> || std::is_same_v<Value, Run>) {
        traits["type"] = quoted(std::is_same_v<Value, Text> ? "text" : "run");
    } else if constexpr (std::is_enum_v<Value>) {
        traits = traits_of(static_cast<std::uint32_t>(blank));
        if constexpr (std::is_same_v<Value, Flag>) {
            traits["type"] = quoted("flag");
        } else {
            traits["words"] = word_list(blank);
        }
    } else {
        const std::string letter = std::is_floating_point_v<Value> ? "f" : std::is_signed_v<Value> ? "i" : "u";
        if (!std::is_same_v<Value, std::uint32_t>) traits["type"] = quoted(letter + std::to_string(8 * sizeof blank));
        if (blank != 0) traits["blank"] = std::to_string(blank);
    }
    return traits;
}

/// The `Io` that notes where each member lies in a record that has its defaults.
struct MemberLister {
    const void* record;
    Fields fields{};
    Manifest manifest{};

    template <class Value>
    void always(const char* key, const Value& value) {
        const auto offset = reinterpret_cast<const char*>(&value) - static_cast<const char*>(record);
        fields.try_emplace(static_cast<std::size_t>(offset), Field{key, sizeof value, traits_of(value)});
    }

    template <class Value>
    void required(const char* key, const Value& value) {
        always(key, value);
    }

    template <class Value>
    void unless(const char* key, const Value& value, const Value&) {
        always(key, value);
    }

    template <class Members>
    void object(const char*, bool, const Members& list_members) {
        list_members(*this);
    }

    template <class Table>
    void list(const char* key, const Run& run, const Table&) {
        always(key, run);
    }
};

void add_rule(const Rule& rule, Traits& traits) {
    const bool has_target = rule.target.index != table_count;
    if (has_target && rule.must != Must::be_text) traits["target"] = quoted(rule.target.tag());
    if (rule.must == Must::be_tile) traits["target"] = quoted("tiles");
    if (rule.must == Must::be_from_1_to) traits["least"] = "1";
    if (rule.must == Must::be_index_or_none) traits["optional"] = "true";
    if (rule.most != 0 && rule.most != UINT32_MAX)
        traits["most"] = std::to_string(rule.must == Must::be_index_or_none ? rule.most - 1 : rule.most);
}

void add_rules(const std::string& tag, std::size_t offset, Field& field) {
    bool is_checked = false;
    for (const Rule& rule : rules) {
        const std::size_t step = rule.must == Must::be_text ? sizeof(Text) : sizeof(std::uint32_t);
        if (rule.table.tag() != tag || rule.offset >= offset + field.size || rule.offset + rule.more * step < offset)
            continue;
        add_rule(rule, field.traits);
        is_checked = true;
    }
    const auto type = field.traits.find("type");
    const bool points = type != field.traits.end() && (type->second == quoted("text") || type->second == quoted("run"));
    if (points && !is_checked) throw std::runtime_error(tag + "." + field.name + " needs a row in manifest_rules.hpp");
}

template <class Record>
Fields fields_of(const std::string& tag, const TableView<Record>&) {
    Record record{};
    MemberLister lister{&record};
    if constexpr (std::is_arithmetic_v<Record> || std::is_same_v<Record, Text>) {
        lister.always("value", record);
    } else {
        members(lister, record);
    }
    if constexpr (std::is_same_v<Record, LayoutRecord>) {
        bake_members(lister, record);
        record.kind = LayoutKind::packed;  // which has more members
        members(lister, record);
    }
    for (std::size_t offset = 0; offset < sizeof record; offset += lister.fields[offset].size) {
        const Field reserved{"reserved" + std::to_string(offset), sizeof(std::uint32_t), {}};
        add_rules(tag, offset, lister.fields.try_emplace(offset, reserved).first->second);
    }
    return lister.fields;
}

std::string javascript_field(const Field& field) {
    std::string traits;
    for (const auto& [key, value] : field.traits) traits += (traits.empty() ? " " : ", ") + key + ": " + value;
    return field.name + ": {" + traits + (traits.empty() ? "}" : " }");
}

std::string python_field(const Field& field) {
    std::string name, traits;
    for (const char letter : field.name) {
        if (std::isupper(letter) != 0) name += '_';
        name += static_cast<char>(std::tolower(letter));
    }
    for (const auto& [key, value] : field.traits)
        traits += (traits.empty() ? "" : ", ") + key + "=" + (value == "true" ? "True" : value);
    return name + (name == "pass" ? "_" : "") + "=Field(" + traits + ")";
}

struct Language {
    std::string path, head, record_start, record_end, tail;
    std::string (*field)(const Field&);
};

const Language languages[] = {
    {"js/records.js",
     "// Generated from the C++ runtime's records. To update it, build the CMake target write_record_tables.\n\n"
     "/** @type {Record<string, Record<string, Partial<import(\"./tables.js\").Field>>>} */\n"
     "export const RECORDS = {\n",
     "{ ", " },", "};\n", javascript_field},
    {"python/atlasbake/records.py",
     "\"\"\"Generated from the C++ runtime's records. To update it, build the CMake target "
     "write_record_tables.\"\"\"\n\n"
     "from .tables import Field\n\n"
     "RECORDS: dict[str, dict[str, Field]] = {\n",
     "dict(", "),", "}  # fmt: skip\n", python_field},
};

std::string source_in(const Language& language) {
    constexpr std::size_t columns = 120;
    std::string source = language.head;
    Manifest().for_each([&](const std::string& tag, const auto& table) {
        if (tag == "STRS") return;
        const Fields fields = fields_of(tag, table);
        std::string line = "    " + quoted(tag) + ": " + language.record_start;
        for (const auto& [offset, field] : fields) {
            const std::string text =
                language.field(field) + (offset == fields.rbegin()->first ? language.record_end : ",");
            if (line.size() + text.size() >= columns) {
                source += line + "\n";
                line = "       ";
            }
            line += (offset == 0 ? "" : " ") + text;
        }
        source += line + "\n";
    });
    return source + language.tail;
}

}  // namespace

int main(int count, char** arguments) try {
    if (count < 2) throw std::runtime_error("usage: record_tables LOADERS [write]");
    for (const Language& language : languages) {
        const std::string path = arguments[1] + ("/" + language.path), source = source_in(language);
        if (count > 2) std::ofstream(path, std::ios::binary) << source;
        std::ifstream file(path, std::ios::binary);
        if (std::string(std::istreambuf_iterator<char>(file), {}) != source)
            throw std::runtime_error(path + " is out of date; build the CMake target write_record_tables");
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
