#include "catalog/definitions.hpp"

#include <unordered_map>

#include "base/strings.hpp"
#include "catalog/tokens.hpp"
#include "content/names.hpp"

namespace atlasbake::catalog {
namespace {

using base::Code;
using base::quote;
using base::u32;
using content::Block, content::Content, content::TextureRef;
using Tokens = std::span<const Token>;

struct TextureKey {
    std::string_view name, synonym;
    unsigned faces;  ///< a bit per face, in the order of content::face_names
};

// Weakest first. A field is an index here; name and model take the two fields after these.
constexpr std::array<TextureKey, 11> texture_keys{{
    {"texture.all", "", 0b111111},
    {"texture.sides", "", 0b110011},
    {"texture.x", "", 0b000011},
    {"texture.y", "", 0b001100},
    {"texture.z", "", 0b110000},
    {"texture.right", "texture.east", 0b000001},
    {"texture.left", "texture.west", 0b000010},
    {"texture.top", "", 0b000100},
    {"texture.bottom", "", 0b001000},
    {"texture.front", "texture.south", 0b010000},
    {"texture.back", "texture.north", 0b100000},
}};
constexpr std::size_t all_field = 0;
constexpr std::size_t name_field = texture_keys.size();
constexpr std::size_t model_field = name_field + 1;
/// Columns list top, north, south, east, west, bottom.
constexpr std::array<std::size_t, 6> column_fields{7, 10, 9, 5, 6, 8};

constexpr std::string_view examples = R"(write 1: name "Stone", texture.all stone  or  1 stone "Stone" cube stone)";

std::optional<std::size_t> field_of(std::string_view key) {
    for (std::size_t field = 0; field < texture_keys.size() && !key.empty(); ++field) {
        if (key == texture_keys[field].name || key == texture_keys[field].synonym) return field;
    }
    if (key == "name") return name_field;
    if (key == "model") return model_field;
    return std::nullopt;
}

bool is_keyword(const Token& token) {
    const std::string word = base::ascii_lower(token.written);
    return word == "sameas" || field_of(word).has_value();
}

std::string model_name(std::string written) {
    const bool shouted = std::none_of(written.begin(), written.end(), [](char c) { return c >= 'a' && c <= 'z'; });
    if (shouted) written = base::ascii_lower(written);
    constexpr std::string_view prefix = "models.";
    return base::ascii_lower(written).starts_with(prefix) ? written.substr(prefix.size()) : written;
}

std::string_view span_of(Tokens tokens) {
    if (tokens.empty()) return {};
    return {tokens.front().written.data(), tokens.back().written.data() + tokens.back().written.size()};
}

/// Holds what only the parser needs of a block: its place, and its textures by key as written, which `sameas` copies.
struct Entry {
    std::array<std::optional<TextureRef>, texture_keys.size()> textures;
    std::uint32_t file = 0, line = 0;
    bool dropped = false;
};

class Parser {
public:
    Parser(Content& result, const std::vector<std::string>& slots, base::Diagnostics& diagnostics)
        : result_(result), slots_(slots), diagnostics_(diagnostics) {
        std::size_t lines = 0;
        for (const auto& file : result.files) lines += file->line_count();
        lines = std::min<std::size_t>(lines, 1 << 18);  // they may all be blank
        result_.blocks.reserve(lines);
        entries_.reserve(lines);
        entry_indexes_.reserve(lines);
        result_.name_indexes.reserve(lines);
    }

    void parse_file(std::uint32_t file) {
        file_ = file;
        const std::size_t before = entries_.size() + diagnostics_.size();
        if (text().content().find('\0') != std::string_view::npos) {
            diagnostics_.add(Code::definition_syntax, text().place(0),
                             "this is not a text file; give a pack with -p, and save a definition as plain text");
            return;
        }
        for (std::size_t line = 0; line < text().line_count(); ++line) {
            base::attempt(diagnostics_, [&] { parse_line(text().line(line), u32(line + 1)); });
        }
        if (entries_.size() + diagnostics_.size() == before) {
            diagnostics_.add(Code::no_blocks, text().place(0),
                             base::format("this file defines no block; {}", examples));
        }
    }

