// A comparison for people: plain text and Markdown say the same, in different dress.
#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/diff.hpp"

namespace atlasbake::report {
namespace {

using base::byte_size;
using base::cat;

struct Dress {
    std::string_view before_title, after_title, bullet;
    std::size_t most_bytes;                    ///< of one list
    std::string (*literal)(std::string_view);  ///< for anything that a user wrote
};

std::string quoted(std::string_view text) {
    return base::printable(base::quote(text));
}

/// Nothing in a code span is markup, a link or a mention, and only as many backticks as opened it can close it.
std::string code_span(std::string_view text) {
    const std::string in_quotes = quoted(text);
    const std::string inner = in_quotes.substr(1, in_quotes.size() - 2);
    if (inner.empty()) return "nothing";
    std::string fence = "`";
    while (inner.find(fence) != std::string::npos) fence += '`';
    const std::string_view padding = fence.size() > 1 ? " " : "";
    return cat(fence, padding, inner, padding, fence);
}

constexpr Dress plain{"\n", "\n", "  - ", 16 << 10, quoted};
// Eight lists must fit the 65,536 characters of a comment on GitHub.
constexpr Dress markdown{"\n### ", "\n\n", "- ", 4 << 10, code_span};

std::string memory(const Diff& diff) {
    if (diff.bytes_before == diff.bytes_after) return cat(byte_size(diff.bytes_after), ", as before");
    const auto [less, more] = std::minmax(diff.bytes_before, diff.bytes_after);
    return cat(byte_size(diff.bytes_before), " to ", byte_size(diff.bytes_after),
               more == diff.bytes_after ? " (+" : " (-", byte_size(more - less), ')');
}

class Writer {
public:
    explicit Writer(const Dress& dress) : dress_(dress) {}

    std::string write(const Diff& diff) {
        if (diff.identical()) return "No differences.\n";
        const auto verdict = [](bool valid) { return valid ? "stay valid\n" : "must be rebuilt\n"; };
        title("The bakes differ");
        text_ += cat(dress_.bullet, "GPU memory: ", memory(diff), '\n');
        text_ += cat(dress_.bullet, "Meshes that store tiles or UVs ", verdict(diff.valid_by_tile));
        text_ += cat(dress_.bullet, "Meshes that store texture ids ", verdict(diff.valid_by_id));
        list("Layout", diff.layout, [&](const Change& change) { return describe(change); });
        section("Textures", diff.textures, false);
        list("Textures moved", diff.moved, [&](const Move& move) { return describe(move); });
        section("Blocks", diff.blocks, true);
        return text_.substr(1);
    }

private:
    void title(std::string_view text) { text_ += cat(dress_.before_title, text, dress_.after_title); }

    template <class Item, class Describe>
    void list(std::string_view name, const std::vector<Item>& items, const Describe& line_for) {
        if (items.empty()) return;
        title(cat(name, " (", items.size(), ')'));
        const std::size_t end = text_.size() + dress_.most_bytes;
        std::size_t shown = 0;
        for (; shown < items.size(); ++shown) {
            const std::string line = cat(dress_.bullet, line_for(items[shown]), '\n');
            if (text_.size() + line.size() > end) break;
            text_ += line;
        }
        if (shown < items.size())
            text_ += cat(dress_.bullet, "and ", items.size() - shown, " more, which --report json lists\n");
    }

    void section(std::string_view noun, const DiffSection& entries, bool with_ids) {
        const auto line_for = [&](const DiffEntry& entry) {
            std::vector<std::string> changes;
            for (const Change& change : entry.changes) {
                // The hash covers all else about a texture, so it is news only when it stands alone.
                if (change.what != "pixelHash") changes.push_back(describe(change));
                if (change.what == "pixelHash" && changes.empty()) changes.emplace_back("pixels");
            }
            return cat(with_ids ? cat("block ", entry.id, ' ') : "", dress_.literal(entry.name),
                       changes.empty() ? "" : ": ", base::join(changes, "; "));
        };
        list(cat(noun, " added"), entries.added, line_for);
        list(cat(noun, " removed"), entries.removed, line_for);
        list(cat(noun, " changed"), entries.changed, line_for);
    }

    std::string describe(const Change& change) const {
        return cat(change.what, ' ', dress_.literal(change.before), " to ", dress_.literal(change.after));
    }

    std::string describe(const Move& move) const {
        std::vector<std::string> parts;
        if (move.id_before != move.id_after) parts.push_back(cat("id ", move.id_before, " to ", move.id_after));
        if (move.tile_before != move.tile_after)
            parts.push_back(cat("tile ", move.tile_before, " to ", move.tile_after));
        return cat(dress_.literal(move.name), ": ", base::join(parts, "; "));
    }

    const Dress& dress_;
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
