#include "base/staging.hpp"

#include "base/diagnostics.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/native_path.hpp"
#include "base/strings.hpp"
#include "base/workers.hpp"

namespace atlasbake::base {
namespace {

// The leading dot keeps these out of any pack that the folder may be part of.
constexpr std::string_view temporary_prefix = ".atlasbake-";
constexpr std::string_view temporary_suffix = ".tmp";

std::string_view cure_for(std::error_code cause) {
    if (cause == std::errc::no_space_on_device || cause == std::errc::file_too_large) return "free some space";
    if (cause == std::errc::device_or_resource_busy) return "close the program that has it open";
    return "check the path and the folder's permissions";
}

template <class Work>
void writing(const std::string& path, const Work& work) {
    try {
        work();
    } catch (const std::system_error& error) {
        fail(Code::cannot_write, place_of_file(path),
             base::format("cannot write this file ({}); {}", error.code().message(), cure_for(error.code())));
    }
}

void prepare_folder(const std::string& folder) {
    std::filesystem::create_directories(native_path(folder));
    for (const FolderEntry& entry : list_folder(folder)) {
        if (entry.name.starts_with(temporary_prefix) && entry.name.ends_with(temporary_suffix)) {
            remove_if_abandoned(join_path(folder, entry.name));
        }
    }
}

}  // namespace

StagedFile::StagedFile(std::string target) : target_(std::move(target)) {
    for (std::uint32_t tries = 0; !file_; ++tries) {
        const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
        const std::string name =
            base::format("{}{:016x}{}", temporary_prefix, Digest().add(now, tries, target_).value(), temporary_suffix);
        temporary_ = join_path(parent_of(target_), name);
        writing(target_, [&] {
            if (auto file = File::create_in_use(temporary_)) file_.emplace(std::move(*file));
        });
    }
}

StagedFile::~StagedFile() {
    file_.reset();
    std::error_code ignored;
    if (!temporary_.empty()) std::filesystem::remove(native_path(temporary_), ignored);
}

void StagedFile::resize(std::uint64_t size) {
    size_ = size;
    writing(target_, [&] { file_->reserve(size); });
}

void StagedFile::write_at(std::uint64_t offset, ByteView bytes) {
    writing(target_, [&] { file_->write_at(offset, bytes); });
}

void StagedFile::append(ByteView bytes) {
    constexpr std::size_t most_gathered = 256 << 10;
    if (gathered_.size() + bytes.size() > most_gathered) return flush(bytes);
    gathered_ += as_text(bytes);
}

void StagedFile::flush(ByteView more) {
    if (gathered_.empty() && more.empty()) return;
    stop_if_interrupted();
    const std::uint64_t end = size_;
    resize(end + gathered_.size() + more.size());
    write_at(end, as_bytes(gathered_));
    write_at(end + gathered_.size(), more);
    gathered_.clear();
}

std::vector<std::uint8_t> StagedFile::read_back() {
    flush();
    std::vector<std::uint8_t> bytes(size_);
    writing(target_, [&] { file_->read_at(0, bytes); });
    return bytes;
}

bool StagedFile::equals_target() const {
    if (is_stamp_ || !exists(target_)) return false;
    try {
        const File old = File::open(target_);
        ByteBuffer ours(std::min<std::uint64_t>(size_, 64 << 10));
        ByteBuffer theirs(ours.size());
        bool equal = old.size() == size_;
        for (std::uint64_t offset = 0; equal && offset < size_; offset += ours.size()) {
            const std::size_t size = file_->read_at(offset, ours);
            equal = old.read_at(offset, theirs) == size && std::memcmp(ours.data(), theirs.data(), size) == 0;
        }
        return equal;
    } catch (const std::system_error&) {
        return false;
    }
}

StagedFile& Staging::add(const std::string& path) {
    if (folders_.insert(parent_of(path)).second) writing(path, [&] { prepare_folder(parent_of(path)); });
    return files_.emplace_back(path);
}

void Staging::add_stamp(const std::string& path) {
    add(through_links(path)).is_stamp_ = true;
}

std::vector<Written> Staging::commit() {
    std::vector<Written> written;
    std::vector<std::string> stamps;
    for (StagedFile& file : files_) {
        file.flush();
        written.push_back({file.target_, file.size_, !file.equals_target()});
        if (written.back().changed) writing(file.target_, [&] { check_replaceable(file.target_); });
        if (!file.is_stamp_) continue;
        stamps.push_back(file.target_);
        if (exists(file.target_)) writing(file.target_, [&] { check_touchable(file.target_); });
    }
    stop_if_interrupted();  // the last chance: from here on the set is replaced whole

    for (std::size_t index = 0; index < files_.size(); ++index) {
        StagedFile& file = files_[index];
        if (!written[index].changed || (file.is_stamp_ && exists(file.target_))) continue;
        writing(file.target_, [&] { file.file_->close_and_rename(file.temporary_, file.target_); });
        file.temporary_.clear();
    }
    files_.clear();
    // Last of all, since renaming and clearing away change folders that a depfile may list.
    for (const std::string& stamp : stamps) writing(stamp, [&] { touch(stamp); });
    return written;
}

std::shared_ptr<void> claim_file(const std::string& path) {
    writing(path, [&] { std::filesystem::create_directories(native_path(parent_of(path))); });
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        stop_if_interrupted();
        if (auto claim = try_claim(path)) return claim;
    }
}

Written write_file(const std::string& path, std::string_view content) {
    Staging staging;
    staging.add(path, content);
    return staging.commit().front();
}

}  // namespace atlasbake::base