    void finish() {
        const Block* const first = result_.blocks.data();
        std::erase_if(result_.blocks, [&](const Block& block) { return entries_[u32(&block - first)].dropped; });
    }

private:
    const base::Text& text() const { return *result_.files[file_]; }
    base::Place place(std::string_view part) const { return text().place(text().offset_of(part)); }

    [[noreturn]] void refuse(std::string_view part, const std::string& message,
                             Code code = Code::definition_syntax) const {
        base::fail(code, place(part), message);
    }

    void warn(Code code, std::string_view part, const std::string& message) {
        base::Diagnostic warning(code, place(part), message, base::format("block {}", block_.id));
        warning.block = std::to_string(block_.id);
        diagnostics_.add(std::move(warning));
    }

    TextureRef mention(std::string name, std::string_view part) {
        return result_.refer(std::move(name), file_, text().offset_of(part));
    }

    TextureRef mention(const Token& token) {
        std::string name = content::name_or_expression(base::trim(token.value()));
        if (name.empty() || name.starts_with("atlasbake:")) {
            refuse(token.written, base::format("{} cannot name a texture; give the image's name, such as stone",
                                               quote(token.value())));
        }
        return mention(std::move(name), token.written);
    }

    std::uint32_t block_id(std::string_view written) const {
        const auto id = base::parse_whole(written.starts_with('+') ? written.substr(1) : written);
        if (id && *id <= content::max_block_id) return u32(*id);
        if (written.empty() || written.find_first_not_of("+-.0123456789") != std::string_view::npos) {
            refuse(written, base::format("a block id should stand here, not {}; {}", quote(written), examples));
        }
        refuse(written,
               base::format("{} is not a block id; use a whole number from 0 to {}", quote(written),
                            content::max_block_id),
               Code::block_id);
    }

    void parse_line(std::string_view line, std::uint32_t number) {
        if (line.size() > max_line_length) {
            refuse(line,
                   base::format("this line has {} bytes and the limit is {}; put each block on its own line",
                                line.size(), max_line_length),
                   Code::limit_exceeded);
        }
        line = base::trim(line);
        const std::string_view head = line.substr(0, line.find_first_not_of("+-.0123456789"));
        const std::string_view after_head = base::trim(line.substr(head.size()));
        const bool keyed = !head.empty() && after_head.starts_with(':');
        tokenize(text(), keyed ? after_head.substr(1) : line, tokens_);
        const auto is_comma = [](const Token& token) { return token.kind == Token::Kind::comma; };
        const bool has_comma = !keyed && std::erase_if(tokens_, is_comma) != 0;
        if (!keyed && tokens_.empty()) return;

        const std::string_view id = keyed ? head : tokens_[0].inside;
        block_ = {};
        entry_ = {{}, file_, number, false};
        block_.id = block_id(id);
        set_by_ = {};
        // A bad line still claims its id, so that a later `sameas` does not fail for the same reason.
        entry_.dropped =
            !base::attempt(diagnostics_, [&] { keyed ? parse_keyed(tokens_) : parse_columns(tokens_, has_comma); });
        if (!entry_.dropped) rank_faces(id);
        add_entry(id);
    }

    void parse_columns(Tokens tokens, bool has_comma) {
        const auto is_dotted = [](const Token& token) {
            return base::ascii_lower(token.written).starts_with("texture.");
        };
        if (std::any_of(tokens.begin(), tokens.end(), is_dotted) ||
            (tokens.size() > 1 && (tokens.size() < 5 || has_comma) && is_keyword(tokens[1]))) {
            refuse(tokens[0].written, base::format("a colon is missing after the id; write {}:", block_.id));
        }
        if (tokens.size() < 4) refuse(tokens[0].written, base::format("this line is in neither syntax; {}", examples));
        const Tokens names = tokens.subspan(4);
        if (names.size() > column_fields.size()) {
            refuse(names[column_fields.size()].written,
                   "a block has only six faces; quote a name that has spaces, or delete this");
        }
        block_.key = tokens[1].value();
        block_.name = tokens[2].value();
        block_.model = model_name(tokens[3].value());
        if (names.size() == 1) entry_.textures[all_field] = mention(names[0]);
        for (std::size_t column = 0; names.size() > 1 && column < column_fields.size(); ++column) {
            entry_.textures[column_fields[column]] = mention(names[std::min(column, names.size() - 1)]);
        }
        if (names.size() > 1 && names.size() < column_fields.size()) {
            warn(Code::short_face_list, names.back().written,
                 base::format(
                     "only {} textures are given, so {} fills the rest; list top, north, south, east, west and bottom",
                     names.size(), quote(names.back().value())));
        }
    }

