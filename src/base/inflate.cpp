#include "base/inflate.hpp"

#include <new>

#include <libdeflate.h>

namespace atlasbake::base {

Inflater::Inflater() : tables_(libdeflate_alloc_decompressor(), libdeflate_free_decompressor) {
    if (!tables_) throw std::bad_alloc();
}

Inflated Inflater::inflate(ByteView in, std::span<std::uint8_t> out) {
    Inflated result;
    const libdeflate_result status = libdeflate_deflate_decompress_ex(tables_.get(), in.data(), in.size(), out.data(),
                                                                      out.size(), &result.read, &result.written);
    if (status == LIBDEFLATE_SUCCESS) result.status = Inflated::Status::done;
    if (status == LIBDEFLATE_INSUFFICIENT_SPACE) result.status = Inflated::Status::too_long;
    return result;
}

std::uint32_t crc32(ByteView bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

std::uint32_t adler32(ByteView bytes) {
    return libdeflate_adler32(1, bytes.data(), bytes.size());
}

}  // namespace atlasbake::base
