// A comparison for people: plain text and Markdown say the same, in different markup.

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/diff.hpp"

namespace atlasbake::report {
namespace {

using base::byte_size;

struct Markup {
    std::string_view before_title, after_title, bullet;
    std::size_t most_bytes;                    ///< of one list
    std::string (*literal)(std::string_view);  ///< for anything that a user wrote
};

std::string quoted(std::string_view text) {
    return base::printable(base::quote(text));
}

/// Returns the text as a Markdown code span, in which nothing is markup, a link or a mention. The fence is longer than
/// any run of backticks inside.
std::string code_span(std::string_view text) {
    const std::string in_quotes = quoted(text);
    const std::string inner = in_quotes.substr(1, in_quotes.size() - 2);
    if (inner.empty()) return "nothing";
    std::string fence = "`";
    while (inner.find(fence) != std::string::npos) fence += '`';
    const std::string_view padding = fence.size() > 1 ? " " : "";
    return base::format("{}{}{}{}{}", fence, padding, inner, padding, fence);
}

constexpr Markup plain{"\n", "\n", "  - ", 16 << 10, quoted};
// Twelve lists must fit the 65,536 characters of a comment on GitHub.
constexpr Markup markdown{"\n### ", "\n\n", "- ", 4 << 10, code_span};

std::string memory(const Diff& diff) {
    if (diff.bytes_before == diff.bytes_after) return base::format("{}, as before", byte_size(diff.bytes_after));
    const auto [less, more] = std::minmax(diff.bytes_before, diff.bytes_after);
    return base::format("{} to {}{}{})", byte_size(diff.bytes_before), byte_size(diff.bytes_after),
                        more == diff.bytes_after ? " (+" : " (-", byte_size(more - less));
}

/// Makes one change of neighbours that are alike, such as those of all six faces.
std::vector<Change> merged(const std::vector<Change>& changes) {
    std::vector<Change> fewer;
    for (const Change& change : changes) {
        const bool is_alike = !fewer.empty() && change.remarks.empty() && fewer.back().before == change.before &&
                              fewer.back().after == change.after;
        if (is_alike) {
            fewer.back().what += ", " + change.what;
        } else {
            fewer.push_back(change);
        }
    }
    return fewer;
}

class Writer {
public:
    explicit Writer(const Markup& markup) : markup_(markup) {}

    std::string write(const Diff& diff) {
        if (diff.identical()) return "No differences.\n";
        const auto verdict = [](bool valid) { return valid ? "stay valid\n" : "must be rebuilt\n"; };
        title("The bakes differ");

        text_ += base::format("{}Meshes that store tiles or UVs {}", markup_.bullet, verdict(diff.valid_by_tile));
        text_ += base::format("{}Meshes that store texture ids {}", markup_.bullet, verdict(diff.valid_by_id));
        if (diff.reshaped_blocks() != 0)
            text_ += base::format("{}The shape of {} changed, so meshes with it must be rebuilt\n", markup_.bullet,
                                  base::counted(diff.reshaped_blocks(), "block"));
        text_ += base::format("{}GPU memory: {}\n", markup_.bullet, memory(diff));
        list("Layout", diff.layout, [&](const Change& change) { return describe(change); });
        section("Textures", diff.textures, false);
        list("Textures moved", diff.moved, [&](const Move& move) { return describe(move); });
        section("Blocks", diff.blocks, true);
        list("Blocks moved", diff.moved_blocks, [&](const Move& move) { return describe(move); });
        section("Items", diff.items, false);
        return text_.substr(1);
    }

private:
    void title(std::string_view text) {
        text_ += base::format("{}{}{}", markup_.before_title, text, markup_.after_title);
    }

    template <class Item, class Describe>
    void list(std::string_view name, const std::vector<Item>& items, const Describe& line_for) {
        if (items.empty()) return;
        title(base::format("{} ({})", name, items.size()));
        const std::size_t end = text_.size() + markup_.most_bytes;
        std::size_t shown = 0;
        for (; shown < items.size(); ++shown) {
            const std::string line = base::format("{}{}\n", markup_.bullet, line_for(items[shown]));
            if (text_.size() + line.size() > end) break;
            text_ += line;
        }
        if (shown < items.size())
            text_ += base::format("{}and {} more, which --report json lists\n", markup_.bullet, items.size() - shown);
    }

    void section(std::string_view noun, const DiffSection& entries, bool with_ids) {
        const auto line_for = [&](const DiffEntry& entry) {
            std::vector<std::string> changes;
            for (const Change& change : merged(entry.changes)) {
                // The hash covers all else about a texture, so it is news only when it stands alone.
                if (change.what != "pixelHash") changes.push_back(describe(change));
                if (change.what == "pixelHash" && changes.empty()) changes.emplace_back("pixels");
            }
            return base::format("{}{}{}{}", with_ids ? base::format("block {} ", entry.id) : "",
                                markup_.literal(entry.name), changes.empty() ? "" : ": ", base::join(changes, "; "));
        };
        list(base::format("{} added", noun), entries.added, line_for);
        list(base::format("{} removed", noun), entries.removed, line_for);
        list(base::format("{} changed", noun), entries.changed, line_for);
    }

    std::string describe(const Change& change) const {
        std::vector<std::string> remarks;
        for (const Remark& remark : change.remarks) remarks.push_back(remark.text(markup_.literal));
        if (!remarks.empty()) return base::join(remarks, "; ");
        return base::format("{} {} to {}", change.what, markup_.literal(change.before), markup_.literal(change.after));
    }

    std::string describe(const Move& move) const {
        std::vector<std::string> parts;
        if (move.id_before != move.id_after)
            parts.push_back(base::format("id {} to {}", move.id_before, move.id_after));
        if (move.tile_before != move.tile_after)
            parts.push_back(base::format("tile {} to {}", move.tile_before, move.tile_after));
        return base::format("{}: {}", markup_.literal(move.name), base::join(parts, "; "));
    }

    const Markup& markup_;
    std::string text_;
};

}  // namespace

std::string diff_text(const Diff& diff) {
    return Writer(plain).write(diff);
}

std::string diff_markdown(const Diff& diff) {
    return Writer(markdown).write(diff);
}

}  // namespace atlasbake::report
