#include "base/pack_format.hpp"

#include <array>

#include "base/bytes.hpp"
#include "base/strings.hpp"

namespace atlasbake::base {
namespace {

struct Release {
    std::array<std::uint64_t, 3> version;
    std::uint32_t format;
};

// The first game version of each format.
constexpr std::array<Release, 25> releases{{
    {{1, 6, 0}, 1},   {{1, 9, 0}, 2},   {{1, 11, 0}, 3},   {{1, 13, 0}, 4},  {{1, 15, 0}, 5},
    {{1, 16, 2}, 6},  {{1, 17, 0}, 7},  {{1, 18, 0}, 8},   {{1, 19, 0}, 9},  {{1, 19, 3}, 12},
    {{1, 19, 4}, 13}, {{1, 20, 0}, 15}, {{1, 20, 2}, 18},  {{1, 20, 3}, 22}, {{1, 20, 5}, 32},
    {{1, 21, 0}, 34}, {{1, 21, 2}, 42}, {{1, 21, 4}, 46},  {{1, 21, 5}, 55}, {{1, 21, 6}, 63},
    {{1, 21, 7}, 64}, {{1, 21, 9}, 69}, {{1, 21, 11}, 75}, {{26, 1, 0}, 84}, {{26, 2, 0}, 88},
}};
/// The last patch of 1.6 to 1.21, after which versions are year.release.
constexpr std::array<std::uint64_t, 16> last_patches{4, 10, 9, 4, 2, 2, 2, 2, 4, 2, 5, 1, 2, 4, 6, 11};
constexpr std::uint64_t first_year = 26;
constexpr std::uint64_t first_format_with_minor = 65;

bool is_known(const std::array<std::uint64_t, 3>& version) {
    if (version[0] == 1) return version[1] - 6 < last_patches.size() && version[2] <= last_patches[version[1] - 6];
    return std::ranges::count(releases, std::array<std::uint64_t, 3>{version[0], version[1], 0}, &Release::version) !=
           0;
}

}  // namespace

std::optional<GameFormat> parse_pack_format(std::string_view text) {
    const auto parts = split(text, '.');
    std::array<std::uint64_t, 3> numbers{};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto number = parse_whole(parts[index]);
        if (!number || *number > UINT32_MAX || index == numbers.size()) return std::nullopt;
        numbers[index] = *number;
    }
    if (parts.size() == 1 || (parts.size() == 2 && (numbers[0] >= first_format_with_minor || numbers[1] == 0))) {
        return GameFormat{{u32(numbers[0]), u32(numbers[1])}};
    }
    if (numbers[0] != 1 && numbers[0] < first_year) return std::nullopt;
    const auto later = std::ranges::upper_bound(releases.begin() + 1, releases.end(), numbers, {}, &Release::version);
    return GameFormat{{(later - 1)->format, 0}, !is_known(numbers)};
}

}  // namespace atlasbake::base
