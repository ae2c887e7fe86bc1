// The runtime reports failure through these types. Nothing in it throws.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace atlasbake {

/// Later releases may add codes; these keep their numbers.
enum class ErrorCode {
    cannot_read = 1,           ///< a file is missing or unreadable
    malformed = 2,             ///< a file is cut off, damaged or of another kind
    newer_version = 3,         ///< the manifest needs a newer runtime
    mismatched = 4,            ///< an image and the manifest come from different bakes
    needs_extras = 5,          ///< JSON, PNG or zstd needs its entry in Decoders
    no_context = 6,            ///< no GL context is current, or it is too old
    device_limit = 7,          ///< the atlas has more layers or larger pages than the device allows
    unsupported_encoding = 8,  ///< the device or the call cannot take this encoding
    out_of_memory = 9,
    gl_failure = 10,    ///< the driver refused an upload
    bad_argument = 11,  ///< the request does not fit this atlas
};

struct Error {
    ErrorCode code = ErrorCode::malformed;
    std::string message;  ///< It names the file, the cause and the cure, ready for a log.
};

/// Holds either a value or an Error. Test it before using either.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(const Error& error) : error_(error) {}

    explicit operator bool() const { return value_.has_value(); }
    T& operator*() & { return *value_; }
    const T& operator*() const& { return *value_; }
    T&& operator*() && { return *std::move(value_); }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }
    const Error& error() const { return error_; }

private:
    std::optional<T> value_;
    Error error_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(const Error& error) : error_(error), failed_(true) {}

    explicit operator bool() const { return !failed_; }
    const Error& error() const { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

}  // namespace atlasbake
