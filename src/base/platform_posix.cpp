#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/files.hpp"
#include "base/platform.hpp"

namespace atlasbake::base {
namespace {

constexpr std::size_t huge_page = 2 << 20;

std::atomic<bool> interrupted{false};

[[noreturn]] void throw_error(int number = errno) {
    throw std::system_error(number, std::generic_category());
}

int descriptor(std::intptr_t handle) {
    return static_cast<int>(handle);
}

int open_to_read(const std::string& path) {
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) throw_error();
    return file;
}

std::uint64_t size_of_regular(int file) {
    struct stat status {};
    if (fstat(file, &status) != 0) throw_error();
    if (!S_ISREG(status.st_mode)) throw_error(S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP);
    return static_cast<std::uint64_t>(status.st_size);
}

/// Left alone, glibc's heap grows and shrinks a page at a time, and the faults take an eighth of a small bake.
void tune_heap() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    constexpr std::size_t roomy = 4 * huge_page;
    mallopt(M_TOP_PAD, roomy);
    mallopt(M_MMAP_THRESHOLD, 2 * roomy);
    // A huge page must be aligned and untouched. So take a stretch of the heap, mark it, and give back all of it but
    // the part before the first boundary.
    static void* volatile skipped = std::malloc(roomy + huge_page);
    mallopt(M_MMAP_THRESHOLD, roomy / 2);
    if (skipped == nullptr) return;
    const std::size_t gap = huge_page - reinterpret_cast<std::uintptr_t>(skipped) % huge_page;
    madvise(static_cast<char*>(skipped) + gap, roomy, MADV_HUGEPAGE);
    skipped = std::realloc(skipped, gap);
#endif
}

}  // namespace

File File::open(const std::string& path) {
    File file(open_to_read(path));
    file.size_ = size_of_regular(descriptor(file.handle_));
    return file;
}

std::uint64_t File::read_start(const std::string& path, std::span<std::uint8_t> out) {
    const File file(open_to_read(path));
    // A read that comes up short has found the size, which saves one system call in four on a pack of pixel art.
    const ssize_t got = pread(descriptor(file.handle_), out.data(), out.size(), 0);
    if (got > 0 && static_cast<std::size_t>(got) < out.size()) return static_cast<std::uint64_t>(got);
    const std::uint64_t size = size_of_regular(descriptor(file.handle_));
    const std::size_t filled = got > 0 ? out.size() : file.read_at(0, out);
    return filled < out.size() ? filled : std::max<std::uint64_t>(size, filled);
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

// std::filesystem takes three times as long, building a path for each entry.
std::vector<FolderEntry> read_folder(const std::string& path) {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.empty() ? "." : path.c_str()), closedir);
    if (!folder) throw_error();
    std::vector<FolderEntry> entries;
    while (const dirent* entry = (errno = 0, readdir(folder.get()))) {
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..") continue;
        const auto mode = [&](int flags) {
            struct stat status {};
            return fstatat(dirfd(folder.get()), entry->d_name, &status, flags) == 0 ? status.st_mode : 0;
        };
        const bool is_link = entry->d_type == DT_UNKNOWN ? S_ISLNK(mode(AT_SYMLINK_NOFOLLOW)) : entry->d_type == DT_LNK;
        const bool is_folder = is_link || entry->d_type == DT_UNKNOWN ? S_ISDIR(mode(0)) : entry->d_type == DT_DIR;
        entries.push_back({std::string(name), is_folder, is_link});
    }
    if (errno != 0) throw_error();
    return entries;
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

void* allocate_large(std::size_t size) {
    const bool huge = size >= huge_page;
    void* memory = nullptr;
    if (posix_memalign(&memory, huge ? huge_page : 64, size) != 0) return nullptr;
#ifdef MADV_HUGEPAGE
    if (huge) madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

unsigned core_count() {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

std::thread start_on_another_core(std::function<void()> work) {
#ifdef __GLIBC__
    cpu_set_t allowed;
    const int here = sched_getcpu();
    if (here >= 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) > 1) {
        cpu_set_t elsewhere = allowed;
        CPU_CLR(here, &elsewhere);
        const auto move = [allowed, elsewhere](pthread_t thread) {
            pthread_setaffinity_np(thread, sizeof elsewhere, &elsewhere);
            pthread_setaffinity_np(thread, sizeof allowed, &allowed);  // it has moved, and is free again
        };
        // Parent and child share a core at first, so whichever of them runs moves the child.
        std::thread thread([move, here, run = std::move(work)] {
            if (sched_getcpu() == here) move(pthread_self());
            run();
        });
        move(thread.native_handle());
        return thread;
    }
#endif
    return std::thread(std::move(work));
}

bool is_terminal(std::FILE* stream) {
    const char* const kind = std::getenv("TERM");
    return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::vector<std::string> start_process(int argc, char** argv) {
    tune_heap();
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
