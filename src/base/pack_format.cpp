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
constexpr std::array<Release, 23> releases{{
    {{1, 6, 0}, 1},   {{1, 9, 0}, 2},   {{1, 11, 0}, 3},  {{1, 13, 0}, 4},  {{1, 15, 0}, 5},   {{1, 16, 2}, 6},
    {{1, 17, 0}, 7},  {{1, 18, 0}, 8},  {{1, 19, 0}, 9},  {{1, 19, 3}, 12}, {{1, 19, 4}, 13},  {{1, 20, 0}, 15},
    {{1, 20, 2}, 18}, {{1, 20, 3}, 22}, {{1, 20, 5}, 32}, {{1, 21, 0}, 34}, {{1, 21, 2}, 42},  {{1, 21, 4}, 46},
    {{1, 21, 5}, 55}, {{1, 21, 6}, 63}, {{1, 21, 7}, 64}, {{1, 21, 9}, 69}, {{1, 21, 11}, 75},
}};
constexpr Release newest_release{{26, 1, 0}, 84};
constexpr std::uint64_t first_format_with_minor = 65;

}  // namespace

std::optional<PackFormat> parse_pack_format(std::string_view text) {
    const auto parts = split(text, '.');
    std::array<std::uint64_t, 3> numbers{};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto number = parse_whole(parts[index]);
        if (!number || *number > UINT32_MAX || index == numbers.size()) return std::nullopt;
        numbers[index] = *number;
    }
    if (parts.size() == 1 || (parts.size() == 2 && (numbers[0] >= first_format_with_minor || numbers[1] == 0))) {
        return PackFormat{u32(numbers[0]), u32(numbers[1])};
    }
    if (numbers[0] == newest_release.version[0] && numbers[1] == newest_release.version[1])
        return PackFormat{newest_release.format, 0};
    const auto found = std::find_if(releases.rbegin(), releases.rend(),
                                    [&](const Release& release) { return release.version <= numbers; });
    if (numbers[0] != 1 || found == releases.rend()) return std::nullopt;
    return PackFormat{found->format, 0};
}

}  // namespace atlasbake::base
