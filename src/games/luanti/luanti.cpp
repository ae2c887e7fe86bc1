// Finds the files of Luanti's packs, games and mods, and ranks them as the engine does.
#include <array>
#include <bitset>
#include <iterator>
#include <utility>

#include "base/strings.hpp"
#include "games/luanti/luanti.hpp"

namespace atlasbake::games::luanti {
namespace {

using base::join_path;

constexpr std::array media_folders{"textures", "sounds", "media", "models", "locale", "fonts"};

constexpr std::size_t most_mods = 4096;

struct Mod {
    std::string folder, name;
    std::vector<std::string> dependency_names{};
    std::bitset<most_mods> depends_on{};       ///< a bit for each mod that it depends on, directly or not
    bool is_started = false, is_done = false;  ///< how far `depends_on` is filled in
};

using ModsByName = std::unordered_map<std::string_view, std::size_t>;

bool is_luanti_clutter(std::string_view path) {
    const auto parts = base::split(path, '/');
    const auto has_folder = [&](std::string_view name) {
        return std::count(parts.begin(), parts.end() - 1, name) != 0;
    };
    if (std::any_of(parts.begin(), parts.end() - 1, [](std::string_view part) { return part.starts_with('_'); }))
        return true;
    const bool is_preview =
        has_folder("menu") || has_folder("screenshots") || base::ascii_lower(parts.back()).starts_with("screenshot");
    return is_preview && !has_folder("textures");
}

/// True for a mod or modpack, including those from before the .conf files.
bool is_mod_folder(const Folders& folders, const std::string& folder) {
    return std::ranges::any_of(std::array{"mod.conf", "modpack.conf", "modpack.txt", "depends.txt"},
                               [&](const char* marker) { return folders.has_file(folder, marker); }) ||
           (folders.has_file(folder, "init.lua") && folders.has_folder(folder, "textures"));
}

Evidence recognise_luanti(const Folders& folders, const std::string& folder) {
    for (const char* marker : {"texture_pack.conf", "game.conf", "mod.conf", "modpack.conf"}) {
        if (folders.has_file(folder, marker)) return Evidence::marker_file;
    }
    if (folders.has_folder(folder, "assets")) return Evidence::none;
    // A game's mods/ has no mark of its own, but most folders in it are mods. A single one is found as a wrapped mod.
    std::size_t inner = 0, mods = 0;
    for (const base::FolderEntry& entry : folders.list(folder)) {
        if (!entry.is_folder && content::image_extension_of(entry.name) && !is_luanti_clutter(entry.name))
            return Evidence::none;
        inner += entry.is_folder ? 1 : 0;
        mods += entry.is_folder && is_mod_folder(folders, join_path(folder, entry.name)) ? 1 : 0;
    }
    return is_mod_folder(folders, folder) || (inner > 1 && 2 * mods >= inner) ? Evidence::folders : Evidence::none;
}

/// Fills in `depends_on` for one mod and all that it depends on.
void follow_dependencies(std::vector<Mod>& mods, const ModsByName& by_name, Mod& mod) {
    if (std::exchange(mod.is_started, true)) return;
    for (std::vector<const Mod*> waiting{&mod}; !waiting.empty();) {
        const Mod& dependent = *waiting.back();
        waiting.pop_back();
        for (const std::string& name : dependent.dependency_names) {
            const auto found = by_name.find(name);
            if (found == by_name.end() || mod.depends_on[found->second]) continue;
            Mod& next = mods[found->second];
            follow_dependencies(mods, by_name, next);
            mod.depends_on.set(found->second);
            if (next.is_done) {
                mod.depends_on |= next.depends_on;
            } else {
                waiting.push_back(&next);  // only a circle leads back to a mod that is not done
            }
        }
    }
    mod.is_done = true;
}

/// Lists the files of one pack.
struct Scanner {
    Pack& pack;
    Stack& stack;
    base::Diagnostics& diagnostics;

