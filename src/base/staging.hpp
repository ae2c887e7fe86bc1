// Outputs are written under temporary names and renamed together, so that a failure changes none of them.
// They can be rebuilt, so nothing waits for the disk.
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

/// Every failure is thrown as cannot-write.
class StagedFile {
public:
    explicit StagedFile(std::string target);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    const std::string& target() const { return target_; }
    /// Fixes the length. Threads may then fill in their own parts.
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

    /// Makes the folder if need be, and clears it of what killed runs left behind.
    StagedFile& add(const std::string& path);
    void add(const std::string& path, std::string_view content) { add(path).append(as_bytes(content)); }
    /// A file that every commit touches, for Make to compare times with. What it holds is kept.
    void add_stamp(const std::string& path);

    /// One that was added.
    StagedFile& at(const std::string& path) { return *std::ranges::find(files_, path, &StagedFile::target); }

    /// Renames in the order of adding. A file that would not change is left untouched, so that nothing relinks.
    std::vector<Written> commit();

private:
    std::set<std::string> folders_;
    std::deque<StagedFile> files_;
};

/// Waits until no other bake is changing this file, and keeps them from it while the result lasts.
std::shared_ptr<void> claim_file(const std::string& path);

/// Stages and commits one file.
Written write_file(const std::string& path, std::string_view content);

}  // namespace atlasbake::base
