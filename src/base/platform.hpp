// This is all that the baker needs of the operating system beyond the standard library. Paths are UTF-8 throughout.
// Failures are thrown as std::system_error, for the caller to put into words.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "base/unicode.hpp"

namespace atlasbake::base {

/// Several threads may read or write one File at once, each at its own offset.
class File {
public:
    /// Refuses anything but a regular file, since reading a pipe would never end.
    static File open(const std::string& path);
    /// Makes a new file and marks it as in use for as long as it stays open. Returns nothing if the name is taken.
    static std::optional<File> create_in_use(const std::string& path);

    File(File&& other) noexcept : handle_(std::exchange(other.handle_, -1)), size_(other.size_) {}
    File& operator=(File&&) = delete;
    ~File() { close(); }

    /// Returns the size that the file had when it was opened.
    std::uint64_t size() const { return size_; }
    /// Returns the number of bytes read, which is less than `out` holds only at the end of the file.
    std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const;
    void write_at(std::uint64_t offset, ByteView bytes) const;
    /// Claims the space early where the system can, so that a full disk shows before the work.
    void reserve(std::uint64_t size) const;
    /// Closes the file and moves it from `path` over `target` in one step.
    void close_and_rename(const std::string& path, const std::string& target);
    void close();

private:
    explicit File(std::intptr_t handle) : handle_(handle) {}
    std::intptr_t handle_;
    std::uint64_t size_ = 0;
};

/// Locks a file against other bakes until the result is destroyed. Returns null if another bake holds the lock.
std::shared_ptr<void> try_claim(const std::string& path);

/// Deletes a file from create_in_use, unless a live process still has it.
void remove_if_abandoned(const std::string& path);
/// Throws if renaming over `path` is bound to fail, as on Windows while another program has it open.
void check_replaceable(const std::string& path);
/// Sets a file's modification time to the present, by its file system's own clock.
void touch(const std::string& path);
/// Throws if `touch` is bound to fail on this file.
void check_touchable(const std::string& path);

/// Tells one state of a file from the next. `changed` moves even if a program restores the size and `written`.
struct FileVersion {
    std::uint64_t identity = 0, size = 0;
    std::chrono::system_clock::time_point written, changed;
    bool is_folder = false;
};

/// Returns nothing if there is no such file or folder.
std::optional<FileVersion> version_of(const std::string& path);
/// True if watching a file keeps no handle open, and also notices writes through the file's other hard links.
bool can_watch_single_files();

/// Returns uninitialised memory. It uses huge pages where it can, which spares a bake most of its page faults.
std::shared_ptr<void> allocate_pages(std::size_t size);

/// Converts with the system's own library. Call to_utf8 instead, which leaves UTF-8 alone.
std::string convert_to_utf8(std::string bytes, Charset charset);

/// True for a terminal that understands escape sequences.
bool is_terminal(std::FILE* stream);

/// Readies the standard streams for UTF-8, and returns the arguments after the program's name.
std::vector<std::string> start_process(int argc, char** argv);
/// After this, the first Ctrl-C only sets interrupt_requested(), so that staged files can be cleared away.
void catch_interrupts();
bool interrupt_requested();

}  // namespace atlasbake::base