    /// True for a file in a folder that `extract` wrote, which is a pack of its own and has a config at its root.
    bool is_extracted(const std::string& top, std::string_view path) {
        for (auto slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/', slash + 1)) {
            if (pack.folders.has_file(join_path(top, path.substr(0, slash)), "atlasbake.json")) return true;
        }
        return false;
    }

    /// Lists the images below `top`. The lower `tier` wins, then the shallower folder, and only then the extension.
    void scan_media(const std::string& top, std::uint32_t tier, bool has_overrides) {
        pack.folders.walk(top, [&](const std::string& stored, std::string_view path) {
            if (is_extracted(top, path)) return;
            if (is_luanti_clutter(packs::path_below(top == pack.root ? top : base::parent_of(top), stored))) return;
            if (has_overrides && base::file_name(path) == "override.txt")
                stack.data<Data>().override_files[&pack].push_back(stored);
            pack.add(stored, base::file_name(path),
                     tier * base::u32(packs::max_folder_depth) + base::u32(std::ranges::count(path, '/')));
        });
    }

    Mod read_mod(const std::string& folder) {
        Mod mod{folder, std::string(base::file_name(folder))};
        for (const std::string name : {"mod.conf", "depends.txt"}) {
            if (!pack.folders.has_file(folder, name)) continue;
            const auto text = pack.read_settings(join_path(folder, name), diagnostics);
            bool in_list = name == "depends.txt";  // a value in triple quotes runs over several lines
            for (std::size_t index = 0; text && index < text->line_count(); ++index) {
                std::string_view line = text->line(index);
                if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
                    const std::string key = base::ascii_lower(base::trim(line.substr(0, equals)));
                    line.remove_prefix(equals + 1);
                    if (key == "name") mod.name = base::trim(line);
                    in_list = key == "depends" || key == "optional_depends";
                }
                if (!in_list) continue;
                for (const std::string_view word : base::split(line, ','))
                    mod.dependency_names.emplace_back(base::trim(word.substr(0, word.find('?'))));
            }
        }
        return mod;
    }

    void find_mods(const std::string& folder, bool holds_mods, std::vector<Mod>& mods) {
        const auto has_file = [&](const char* name) { return pack.folders.has_file(folder, name); };
        const bool looks_like_one =
            has_file("mod.conf") || has_file("init.lua") || pack.folders.has_folder(folder, "textures");
        if (!holds_mods && looks_like_one && !has_file("modpack.conf") && !has_file("modpack.txt"))
            return mods.push_back(read_mod(folder));
        for (const base::FolderEntry& entry : pack.folders.list(folder)) {
            if (entry.is_folder) find_mods(join_path(folder, entry.name), false, mods);
        }
    }

    void read_declared_strips(const std::string& mod) {
        pack.folders.walk(mod, [&](const std::string& stored, std::string_view) {
            if (!stored.ends_with(".lua")) return;
            for (auto& [name, strip] : find_declared_strips(pack.folders.peek(stored, packs::max_document_size)))
                stack.strips.try_emplace(std::move(name), strip);
        });
    }

