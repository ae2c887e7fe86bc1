#include <map>
#include <unordered_set>

#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "formats/generated.hpp"
#include "runtime/manifest_layout.hpp"

namespace atlasbake::formats {
namespace {

// Keywords, and the lower-case names that common headers and compilers define as macros.
constexpr std::string_view reserved_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class compl"
    " concept const consteval constexpr constinit const_cast continue contract_assert co_await co_return co_yield"
    " decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if"
    " inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch"
    " template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq"
    " complex errno far i386 interface linux math_errhandling near pascal small stderr stdin stdout sun unix ";

/// Turns a name into a C++ identifier. It is in lower case, which avoids every upper-case macro.
std::string identifier_of(std::string_view name) {
    const std::string lower = base::ascii_lower(name);
    std::string word;
    for (std::string_view rest = lower; !rest.empty();) {
        const char32_t c = base::take_character(rest);
        if (c >= 0x80) {
            word += 'u' + base::format("{:0{}x}", base::u32(c), c > 0xFFFF ? 6 : 4);
        } else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
            word += static_cast<char>(c);
        } else if (!word.empty() && word.back() != '_') {
            word += '_';
        }
    }
    if (word.ends_with('_')) word.pop_back();
    if (word.empty()) return "unnamed";
    if (word[0] <= '9') return 'n' + word;
    return reserved_words.find(base::format(" {} ", word)) == std::string_view::npos ? word : word + '_';
}

/// Returns the text as a C++ string literal. Its escapes are octal, because a hex one would swallow a following digit.
std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const std::uint8_t byte : base::as_bytes(text)) {
        if (byte >= ' ' && byte <= '~' &&
            std::string_view("\"\\?*").find(static_cast<char>(byte)) == std::string_view::npos) {
            literal += static_cast<char>(byte);
        } else {
            literal += base::format("\\{}{}{}", byte >> 6, byte >> 3 & 7, byte & 7);
        }
    }
    return literal + '"';
}

struct Constant {
    std::string_view name;
    std::uint32_t id;
    std::string identifier{};
};

std::string constants(std::string_view space, std::vector<Constant> list) {
    // A name that is an identifier already has first claim on it. The rest follow by id, and append it on a clash.
    std::unordered_set<std::string> taken;
    for (const bool exact_only : {true, false}) {
        for (Constant& constant : list) {
            if (!constant.identifier.empty()) continue;
            std::string word = identifier_of(constant.name);
            if (exact_only && (word != constant.name || taken.contains(word))) continue;
            while (!taken.insert(word).second)
                word += base::format("{}{}", word.ends_with('_') ? "" : "_", constant.id);
            constant.identifier = word;
        }
    }
    std::string hidden;
    std::string text = base::format("namespace {} {{\n", space);
    std::string restored;
    for (const Constant& constant : list) {
        const std::string& word = constant.identifier;
        text += base::format("inline constexpr ::std::uint32_t {} = {};", word, constant.id);
        text += word == constant.name ? "\n" : base::format("  // {}\n", string_literal(constant.name));
        if (word.ends_with('_') || word == "defined") continue;
        hidden += base::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", word);
        restored += base::format(
            "#pragma pop_macro(\"{0}\")\n#ifdef {0}\ninline constexpr ::std::uint32_t {0}_{{{1}}};\n#endif\n", word,
            constant.id);
    }
    return base::format(
        "// Any name may be a system's macro. Such a constant also goes by its name and an underscore.\n{}\n{}\n{}}}  "
        "// namespace {}\n\n",
        hidden, text, restored, space);
}

}  // namespace

std::string namespace_for(std::string_view stem_name) {
    return identifier_of(base::format("{}_atlas", stem_name));
}

std::string id_header(const Atlas& atlas, const std::string& space, bool embedded) {
    std::vector<Constant> textures;
    std::vector<Constant> blocks;
    std::map<std::string, std::vector<Constant>> slots;
    for (std::uint32_t id = 0; id < atlas.texture_count(); ++id) {
        const std::string_view name = atlas.texture(id).name;
        if (id == 0 || !detail::is_reserved(name)) textures.push_back({name, id});
    }
    for (std::uint32_t index = 0; index < atlas.block_count(); ++index) {
        const Block block = atlas.block_at(index);
        blocks.push_back({block.key.empty() ? block.name : block.key, block.id});
        for (std::uint32_t place = 0; place < block.slot_count; ++place) {
            const Slot slot = atlas.slot_at(block, place);
            slots[identifier_of(slot.name)].push_back({blocks.back().name, slot.texture});
        }
    }
    std::string lists = constants("texture", std::move(textures)) + constants("block", std::move(blocks));
    // Prefixed, since a namespace cannot be hidden from a macro as a constant is.
    for (auto& [name, filled] : slots) lists += constants("slot_" + name, std::move(filled));
    return base::format("{}#pragma once\n\n#include <cstdint>\n{}\nnamespace {} {{\n\n{}{}}}  // namespace {}\n",
                        cpp_banner, embedded ? "\n#include <atlasbake/source.hpp>\n" : "", space, lists,
                        embedded ? "/// The atlas that is compiled into this program, for "
                                   "atlasbake::gl::load.\n::atlasbake::Source embedded();\n\n"
                                 : "",
                        space);
}

void embed_source(const std::string& space, std::span<const MemoryFile> files, const base::ByteSink& out) {
    constexpr std::size_t bytes_per_line = 32;
    constexpr std::size_t much_text = 1 << 20;
    std::string text = base::format("{}#include <atlasbake/source.hpp>\n\nnamespace {} {{\n", cpp_banner, space);
    std::string list;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const base::ByteView bytes(static_cast<const std::uint8_t*>(files[index].bytes.data), files[index].bytes.size);
        text += base::format("\nalignas(16) static const unsigned char file{}[] = {{", index);
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            if (at % bytes_per_line == 0) text += '\n';
            (text += std::to_string(bytes[at])) += ',';
            if (text.size() >= much_text) out(base::as_bytes(std::exchange(text, {})));
        }
        text += "\n};\n";
        list += base::format("        {{{}, {{file{}, sizeof file{}}}}},\n", string_literal(files[index].name), index,
                             index);
    }
    out(base::as_bytes(base::format(
        "{}\n::atlasbake::Source embedded();\n::atlasbake::Source embedded() {{\n    return "
        "::atlasbake::Source(::std::vector<::atlasbake::MemoryFile>{{\n{}    }});\n}}\n\n}}  // namespace {}\n",
        text, list, space)));
}

}  // namespace atlasbake::formats
