#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace atlasbake::base {

using ByteView = std::span<const std::uint8_t>;

/// A writer calls this with each piece of a file, in order.
using ByteSink = std::function<void(ByteView)>;

/// This allocator leaves new elements uninitialised, since zeroing a buffer that is about to be filled wastes time.
template <class T>
struct UnfilledAllocator : std::allocator<T> {
    template <class U>
    struct rebind {
        using other = UnfilledAllocator<U>;
    };

    template <class U>
    void construct(U* place) noexcept {
        ::new (static_cast<void*>(place)) U;
    }
};

template <class T>
using Buffer = std::vector<T, UnfilledAllocator<T>>;
using ByteBuffer = Buffer<std::uint8_t>;

inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ByteView as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

template <class T>
ByteView bytes_of(const T* first, std::size_t count = 1) {
    return {reinterpret_cast<const std::uint8_t*>(first), count * sizeof(T)};
}

/// This and the readers below return 0 past the end of `bytes`, so a parser need not check the length at each read.
template <class T>
T little_endian(ByteView bytes, std::size_t offset) {
    T value = 0;
    if (offset <= bytes.size() && sizeof value <= bytes.size() - offset)
        std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

inline std::uint32_t u16_at(ByteView bytes, std::size_t offset) {
    return little_endian<std::uint16_t>(bytes, offset);
}

inline constexpr auto u8_at = little_endian<std::uint8_t>;
inline constexpr auto u32_at = little_endian<std::uint32_t>;
inline constexpr auto u64_at = little_endian<std::uint64_t>;

inline std::uint32_t big_endian(ByteView bytes, std::size_t offset, std::size_t size = 4) {
    std::uint32_t value = 0;
    for (std::size_t index = 0; index < size; ++index)
        value = value << 8 | little_endian<std::uint8_t>(bytes, offset + index);
    return value;
}

/// Narrows without a check, so use it only on a count that a limit has already bounded.
template <class T>
constexpr std::uint32_t u32(T value) {
    return static_cast<std::uint32_t>(value);
}

template <class T>
constexpr std::uint8_t u8(T value) {
    return static_cast<std::uint8_t>(value);
}

template <class T>
constexpr T divide_up(T value, T divisor) {
    return (value + divisor - 1) / divisor;
}

}  // namespace atlasbake::base
