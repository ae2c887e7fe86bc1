#include <fcntl.h>
#include <iconv.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "base/diagnostics.hpp"
#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"

namespace atlasbake::base {
namespace {

std::atomic<bool> interrupted{false};

[[noreturn]] void throw_error(int number = errno) {
    throw std::system_error(number, std::generic_category());
}

int descriptor(std::intptr_t handle) {
    return static_cast<int>(handle);
}

std::chrono::system_clock::time_point time_of(timespec time) {
    using Clock = std::chrono::system_clock;
    return Clock::from_time_t(time.tv_sec) +
           std::chrono::duration_cast<Clock::duration>(std::chrono::nanoseconds(time.tv_nsec));
}

}  // namespace

File File::open(const std::string& path) {
    File file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (file.handle_ < 0 || fstat(descriptor(file.handle_), &status) != 0) throw_error();
    if (!S_ISREG(status.st_mode)) throw_error(S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP);
    file.size_ = static_cast<std::uint64_t>(status.st_size);
    return file;
}

std::optional<File> File::create_in_use(const std::string& path) {
    File file(::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.handle_ < 0 && errno == EEXIST) return std::nullopt;
    if (file.handle_ < 0) throw_error();
    // Another bake may have taken it for a leftover in the moment before the lock.
    flock(descriptor(file.handle_), LOCK_EX);
    struct stat status {};
    if (fstat(descriptor(file.handle_), &status) == 0 && status.st_nlink == 0) return std::nullopt;
    return file;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::uint8_t> out) const {
    std::size_t done = 0;
    while (done < out.size()) {
        const ssize_t got =
            pread(descriptor(handle_), &out[done], out.size() - done, static_cast<off_t>(offset + done));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) throw_error();
        if (got > 0) done += static_cast<std::size_t>(got);
    }
    return done;
}

void File::write_at(std::uint64_t offset, ByteView bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t put =
            pwrite(descriptor(handle_), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (put < 0 && errno != EINTR) throw_error();
        if (put > 0) done += static_cast<std::size_t>(put);
    }
}

void File::reserve([[maybe_unused]] std::uint64_t size) const {
#ifdef __linux__
    // This also keeps ext4 from flushing the whole file when it is renamed over the old one.
    const bool failed = size > 0 && fallocate(descriptor(handle_), 0, 0, static_cast<off_t>(size)) != 0;
    if (failed && (errno == ENOSPC || errno == EFBIG || errno == EDQUOT)) throw_error();
#endif
}

void File::close_and_rename(const std::string& path, const std::string& target) {
    if (std::rename(path.c_str(), target.c_str()) != 0) throw_error();
    close();  // only now, so that the lock lasts as long as the temporary name
}

void File::close() {
    if (handle_ >= 0) ::close(descriptor(std::exchange(handle_, -1)));
}

// The file itself is replaced by a rename, so its folder carries the lock. Where a folder cannot, there is none.
std::shared_ptr<void> try_claim(const std::string& path) {
    const std::shared_ptr<int> folder(new int(::open(join_path(parent_of(path), ".").c_str(), O_RDONLY | O_CLOEXEC)),
                                      [](const int* open) {
                                          if (*open >= 0) ::close(*open);
                                          delete open;
                                      });
    return flock(*folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK ? nullptr : folder;
}

void remove_if_abandoned(const std::string& path) {
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (file < 0) return;
    if (flock(file, LOCK_EX | LOCK_NB) == 0) unlink(path.c_str());
    ::close(file);
}

void check_replaceable(const std::string& path) {
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0) {
        if (errno != ENOENT) throw_error();
    } else if (!S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode)) {
        throw_error(S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP);
    }
}

void touch(const std::string& path) {
    if (utimensat(AT_FDCWD, path.c_str(), nullptr, 0) != 0) throw_error();
}

void check_touchable(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) throw_error();
    if (status.st_uid != geteuid() && access(path.c_str(), W_OK) != 0) throw_error();
}

std::optional<FileVersion> version_of(const std::string& path) {
    struct stat status {};
    if (stat(path.empty() ? "." : path.c_str(), &status) != 0) return std::nullopt;
#ifdef __APPLE__
    const timespec written = status.st_mtimespec, changed = status.st_ctimespec;
#else
    const timespec written = status.st_mtim, changed = status.st_ctim;
#endif
    return FileVersion{status.st_ino, static_cast<std::uint64_t>(status.st_size), time_of(written), time_of(changed),
                       S_ISDIR(status.st_mode)};
}

bool can_watch_single_files() {
#ifdef __linux__
    return true;
#else
    return false;
#endif
}

std::shared_ptr<void> allocate_pages(std::size_t size) {
    constexpr std::size_t huge_page = 2 << 20;
    void* memory = nullptr;
    if (posix_memalign(&memory, size >= huge_page ? huge_page : 64, size) != 0) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (size >= huge_page) madvise(memory, size, MADV_HUGEPAGE);
#endif
    return {memory, std::free};
}

std::string convert_to_utf8(std::string bytes, Charset charset) {
    const char* const name = std::array{"CP1252", "CP437", "UTF-16LE", "UTF-16BE"}[u32(charset)];
    const iconv_t converter = iconv_open("UTF-8", name);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        stop_bake(Code::unreadable_input, {}, base::format("this system's iconv lacks {}; save as UTF-8", name));
    std::string text(3 * bytes.size(), '\0');
    char *in = bytes.data(), *out = text.data();
    std::size_t unread = bytes.size(), room = text.size();
    // What iconv refuses becomes what Windows makes of it, so that a bake is the same on both.
    const std::size_t unit = charset >= Charset::utf16_little ? 2 : 1;
    for (; iconv(converter, &in, &unread, &out, &room) == SIZE_MAX && unread >= unit; in += unit, unread -= unit) {
        const std::string stand_in = unit == 2 ? "\xEF\xBF\xBD" : std::string{'\xC2', *in};
        out += stand_in.copy(out, room);
        room -= stand_in.size();
    }
    iconv_close(converter);
    return {text.data(), out};
}

bool is_terminal(std::FILE* stream) {
    const char* const kind = std::getenv("TERM");
    return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::vector<std::string> start_process(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN);  // a file size limit then fails a write, as a full disk does
    return {argv + std::min(argc, 1), argv + argc};
}

void catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool interrupt_requested() {
    return interrupted;
}

}  // namespace atlasbake::base
