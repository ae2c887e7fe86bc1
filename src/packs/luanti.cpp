// Luanti's packs, games and mods, in which a texture is known by its file name alone.
#include <array>

#include "base/strings.hpp"
#include "packs/kind.hpp"
#include "packs/luanti_overrides.hpp"
#include "packs/luanti_strips.hpp"

namespace atlasbake::packs {
namespace {

using base::join_path;

constexpr std::array media_folders{"textures", "sounds", "media", "models", "locale", "fonts"};

struct Mod {
    std::string folder, name;
    std::vector<std::string> depends{};
    std::vector<bool> beats{};  ///< by mod: whether this one depends on it, through any others
};

bool is_luanti_clutter(std::string_view path) {
    const auto parts = base::split(path, '/');
    const auto has_folder = [&](std::string_view name) {
        return std::count(parts.begin(), parts.end() - 1, name) != 0;
    };
    if (std::any_of(parts.begin(), parts.end() - 1, [](std::string_view part) { return part.starts_with('_'); }))
        return true;
    const bool shows_off =
        has_folder("menu") || has_folder("screenshots") || base::ascii_lower(parts.back()).starts_with("screenshot");
    return shows_off && !has_folder("textures");
}

/// True for a mod or modpack, including those from before the .conf files.
bool is_mod_folder(Folders& folders, const std::string& folder) {
    return std::ranges::any_of(std::array{"mod.conf", "modpack.conf", "modpack.txt", "depends.txt"},
                               [&](const char* marker) { return folders.has_file(folder, marker); }) ||
           (folders.has_file(folder, "init.lua") && folders.has_folder(folder, "textures"));
}

Evidence recognise_luanti(Folders& folders, const std::string& folder) {
    for (const char* marker : {"texture_pack.conf", "game.conf", "mod.conf", "modpack.conf"}) {
        if (folders.has_file(folder, marker)) return Evidence::marker_file;
    }
    if (folders.has_folder(folder, "assets")) return Evidence::none;
    // A game's mods/ has no mark of its own, but most folders in it are mods. A single one is found as a wrapped mod.
    std::size_t inner = 0, mods = 0;
    for (const base::FolderEntry& entry : folders.list(folder)) {
        if (!entry.is_folder && base::image_extension_of(entry.name) && !is_luanti_clutter(entry.name))
            return Evidence::none;
        inner += entry.is_folder ? 1 : 0;
        mods += entry.is_folder && is_mod_folder(folders, join_path(folder, entry.name)) ? 1 : 0;
    }
    return is_mod_folder(folders, folder) || (inner > 1 && 2 * mods >= inner) ? Evidence::folders : Evidence::none;
}

/// What `extract` writes is a pack of its own, whose config lies at its root.
bool is_extracted(Scan& scan, const std::string& top, std::string_view path) {
    for (std::size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string_view::npos;) {
        if (scan.folders.has_file(join_path(top, path.substr(0, slash)), "atlasbake.json")) return true;
    }
    return false;
}

/// Within one `tier`, the shallower folder wins, and only then the extension.
void scan_media(Scan& scan, const std::string& top, std::uint32_t tier, bool has_overrides) {
    scan.folders.walk(top, [&](const std::string& stored, std::string_view path) {
        if (is_extracted(scan, top, path)) return;
        if (is_luanti_clutter(path_below(top == scan.pack.root ? top : base::parent_of(top), stored))) return;
        if (has_overrides && base::file_name(path) == "override.txt") read_overrides(scan, stored);
        scan.add(stored, base::file_name(path),
                 tier * base::u32(max_folder_depth) + base::u32(std::ranges::count(path, '/')));
    });
}

Mod read_mod(Scan& scan, const std::string& folder) {
    Mod mod{folder, std::string(base::file_name(folder))};
    for (const std::string name : {"mod.conf", "depends.txt"}) {
        const auto text = scan.folders.has_file(folder, name) ? scan.read_settings(join_path(folder, name)) : nullptr;
        bool in_list = name == "depends.txt";  // a value in triple quotes runs over several lines
        for (std::size_t index = 0; text && index < text->line_count(); ++index) {
            std::string_view line = text->line(index);
            if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
                const std::string key = base::ascii_lower(base::trim(line.substr(0, equals)));
                line.remove_prefix(equals + 1);
                if (key == "name") mod.name = base::trim(line);
                in_list = key == "depends" || key == "optional_depends";
            }
            for (const std::string_view word : base::split(in_list ? line : "", ','))
                mod.depends.emplace_back(base::trim(word.substr(0, word.find('?'))));
        }
    }
    return mod;
}

void find_mods(Scan& scan, const std::string& folder, bool holds_mods, std::vector<Mod>& mods) {
    const auto has_file = [&](const char* name) { return scan.folders.has_file(folder, name); };
    const bool looks_like_one =
        has_file("mod.conf") || has_file("init.lua") || scan.folders.has_folder(folder, "textures");
    if (!holds_mods && looks_like_one && !has_file("modpack.conf") && !has_file("modpack.txt"))
        return mods.push_back(read_mod(scan, folder));
    for (const base::FolderEntry& entry : scan.folders.list(folder)) {
        if (entry.is_folder) find_mods(scan, join_path(folder, entry.name), false, mods);
    }
}

void follow_dependencies(std::vector<Mod>& mods) {
    std::map<std::string, std::size_t> by_name;
    for (const Mod& mod : mods) by_name.emplace(mod.name, &mod - mods.data());
    for (Mod& mod : mods) {
        mod.beats.resize(mods.size());
        for (std::vector<const Mod*> waiting{&mod}; !waiting.empty();) {
            const Mod* const next = waiting.back();
            waiting.pop_back();
            for (const std::string& name : next->depends) {
                const auto found = by_name.find(name);
                if (found == by_name.end() || mod.beats[found->second]) continue;
                mod.beats[found->second] = true;
                waiting.push_back(&mods[found->second]);
            }
        }
    }
}

void scan_luanti(Scan& scan) {
    constexpr std::size_t most_mods = 4096;
    const std::string& root = scan.pack.root;
    if (scan.folders.has_file(root, "texture_pack.conf")) return scan_media(scan, root, 0, true);

    scan.pack.is_texture_pack = false;
    std::vector<Mod> mods;
    const bool is_game = scan.folders.has_file(root, "game.conf");
    if (is_game && scan.folders.has_folder(root, "textures")) scan_media(scan, join_path(root, "textures"), 0, true);
    if (is_game && scan.folders.has_folder(root, "mods")) find_mods(scan, join_path(root, "mods"), true, mods);
    if (!is_game) find_mods(scan, root, false, mods);
    if (mods.size() > most_mods) {
        base::fail(base::Code::limit_exceeded, {scan.pack.location, scan.pack.name},
                   base::format("this game has over {} mods; leave some out", most_mods));
    }
    follow_dependencies(mods);

    std::vector<PackFile>& files = scan.pack.files;
    std::vector<const Mod*> owners(files.size());  // by file; null for the game's own
    for (const Mod& mod : mods) {
        // A mod has more beneath it than any that it depends on.
        const auto tier = base::u32(1 + mods.size() - base::u32(std::ranges::count(mod.beats, true)));
        for (const char* media : media_folders) {
            if (scan.folders.has_folder(mod.folder, media)) scan_media(scan, join_path(mod.folder, media), tier, false);
        }
        owners.resize(files.size(), &mod);
        read_declared_strips(scan, mod.folder);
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
        files[index].may_lose = winner == nullptr || winner->beats[base::u32(owners[index] - mods.data())];
    }
}

/// Luanti needs no texture_pack.conf. So above one of its games, a plain pack's files also go by their bare names.
void adopt_plain_pack(const Pack& game, Pack& pack) {
    if (pack.kind != &plain_kind) return;
    if (!game.is_texture_pack) pack.conventions = game.conventions;
    std::vector<PackFile> renamed;
    for (PackFile& file : pack.files) {
        const std::string stem(base::file_name(file.name));
        if (stem == file.name || !file.is_block || !game.images.contains(stem) || is_luanti_clutter(file.path))
            continue;
        renamed.push_back(file);
        renamed.back().name = stem;
        renamed.back().rank += base::u32(std::ranges::count(file.name, '/')) << 12;
        file.is_block = false;
    }
    pack.files.insert(pack.files.end(), renamed.begin(), renamed.end());
    pack.choose_winners();
}

}  // namespace

const Kind luanti_kind{.name = "luanti",
                       .recognise = recognise_luanti,
                       .scan = scan_luanti,
                       .adopt = adopt_plain_pack,
                       .conventions = {.names_a_strip = is_named_as_animation, .reads_mcmeta = false},
                       .equal_names_are_unranked = true};

}  // namespace atlasbake::packs