    void scan() {
        const std::string& root = pack.root;
        if (pack.folders.has_file(root, "texture_pack.conf")) return scan_media(root, 0, true);

        std::vector<Mod> mods;
        const bool is_game = pack.folders.has_file(root, "game.conf");
        if (is_game && pack.folders.has_folder(root, "textures")) scan_media(join_path(root, "textures"), 0, true);
        if (is_game && pack.folders.has_folder(root, "mods")) find_mods(join_path(root, "mods"), true, mods);
        if (!is_game) find_mods(root, false, mods);
        if (mods.size() > most_mods) {
            base::fail(base::Code::limit_exceeded, pack.place(),
                       base::format("this game has over {} mods; leave some out", most_mods));
        }
        ModsByName by_name;
        for (const Mod& mod : mods) by_name.emplace(mod.name, &mod - mods.data());
        for (Mod& mod : mods) follow_dependencies(mods, by_name, mod);

        std::vector<PackFile>& files = pack.files;
        std::vector<const Mod*> owners(files.size());  // each file's mod, or null if it is the game's own
        for (const Mod& mod : mods) {
            // A mod has more dependencies than any mod that it depends on, so it gets a lower tier and wins.
            const auto tier = base::u32(1 + mods.size() - mod.depends_on.count());
            for (const char* media : media_folders) {
                if (pack.folders.has_folder(mod.folder, media)) scan_media(join_path(mod.folder, media), tier, false);
            }
            owners.resize(files.size(), &mod);
            read_declared_strips(mod.folder);
        }
        std::unordered_map<std::string_view, std::size_t> winners;
        for (std::size_t index = 0; index < files.size(); ++index) {
            if (files[index].role != PackFile::Role::image) continue;
            std::size_t& winner = winners.try_emplace(files[index].name, index).first->second;
            if (files[index].rank < files[winner].rank) winner = index;
        }
        for (std::size_t index = 0; index < files.size(); ++index) {
            if (files[index].role != PackFile::Role::image || owners[index] == nullptr) continue;
            const Mod* const winner = owners[winners.at(files[index].name)];
            if (winner == nullptr || winner->depends_on[base::u32(owners[index] - mods.data())])
                stack.data<Data>().outranked.emplace(&pack, files[index].stored);
        }
    }
};

void scan_luanti(Pack& pack, Stack& stack, base::Diagnostics& diagnostics) {
    Scanner{pack, stack, diagnostics}.scan();
}

/// Lets a plain pack's files replace those of a Luanti pack below it by their bare names, since Luanti needs no
/// texture_pack.conf.
void adopt_plain_pack(const Pack& below, Pack& pack) {
    if (is_game_content(below)) pack.conventions = below.conventions;
    std::vector<PackFile> renamed;
    for (PackFile& file : pack.files) {
        const std::string stem(base::file_name(file.name));
        if (stem == file.name || !file.is_block || !below.images.contains(stem) || is_luanti_clutter(file.path))
            continue;
        renamed.push_back(file);
        renamed.back().name = stem;
        renamed.back().rank += base::u32(std::ranges::count(file.name, '/')) << 12;
        file.is_block = false;
    }
    pack.files.insert(pack.files.end(), renamed.begin(), renamed.end());
    pack.choose_winners();
}

void link_packs(Stack& stack, base::Diagnostics& diagnostics) {
    Data& data = stack.data<Data>();
    for (Pack& pack : stack.packs) {
        // A Luanti texture pack needs no mark, so any pack that no game has claimed may be one.
        const bool is_unclaimed = pack.game == stack.games.back();
        for (const Pack& below : std::span(stack.packs.data(), &pack)) {
            if (is_unclaimed && below.game == &game) adopt_plain_pack(below, pack);
        }
        if (is_unclaimed) data.override_files[&pack] = pack.folders.listed_as("override.txt");
        std::vector<content::FaceOverride> overrides;
        for (const std::string& stored : data.override_files[&pack]) {
            if (const auto text = pack.read_settings(stored, diagnostics))
                std::ranges::move(parse_overrides(text, diagnostics), std::back_inserter(overrides));
        }
        pack.has_blocks |= !overrides.empty();
        if (!overrides.empty()) data.overrides.push_back(std::move(overrides));
    }
}

void read_overrides(const packs::Reading& reading) {
    reading.content.overrides = reading.stack.data<Data>().overrides;
}

}  // namespace

bool is_game_content(const Pack& pack) {
    return pack.game == &game && !pack.folders.has_file(pack.root, "texture_pack.conf");
}

const packs::Game game{.name = "luanti",
                       .conventions = {.names_a_strip = is_named_as_animation, .reads_mcmeta = false},
                       .recognise = recognise_luanti,
                       .scan = scan_luanti,
                       .link = link_packs,
                       .read = read_overrides,
                       .check = check};

}  // namespace atlasbake::games::luanti
