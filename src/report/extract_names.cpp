#include "report/extract_config.hpp"

#include <map>
#include <numeric>
#include <set>

#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace atlasbake::report {
namespace {

// A file name has 255 bytes at most, and endings are still to come.
constexpr std::size_t longest_stem = 200;
constexpr std::size_t deepest_stem = 16;

bool is_forbidden(std::string_view character) {
    return std::string_view("/\\:*?\"<>|").find(character) != std::string_view::npos ||
           base::printable(character) != character;
}

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    while (!text.empty()) {
        const std::string_view before = text;
        base::take_character(text);
        characters.push_back(before.substr(0, before.size() - text.size()));
    }
    return characters;
}

/// True for a name such as `con` or `com1`, which Windows takes for a device in any folder and with any extension.
bool is_device(std::string_view part) {
    constexpr std::array<std::string_view, 6> devices{"con", "prn", "aux", "nul", "conin$", "conout$"};
    const std::string word = base::ascii_lower(base::trim(part.substr(0, part.find('.'))));
    const bool is_port =
        (word.starts_with("com") || word.starts_with("lpt")) && word.size() > 3 && base::count_characters(word) == 4 &&
        std::string_view("0123456789\xC2\xB9\xC2\xB2\xC2\xB3").find(word.substr(3)) != std::string_view::npos;
    return is_port || std::find(devices.begin(), devices.end(), word) != devices.end();
}

bool is_safe_part(std::string_view part) {
    const auto characters = characters_of(part);
    return !part.empty() && part.front() != '.' && !is_device(part) &&
           std::none_of(characters.begin(), characters.end(), is_forbidden);
}

/// False for a folder that would not read back. Windows drops a last dot or space, and a pack skips __MACOSX and takes
/// `assets` for a mark of its root.
bool is_safe_folder(std::string_view part) {
    return is_safe_part(part) && part.back() != '.' && part.back() != ' ' && part != "__MACOSX" && part != "assets";
}

bool is_safe(std::string_view name) {
    const auto parts = base::split(name, '/');
    return name.size() <= longest_stem && parts.size() <= deepest_stem && is_safe_part(parts.back()) &&
           std::all_of(parts.begin(), parts.end() - 1, is_safe_folder);
}

/// Returns a name as one file name without folders, in which each unsafe character is escaped as in a URL.
std::string escaped(std::string_view name) {
    std::string stem;
    for (const std::string_view character : characters_of(name)) {
        if (stem.size() >= longest_stem) break;
        if (!is_forbidden(character) && !(stem.empty() && (character == "." || is_device(name)))) {
            stem += character;
            continue;
        }
        for (const char byte : character) stem += '%' + base::format("{:02x}", base::u8(byte));
    }
    return base::composed(stem);  // a hex digit can take the accent that follows it
}

/// Remembers the paths that have been given out, and compares them as a case-insensitive disk would.
class Disk {
public:
    explicit Disk(Siblings siblings) : siblings_(siblings) {}

    bool claim(const std::string& stem) {
        std::vector<std::pair<std::string, std::string>> wanted;
        for (std::size_t slash = stem.find('/'); slash != std::string::npos; slash = stem.find('/', slash + 1)) {
            wanted.emplace_back(base::case_folded(stem.substr(0, slash)), stem.substr(0, slash));
        }
        wanted.emplace_back(base::case_folded(stem + ".png"), "");
        for (const char* ending : {".png.mcmeta", "_n.png", "_n.png.mcmeta", "_s.png", "_s.png.mcmeta"}) {
            if (siblings_ == Siblings::of_a_pack) wanted.emplace_back(base::case_folded(stem + ending), "");
        }
        const auto is_free = [&](const auto& path) {
            const auto taken = paths_.find(path.first);
            return taken == paths_.end() || (!path.second.empty() && taken->second == path.second);
        };
        if (!std::all_of(wanted.begin(), wanted.end(), is_free)) return false;
        paths_.insert(wanted.begin(), wanted.end());
        return true;
    }

private:
    Siblings siblings_;
    /// The keys are case-folded paths. A folder's value is its one allowed spelling, and a file's is empty.
    std::map<std::string, std::string> paths_{{"atlasbake.json", ""}};
};

}  // namespace

std::vector<std::string> file_stems(const std::vector<std::string_view>& names, Siblings siblings) {
    // By name, so that `x` is placed before `x_n`, and ids have no say.
    std::vector<std::size_t> order(names.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return names[a] < names[b]; });

    Disk disk(siblings);
    std::vector<std::string> stems(names.size());
    for (const std::size_t index : order) {
        if (is_safe(names[index]) && disk.claim(std::string(names[index]))) stems[index] = names[index];
    }
    const std::set<std::string_view> known(names.begin(), names.end());
    std::map<std::string, std::size_t> tries;
    for (const std::size_t index : order) {
        if (!stems[index].empty()) continue;
        const std::string flat = escaped(names[index]);
        std::size_t& count = tries[base::case_folded(flat)];
        do {
            stems[index] = ++count == 1 ? flat : base::format("{}~{}", flat, count);
        } while (known.contains(stems[index]) || !disk.claim(stems[index]));
    }
    return stems;
}

}  // namespace atlasbake::report
