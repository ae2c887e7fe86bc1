#include <windows.h>
// shellapi.h needs windows.h to come first.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <system_error>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/native_path.hpp"
#include "base/platform.hpp"
#include "base/unicode.hpp"

namespace atlasbake::base {
namespace {

std::atomic<bool> interrupted{false};

constexpr std::size_t largest_transfer = 1 << 30;
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Throws a Windows error as its portable equivalent, since Windows' own messages come in the local code page.
[[noreturn]] void throw_error(DWORD number = GetLastError()) {
    if (number == ERROR_SHARING_VIOLATION || number == ERROR_USER_MAPPED_FILE) {
        throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy));
    }
    const auto portable = std::system_category().default_error_condition(static_cast<int>(number));
    throw std::system_error(portable.category() == std::generic_category() ? portable.value() : EIO,
                            std::generic_category());
}

HANDLE native(std::intptr_t handle) {
    return reinterpret_cast<HANDLE>(handle);
}

/// Returns the full UTF-16 path with the \\?\ prefix, which lifts the limit of 260 characters.
std::wstring wide(const std::string& path) {
    const std::wstring given = native_path(path).wstring();
    std::wstring full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
    full.resize(GetFullPathNameW(given.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
    if (full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) return full;
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::string narrow(std::wstring_view units) {
    std::string text(3 * units.size(), '\0');
    const int size = static_cast<int>(units.size());
    text.resize(WideCharToMultiByte(CP_UTF8, 0, units.data(), size, text.data(), 3 * size, nullptr, nullptr));
    return text;
}

std::intptr_t create(const std::string& path, DWORD access, DWORD share, DWORD disposition) {
    return reinterpret_cast<std::intptr_t>(
        CreateFileW(wide(path).c_str(), access, share, nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr));
}

/// Opens a file or a folder, only to read or set its attributes.
std::shared_ptr<void> open_attributes(const std::string& path, DWORD access) {
    const HANDLE file =
        CreateFileW(wide(path).c_str(), access, share_all, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) throw_error();
    return {file, CloseHandle};
}

/// Windows counts tenths of a microsecond from 1601.
std::chrono::system_clock::time_point time_of(LARGE_INTEGER time) {
    using Clock = std::chrono::system_clock;
    const std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>> since_1970(time.QuadPart -
                                                                                    116'444'736'000'000'000);
    return Clock::time_point(std::chrono::duration_cast<Clock::duration>(since_1970));
}

OVERLAPPED at(std::uint64_t offset) {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return position;
}

BOOL WINAPI on_interrupt(DWORD) {
    return interrupted.exchange(true) ? FALSE : TRUE;
}

}  // namespace

File File::open(const std::string& path) {
    File file(create(path, GENERIC_READ, share_all, OPEN_EXISTING));
    LARGE_INTEGER size{};
    if (file.handle_ == -1 || !GetFileSizeEx(native(file.handle_), &size)) throw_error();
    file.size_ = static_cast<std::uint64_t>(size.QuadPart);
    return file;
}

std::optional<File> File::create_in_use(const std::string& path) {
    // Not sharing deletion is the mark.
    File file(create(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, CREATE_NEW));
    if (file.handle_ == -1 && GetLastError() == ERROR_FILE_EXISTS) return std::nullopt;
    if (file.handle_ == -1) throw_error();
    return file;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::uint8_t> out) const {
    std::size_t done = 0;
    while (done < out.size()) {
        OVERLAPPED position = at(offset + done);
        DWORD got = 0;
        const auto size = static_cast<DWORD>(std::min(out.size() - done, largest_transfer));
        if (!ReadFile(native(handle_), &out[done], size, &got, &position) && GetLastError() != ERROR_HANDLE_EOF)
            throw_error();
        if (got == 0) break;
        done += got;
    }
    return done;
}

void File::write_at(std::uint64_t offset, ByteView bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        OVERLAPPED position = at(offset + done);
        DWORD put = 0;
        const auto size = static_cast<DWORD>(std::min(bytes.size() - done, largest_transfer));
        if (!WriteFile(native(handle_), &bytes[done], size, &put, &position)) throw_error();
        done += put;
    }
}

void File::reserve(std::uint64_t size) const {
    FILE_ALLOCATION_INFO allocation{};
    allocation.AllocationSize.QuadPart = static_cast<LONGLONG>(size);
    const BOOL done = SetFileInformationByHandle(native(handle_), FileAllocationInfo, &allocation, sizeof allocation);
    if (!done && GetLastError() == ERROR_DISK_FULL) throw_error();
}

void File::close_and_rename(const std::string& path, const std::string& target) {
    close();
    if (!MoveFileExW(wide(path).c_str(), wide(target).c_str(), MOVEFILE_REPLACE_EXISTING)) throw_error();
}

void File::close() {
    if (handle_ != -1) CloseHandle(native(std::exchange(handle_, -1)));
}

std::shared_ptr<void> try_claim(const std::string& path) {
    const std::wstring name = L"atlasbake-" + std::to_wstring(hash_bytes(as_bytes(case_folded(real_path(path)))));
    const HANDLE claim = CreateMutexW(nullptr, FALSE, name.c_str());
    const bool taken = GetLastError() == ERROR_ALREADY_EXISTS;
    if (claim == nullptr) throw_error();
    const std::shared_ptr<void> owner(claim, CloseHandle);
    return taken ? nullptr : owner;
}

void remove_if_abandoned(const std::string& path) {
    DeleteFileW(wide(path).c_str());
}

void check_replaceable(const std::string& path) {
    const std::intptr_t file = create(path, GENERIC_WRITE | DELETE, 0, OPEN_EXISTING);
    if (file != -1) {
        CloseHandle(native(file));
    } else if (const DWORD cause = GetLastError(); cause != ERROR_FILE_NOT_FOUND) {
        throw_error(cause);
    }
}

void touch(const std::string& path) {
    FILETIME now{};
    GetSystemTimeAsFileTime(&now);
    if (!SetFileTime(open_attributes(path, FILE_WRITE_ATTRIBUTES).get(), nullptr, nullptr, &now)) throw_error();
}

void check_touchable(const std::string& path) {
    open_attributes(path, FILE_WRITE_ATTRIBUTES);
}

std::optional<FileVersion> version_of(const std::string& path) {
    try {
        const std::shared_ptr<void> file = open_attributes(path, FILE_READ_ATTRIBUTES);
        BY_HANDLE_FILE_INFORMATION facts{};
        FILE_BASIC_INFO times{};
        if (!GetFileInformationByHandle(file.get(), &facts) ||
            !GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times))
            return std::nullopt;
        // FAT keeps no time of change.
        return FileVersion{std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow,
                           std::uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow, time_of(times.LastWriteTime),
                           time_of(times.ChangeTime.QuadPart != 0 ? times.ChangeTime : times.LastWriteTime),
                           (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0};
    } catch (const std::system_error&) {
        return std::nullopt;
    }
}

bool can_watch_single_files() {
    return false;
}

std::shared_ptr<void> allocate_pages(std::size_t size) {
    return {operator new(size), [](void* memory) { operator delete(memory); }};
}

std::string convert_to_utf8(std::string bytes, Charset charset) {
    const int size = static_cast<int>(bytes.size());
    if (charset == Charset::utf16_big) _swab(bytes.data(), bytes.data(), size);
    if (charset >= Charset::utf16_little) return narrow({reinterpret_cast<wchar_t*>(bytes.data()), bytes.size() / 2});
    std::wstring units(bytes.size(), L'\0');
    units.resize(MultiByteToWideChar(charset == Charset::dos ? 437 : 1252, 0, bytes.data(), size, units.data(), size));
    return narrow(units);
}

bool is_terminal(std::FILE* stream) {
    const HANDLE console = native(_get_osfhandle(_fileno(stream)));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::vector<std::string> start_process(int, char**) {
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    int count = 0;
    wchar_t** const list = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index) arguments.push_back(narrow(list[index]));
    LocalFree(list);
    return arguments;
}

void catch_interrupts() {
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

bool interrupt_requested() {
    return interrupted;
}

}  // namespace atlasbake::base
