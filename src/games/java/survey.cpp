// Decides which version of the game a stack is for. Overlays, model rules and checks all follow that one answer.
#include <algorithm>

#include "base/files.hpp"
#include "base/json_reader.hpp"
#include "base/strings.hpp"
#include "games/java/java.hpp"
#include "games/java/pack_metadata.hpp"
#include "games/java/source_tree.hpp"

namespace atlasbake::games::java {
namespace {

using base::join_path;
using base::Json;

/// These run from the weakest to the strongest. The stack takes the highest format among its strongest hints.
enum class HintSource { pack_metadata, mod_metadata, game_assets };

struct Hint {
    HintSource source;
    PackFormat format;
    std::string origin;
};

/// Reads the files that name a version. Mistakes in them are reported when the pack is scanned, or not at all.
class HintReader {
public:
    HintReader(const Pack& pack, std::vector<Hint>& hints) : pack_(pack), hints_(hints) {}

    void read() {
        const bool is_the_game = holds_game(pack_.folders, pack_.root);
        if (is_the_game && read_game_version()) return;
        const std::size_t earlier = hints_.size();
        for (const std::string& root : resource_roots(pack_.folders, pack_.root)) {
            add(is_the_game ? HintSource::game_assets : HintSource::pack_metadata,
                declared_format(json_of(join_path(root, "pack.mcmeta"))), "pack.mcmeta");
            if (!is_the_game) read_mod(root);
        }
        if (!is_the_game || hints_.size() != earlier) return;
        add(HintSource::game_assets, format_by_textures([&](std::string_view path) {
                return pack_.folders.has_file(pack_.root, join_path("assets/minecraft/textures", path));
            }),
            "textures");
    }

private:
    bool add(HintSource source, std::optional<PackFormat> format, std::string_view file) {
        if (format) hints_.push_back({source, *format, base::format("from the {} of {}", file, pack_.name)});
        return format.has_value();
    }

    std::string text_of(const std::string& path) {
        if (!pack_.folders.has_file(pack_.root, path)) return "";
        return pack_.folders.peek(join_path(pack_.root, path), content::max_metadata_size);
    }

    Json json_of(const std::string& path) {
        const std::string text = text_of(path);
        Json root;
        base::Diagnostics ignored;
        if (!text.empty())
            base::attempt(ignored, [&] {
                root = base::parse_json({{}, base::as_bytes(text)}, base::Code::bad_pack_metadata).root;
            });
        return root;
    }

    bool read_game_version() {
        const Json root = json_of("version.json");
        const Json& versions = member_of(root, "pack_version");
        std::string format = versions.text;
        if (format.empty()) format = member_of(versions, "resource").text;
        if (format.empty())
            format = member_of(versions, "resource_major").text + '.' + member_of(versions, "resource_minor").text;
        const auto named = parse_pack_format(format);
        return named && add(HintSource::game_assets, named->format, "version.json");
    }

    /// Reads the range of game versions that a mod asks for. It is built against the first of them.
    void read_mod(const std::string& root) {
        const Json fabric = json_of(join_path(root, "fabric.mod.json"));
        if (const Json* range = member_of(fabric, "depends").get("minecraft"))
            add_range(range->items.empty() ? range->text : range->items[0].text, "fabric.mod.json");
        for (const char* name : {"mods.toml", "neoforge.mods.toml"}) {
            const std::string text =
                base::replace_all(text_of(join_path(join_path(root, "META-INF"), name)), "[[", "\f");
            for (const std::string_view section : base::split(text, '\f')) {
                if (value_of(section, {"modId"}).find("minecraft\"") == 1)
                    add_range(value_of(section, {"versionRange"}), name);
            }
        }
    }

    /// Adds the first version of a range. In a source tree, the build fills that in from gradle.properties.
    void add_range(const std::string& range, std::string_view file) {
        if (range.find('$') == std::string::npos && add(HintSource::mod_metadata, format_mentioned_in(range), file))
            return;
        add(HintSource::mod_metadata,
            format_mentioned_in(value_of(text_of("gradle.properties"),
                                         {"minecraft_version", "minecraft-version", "minecraftVersion", "mc_version"})),
            "gradle.properties");
    }

    /// Returns what follows the = on the first line that sets one of the keys, or "" if none does.
    static std::string value_of(std::string_view text, std::initializer_list<std::string_view> keys) {
        for (const std::string_view line : base::split(text, '\n')) {
            const std::size_t equals = line.find('=');
            if (equals < line.size() - 1 && std::ranges::count(keys, base::trim(line.substr(0, equals))) != 0)
                return std::string(base::trim(line.substr(equals + 1)));
        }
        return "";
    }

    const Pack& pack_;
    std::vector<Hint>& hints_;
};

Hint hint_from_option(const std::string& written, base::Diagnostics& diagnostics) {
    const auto named = parse_pack_format(written);
    if (!named)
        base::fail(
            base::Code::bad_usage, {},
            base::format(
                "--pack-format cannot be {}; use a pack format such as 46 or 69.0, or a game version such as 1.21.4",
                base::quote(written)));
    if (named->guessed)
        diagnostics.add(base::Code::unknown_version, base::Place{},
                        base::format("this release does not know the game version in --pack-format, so format "
                                     "{} is taken; check it, or give the format itself",
                                     named->format.major));
    return {HintSource::game_assets, named->format, "from --pack-format"};
}

}  // namespace

PackFormat settle_version(Stack& stack, base::Diagnostics& diagnostics) {
    std::optional<PackFormat>& settled = stack.data<Data>().format;
    if (settled) return *settled;
    std::vector<Hint> hints;
    const std::string& written = stack.options.game_version;
    if (!written.empty()) hints.push_back(hint_from_option(written, diagnostics));
    for (const Pack& pack : stack.packs) {
        if (pack.game == &game && written.empty()) HintReader(pack, hints).read();
    }
    stack.data<Data>().is_format_named = !hints.empty();
    if (hints.empty()) hints.push_back({{}, newest_format(), "the newest known, since no pack names one"});
    const Hint& best =
        *std::ranges::max_element(hints, {}, [](const Hint& hint) { return std::pair(hint.source, hint.format); });
    if (std::ranges::count(stack.packs, &game, &Pack::game) != 0)
        stack.versions.push_back(base::format("Minecraft Java, {}, {}", describe(best.format), best.origin));
    return settled.emplace(best.format);
}

}  // namespace atlasbake::games::java
