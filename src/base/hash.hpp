#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/bytes.hpp"

namespace atlasbake::base {

/// Returns the XXH3 hash, which is the same on every machine.
std::uint64_t hash_bytes(ByteView bytes);

/// Hashes a sequence of numbers, enums and strings into one value that is the same on every machine.
class Digest {
public:
    Digest() { facts_.reserve(128); }

    template <class... Facts>
    Digest& add(const Facts&... facts) {
        (add_one(facts), ...);
        return *this;
    }

    std::uint64_t value() const { return hash_bytes(as_bytes(facts_)); }

private:
    template <class Fact>
    void add_one(const Fact& fact) {
        if constexpr (std::is_floating_point_v<Fact>) {
            facts_ += as_text(bytes_of(&fact));
        } else if constexpr (std::is_integral_v<Fact> || std::is_enum_v<Fact>) {
            const auto wide = static_cast<std::uint64_t>(fact);  // size_t differs in width between machines
            facts_ += as_text(bytes_of(&wide));
        } else {
            add_one(std::string_view(fact).size());
            facts_ += fact;
        }
    }

    std::string facts_;
};

}  // namespace atlasbake::base
