#include "base/hash.hpp"

#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

namespace atlasbake::base {

std::uint64_t hash_bytes(ByteView bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace atlasbake::base
