// All that the baker needs of the operating system beyond the standard library. Paths are UTF-8 throughout.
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

namespace atlasbake::base {

/// An open file that several threads may read or write at once, each at its own offset.
class File {
public:
    /// Refuses anything but a regular file, since reading a pipe would never end.
    static File open(const std::string& path);
    /// Makes a new file and marks it as in use for as long as it stays open. Nothing if the name is taken.
    static std::optional<File> create_in_use(const std::string& path);

    File(File&& other) noexcept : handle_(std::exchange(other.handle_, -1)), size_(other.size_) {}
    File& operator=(File&&) = delete;
    ~File() { close(); }

    /// When it was opened.
    std::uint64_t size() const { return size_; }
    /// Less than asked only at the end of the file.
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

/// Keeps other bakes that ask for this file waiting, until the result is dropped. Null while another has it.
std::shared_ptr<void> try_claim(const std::string& path);

/// Deletes a file from create_in_use, unless a live process still has it.
void remove_if_abandoned(const std::string& path);
/// Throws if renaming over `path` is bound to fail, as on Windows while another program has it open.
void check_replaceable(const std::string& path);
/// Gives a file the present time, by its file system's own clock.
void touch(const std::string& path);
/// Throws if that is bound to fail.
void check_touchable(const std::string& path);

/// What the system knows of a file's last change, which a program that restores the size and the time cannot hide.
struct FileVersion {
    std::uint64_t identity = 0, size = 0;
    std::chrono::system_clock::time_point written, changed;
    bool is_folder = false;
};

/// Nothing if there is no such file or folder.
std::optional<FileVersion> version_of(const std::string& path);
/// Whether a watch on one file takes no handle, and hears of a write through any of the file's names.
bool can_watch_single_files();

/// Uninitialised memory, in huge pages where there are any, which spares a bake most of its page faults.
std::shared_ptr<void> allocate_pages(std::size_t size);

struct FolderEntry;
/// In any order. std::filesystem builds a path for each entry, which adds a tenth to a pixel-art bake.
std::vector<FolderEntry> read_folder(const std::string& path);

/// True for a terminal that understands escape sequences.
bool is_terminal(std::FILE* stream);

/// Readies the standard streams for UTF-8, and returns the arguments after the program's name.
std::vector<std::string> start_process(int argc, char** argv);
/// After this, the first Ctrl-C only sets interrupt_requested(), so that staged files can be cleared away.
void catch_interrupts();
bool interrupt_requested();

}  // namespace atlasbake::base