    void parse_keyed(Tokens tokens) {
        std::size_t start = 0;
        std::ptrdiff_t depth = 0;  // an engine's own value may hold commas in brackets
        for (std::size_t at = 0; at <= tokens.size(); ++at) {
            if (at < tokens.size() && tokens[at].kind == Token::Kind::word && !is_keyword(tokens[start])) {
                for (const char c : tokens[at].written)
                    depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
            }
            if (at < tokens.size() && (tokens[at].kind != Token::Kind::comma || depth > 0)) continue;
            if (depth > 0)
                refuse(tokens[start].written, "a bracket in this property is not closed; close it, or quote the value");
            if (at > start) parse_property(tokens[start], tokens.subspan(start + 1, at - start - 1));
            start = at + 1;
            depth = 0;
        }
    }

    void parse_property(const Token& key, Tokens values) {
        const std::string word = base::ascii_lower(key.inside);
        const auto field = field_of(word);
        const auto slot =
            std::ranges::find_if(slots_, [&](const std::string& name) { return word == "texture." + name; });
        if (!field && word != "sameas" && slot == slots_.end()) return keep_for_engine(key, values);
        if (values.empty()) refuse(key.written, base::format("{} has no value; add one after it", quote(key.inside)));
        const bool bare_words =
            field == name_field && std::all_of(values.begin(), values.end(), [](const Token& token) {
                return token.kind == Token::Kind::word && !is_keyword(token);
            });
        if (values.size() > 1 && !bare_words) {
            refuse(values[1].written,
                   base::format("{} takes one value; add a comma before {}, or quote a name that has spaces",
                                quote(key.inside), quote(values[1].written)));
        }
        if (slot != slots_.end()) return set_slot(*slot, values[0]);
        if (!field) return copy_block(values[0]);

        replace(*field, key.written);
        if (field == name_field) {
            block_.name = values.size() == 1 ? values[0].value() : std::string(span_of(values));
        } else if (field == model_field) {
            block_.model = model_name(values[0].value());
        } else {
            entry_.textures[*field] = mention(values[0]);
        }
    }

    void set_slot(const std::string& name, const Token& texture) {
        std::erase_if(block_.slots, [&](const content::Slot& slot) { return slot.name == name; });
        block_.slots.push_back({name, mention(texture)});
    }

    /// Records that `property` now sets a field, and warns if an earlier one on this line did. An empty property stands
    /// for `sameas`.
    void replace(std::size_t field, std::string_view property) {
        if (!set_by_[field].empty()) {
            warn(Code::no_effect, set_by_[field],
                 base::format("{}{}", quote(set_by_[field]),
                              property.empty() ? " is replaced by the sameas after it; put sameas first"
                                               : " is set again later on this line; delete one"));
        }
        set_by_[field] = property;
    }

    void copy_block(const Token& id) {
        const auto found = entry_indexes_.find(block_id(id.inside));
        if (found == entry_indexes_.end()) {
            refuse(id.written,
                   base::format("no earlier line defines block {}; move it up, or correct the id", id.inside),
                   Code::unknown_sameas);
        }
        for (std::size_t field = 0; field < set_by_.size(); ++field) replace(field, {});
        block_.name = result_.blocks[found->second].name;
        block_.model = result_.blocks[found->second].model;
        block_.slots = result_.blocks[found->second].slots;
        entry_.textures = entries_[found->second].textures;
    }

