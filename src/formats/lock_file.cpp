#include "formats/lock_file.hpp"

#include <set>
#include <tuple>
#include <utility>

#include "base/json_reader.hpp"
#include "base/json_writer.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace atlasbake::formats {
namespace {

using base::Code;

constexpr std::string_view heading = "# atlasbake lock ";
constexpr std::uint64_t lock_version = 1;

struct Line {
    std::uint32_t id;
    std::string name;
};

Line parse_line(const base::Text& text, std::string_view line, std::uint32_t highest_id) {
    const auto refuse = [&](const std::string& message) {
        base::fail(Code::bad_lock, text.place(text.offset_of(line)), message);
    };
    if (line.starts_with("<<<<") || line.starts_with("====") || line.starts_with(">>>>")) {
        refuse("this is a merge conflict marker; keep the lines of both sides, and delete the markers");
    }
    const std::string_view digits = line.substr(0, line.find_first_not_of("0123456789"));
    const std::string_view rest = line.substr(digits.size());
    const std::uint64_t id = base::parse_whole(digits).value_or(0);
    if (id == 0 || id > highest_id || base::leading_space(rest) == 0) {
        refuse(base::format("this line is not an id from 1 to {} and a name; write one such as: 12 \"stone\"",
                            highest_id));
    }

    std::string_view name = base::trim(rest);
    if (std::string_view ahead = name; base::quote_kind(base::take_character(ahead)) == base::Quote::none) {
        return {base::u32(id), std::string(base::trim(name.substr(0, name.find('#'))))};
    }
    std::string quoted;
    try {
        quoted = base::parse_json(base::Text({}, base::as_bytes(name)), Code::bad_lock).root.text;
    } catch (const base::Failure& failure) {
        refuse(failure.diagnostic.message);
    }
    return {base::u32(id), quoted};
}

}  // namespace

bool is_lock_file(const base::Text& text) {
    for (std::size_t index = 0; index < text.line_count(); ++index) {
        std::string_view line = base::trim(text.line(index));
        if (line.starts_with(heading)) return true;
        if (base::ascii_lower(line.substr(0, 5)) == "block") line = base::trim(line.substr(5));
        const std::size_t digits = line.find_first_not_of("0123456789");
        if (digits != 0 && digits != std::string_view::npos && base::leading_space(line.substr(digits)) != 0)
            return true;
    }
    return base::trim(text.content()).empty();
}

LockFile::LockFile()
    : text_(base::format("{}{}\n# Texture ids. Commit this file, and never edit a line. In a merge, keep both sides.\n",
                         heading, lock_version)) {}

LockFile::LockFile(const base::Text& text, base::Diagnostics& diagnostics) : LockFile() {
    if (base::trim(text.content()).empty()) return;
    text_ = base::format("{}{}", text.content(), text.content().ends_with('\n') ? "" : "\n");

    std::set<std::pair<bool, std::uint32_t>> taken;
    std::vector<std::tuple<Line, std::size_t, Table*>> losers;
    for (std::size_t index = 0; index < text.line_count(); ++index) {
        const std::string_view line = base::trim(text.line(index));
        if (line.starts_with(heading) && base::parse_whole(line.substr(heading.size())) > lock_version) {
            diagnostics.add(Code::bad_lock, text.place(text.offset_of(line)),
                            "a later atlasbake wrote this lock file; update atlasbake");
            return;
        }
        if (line.empty() || line.starts_with('#')) continue;
        base::attempt(diagnostics, [&] {
            const bool is_block = base::ascii_lower(line.substr(0, 5)) == "block";
            Table& table = is_block ? blocks_ : textures_;
            const Line entry = is_block ? parse_line(text, base::trim(line.substr(5)), (1U << 24) - 1)
                                        : parse_line(text, line, max_locked_id);
            table.next_id = std::max(table.next_id, entry.id + 1);
            if (table.ids.contains(entry.name)) return;
            if (taken.emplace(is_block, entry.id).second) {
                table.ids.emplace(entry.name, entry.id);
            } else {
                losers.emplace_back(entry, text.offset_of(line), &table);
            }
        });
    }
    for (const auto& [entry, offset, table] : losers) {
        if (table->ids.contains(entry.name)) continue;
        diagnostics.add(Code::lock_clash, text.place(offset),
                        base::format("an earlier line has id {}, so {} gets {}; commit the lock file after this bake",
                                     entry.id, base::quote(entry.name), id_in(*table, entry.name)),
                        entry.name);
    }
}

std::uint32_t LockFile::id_of(const std::string& name) {
    return id_in(textures_, name);
}

std::uint32_t LockFile::block_id_of(const std::string& key, std::uint32_t least) {
    blocks_.next_id = std::max(blocks_.next_id, least);
    return id_in(blocks_, key);
}

std::uint32_t LockFile::id_in(Table& table, const std::string& name) {
    const auto [entry, added] = table.ids.try_emplace(name, table.next_id);
    if (added) {
        text_ += base::format("{}{} {}\n", table.prefix, table.next_id++, base::json_line(name));
        added_.push_back(name);
    }
    return entry->second;
}

}  // namespace atlasbake::formats
