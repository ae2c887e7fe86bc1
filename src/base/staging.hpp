// Outputs are written under temporary names and renamed together, so that a failure changes none of them.
// They can always be baked again, so we do not wait for them to reach the disk.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/platform.hpp"

namespace atlasbake::base {

/// Holds one output under its temporary name. Any error is thrown as a Failure with the code cannot-write.
class StagedFile {
public:
    explicit StagedFile(std::string target);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    const std::string& target() const { return target_; }
    /// Sets the file's final length. Threads may then fill in their own parts with `write_at`.
    void resize(std::uint64_t size);
    void write_at(std::uint64_t offset, ByteView bytes);
    void append(ByteView bytes);
    ByteSink appender() {
        return [this](ByteView bytes) { append(bytes); };
    }
    std::vector<std::uint8_t> read_back();

private:
    friend class Staging;
    void flush(ByteView more = {});
    bool equals_target() const;

    std::string target_, temporary_, gathered_;
    std::optional<File> file_;
    std::uint64_t size_ = 0;
    bool is_stamp_ = false;
};

struct Written {
    std::string path;
    std::uint64_t size = 0;
    bool changed = false;
};

class Staging {
public:
    Staging() = default;
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    /// Starts an output. Makes its folder if need be, and deletes the temporary files that killed runs left there.
    StagedFile& add(const std::string& path);
    void add(const std::string& path, std::string_view content) { add(path).append(as_bytes(content)); }
    /// Adds a file whose time every commit updates, for Make to compare times with. Its content is left as it is.
    void add_stamp(const std::string& path);

    /// Returns the file staged for `path`, which must have been added.
    StagedFile& at(const std::string& path) { return *std::ranges::find(files_, path, &StagedFile::target); }

    /// Renames the files into place, in the order they were added. Unchanged ones keep their time, so nothing relinks.
    std::vector<Written> commit();

private:
    std::set<std::string> folders_;
    std::deque<StagedFile> files_;
};

/// Waits until no other bake is changing this file, and then locks it until the result is destroyed.
std::shared_ptr<void> claim_file(const std::string& path);

/// Replaces one file in a single step, by staging and committing it.
Written write_file(const std::string& path, std::string_view content);

}  // namespace atlasbake::base