    void keep_for_engine(const Token& key, Tokens values) {
        block_.properties.push_back(
            {key.value(), values.size() == 1 ? values[0].value() : std::string(span_of(values))});
        base::Speller speller(key.inside);
        speller.among(std::array{"name", "model", "sameas"});
        for (const TextureKey& known : texture_keys)
            speller.among(std::array{known.name, known.synonym.empty() ? known.name : known.synonym});

        for (const std::string& slot : slots_) speller.offer("texture." + slot);

        const std::string word = base::ascii_lower(key.inside);
        const Tokens before_last = values.first(values.size() - (values.empty() ? 0 : 1));
        const auto swallowed = std::find_if(before_last.begin(), before_last.end(), is_keyword);
        if (word == "texture" || word.starts_with("texture.")) {
            warn(Code::misspelt_property, key.written,
                 base::format("{} names no face; {}", quote(key.inside),
                              speller.advice("use texture. with all, sides, x, y, z, top, bottom, left, right, front "
                                             "or back, or add a --slot")));
        } else if (!speller.best().empty()) {
            warn(Code::misspelt_property, key.written,
                 base::format("{} is kept as the engine's own property; {}", quote(key.inside), speller.advice("")));
        } else if (swallowed != before_last.end()) {
            warn(Code::no_effect, swallowed->written,
                 base::format("{} is read as part of {}; add a comma before it", quote(swallowed->written),
                              quote(key.inside)));
        }
    }

    void rank_faces(std::string_view id) {
        Block& block = block_;
        block.all = entry_.textures[all_field];
        unsigned taken = 0;
        for (std::size_t field = texture_keys.size(); field-- > 0;) {
            if (!entry_.textures[field]) continue;
            const unsigned won = texture_keys[field].faces & ~taken;
            taken |= won;
            for (std::size_t face = 0; face < block.faces.size(); ++face) {
                if ((won >> face & 1) != 0) block.faces[face] = *entry_.textures[field];
            }
            // Other models may have more than six quads, and those show `all`.
            if (won == 0 && !set_by_[field].empty() && (field != all_field || block.model == content::plain_cube)) {
                warn(Code::no_effect, set_by_[field],
                     base::format("{} is outranked on every face it covers; delete it, or name the faces themselves",
                                  quote(set_by_[field])));
            }
        }

        std::vector<std::string_view> unset;
        for (std::size_t face = 0; face < block.faces.size(); ++face) {
            if ((taken >> face & 1) != 0) continue;
            unset.push_back(content::face_names[face]);
            block.faces[face] = mention(std::string(content::unknown_texture), id);
        }
        if (!unset.empty())
            warn(Code::unset_face, id,
                 base::format("block {} has no texture for {}; add texture.all, or name those faces", block.id,
                              base::join(unset)));
    }

    void add_entry(std::string_view id) {
        const auto [known, added] = entry_indexes_.try_emplace(block_.id, entries_.size());
        if (!added) {
            Entry& earlier = entries_[known->second];
            earlier.dropped = true;
            if (earlier.file == file_) {
                warn(Code::duplicate_block, id,
                     base::format("block {} replaces the one on line {}; renumber or delete one of them", block_.id,
                                  earlier.line));
            }
            known->second = entries_.size();
        }
        entries_.push_back(entry_);
        result_.blocks.push_back(std::move(block_));
    }

    Content& result_;
    const std::vector<std::string>& slots_;
    base::Diagnostics& diagnostics_;
    std::vector<Entry> entries_;  ///< one for each of the result's blocks
    std::unordered_map<std::uint32_t, std::size_t> entry_indexes_;

    // The line in hand.
    std::uint32_t file_ = 0;
    std::vector<Token> tokens_;
    Block block_;
    Entry entry_;
    std::array<std::string_view, model_field + 1> set_by_;
};

}  // namespace

Content parse_definitions(std::vector<base::Text> files, base::Diagnostics& diagnostics,
                          const std::vector<std::string>& slots) {
    Content result;
    for (base::Text& file : files) result.files.push_back(std::make_shared<base::Text>(std::move(file)));
    Parser parser(result, slots, diagnostics);
    for (std::uint32_t file = 0; file < result.files.size(); ++file) parser.parse_file(file);
    parser.finish();
    return result;
}

}  // namespace atlasbake::catalog
