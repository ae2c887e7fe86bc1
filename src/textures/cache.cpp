#include "textures/cache.hpp"

#include <map>
#include <random>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/native_path.hpp"
#include "base/strings.hpp"

namespace atlasbake::textures {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view whole_ending = ".work", partial_ending = ".part";

struct Trailer {
    std::uint64_t maker, count, checksum;
};

std::uint64_t maker_mark() {
    return base::Digest().add(ATLASBAKE_MAKER, cache_method).value();
}

/// True if the name is 16 hex digits and this ending. No other file in the folder is ever read or deleted.
bool is_ours(std::string_view name, std::string_view ending) {
    return name.size() == 16 + ending.size() && name.ends_with(ending) && base::parse_whole(name.substr(0, 16), 16);
}

template <class Work>
bool without_failing(const Work& work) {
    try {
        work();
        return true;
    } catch (const std::system_error&) {
        return false;
    }
}

template <class Item>
bool read_whole(const base::File& file, std::uint64_t offset, Item* items, std::size_t count) {
    std::size_t got = 0;
    without_failing([&] {
        got = file.read_at(offset, {reinterpret_cast<std::uint8_t*>(items), count * sizeof(Item)});
    });
    return got == count * sizeof(Item);
}

}  // namespace

// The folder within is hidden, so that a pack which holds the cache neither lists it nor changes with it.
Cache::Cache(const std::string& folder, Memory* memory)
    : folder_(folder.empty() ? "" : base::join_path(folder, ".atlasbake")), memory_(memory) {
    if (memory != nullptr) earlier_.swap(*memory);
    without_failing([&] {
        for (const base::FolderEntry& entry :
             folder_.empty() ? std::vector<base::FolderEntry>() : base::list_folder(folder_)) {
            const std::string path = base::join_path(folder_, entry.name);
            if (is_ours(entry.name, partial_ending)) without_failing([&] { base::remove_if_abandoned(path); });
            if (is_ours(entry.name, whole_ending) && files_.size() < max_cache_files)
                without_failing([&] { read_index(path); });
        }
    });
    reuse_.known = index_.size() + earlier_.size();
}

Cache::~Cache() {
    if (memory_ != nullptr) memory_->merge(earlier_);  // a failed bake did not get to ask for them
    if (new_file_) without_failing([&] { write_new_file(); });
}

void Cache::read_index(const std::string& path) {
    base::File file = base::File::open(path);
    Trailer trailer{};
    const std::uint64_t end = file.size() - sizeof trailer;
    const bool has_trailer = file.size() >= sizeof trailer && read_whole(file, end, &trailer, 1) &&
                             trailer.count <= std::min(end, max_cache_bytes) / sizeof(Entry);
    std::vector<Entry> entries(has_trailer ? trailer.count : 0);
    const std::uint64_t start = end - entries.size() * sizeof(Entry);
    if (!has_trailer || !read_whole(file, start, entries.data(), entries.size()) ||
        base::hash_bytes(base::bytes_of(entries.data(), entries.size())) != trailer.checksum) {
        ++reuse_.damaged;
        return;
    }
    if (trailer.maker != maker_mark()) return;
    for (const Entry& entry : entries) {
        if (entry.size <= std::min(start, max_cache_bytes)) index_.emplace(entry.key, std::pair(files_.size(), entry));
    }
    files_.push_back({path, std::move(file)});
}

bool Cache::find(Work work, std::uint64_t key, std::string& value) {
    std::unique_lock lock(mutex_);
    if (auto node = earlier_.extract(key)) {
        memory_size_ += node.mapped().size();
        memory_->insert(std::move(node));
    }
    if (memory_ != nullptr && memory_->contains(key)) {
        value = memory_->at(key);
        ++reuse_.reused[base::u32(work)];
        return true;
    }
    for (auto [at, end] = index_.equal_range(key); at != end; ++at) {
        const auto& [file, entry] = at->second;
        lock.unlock();
        value.resize(entry.size);
        const bool sound = read_whole(files_[file].file, entry.offset, value.data(), value.size()) &&
                           base::hash_bytes(base::as_bytes(value)) == entry.checksum;
        lock.lock();
        ++(sound ? reuse_.reused[base::u32(work)] : reuse_.damaged);
        files_[file].used |= sound;
        if (sound) return true;
    }
    ++reuse_.made[base::u32(work)];
    return false;
}

void Cache::keep(std::uint64_t key, std::string_view value) {
    const std::uint64_t checksum = base::hash_bytes(base::as_bytes(value));
    std::unique_lock lock(mutex_);
    if (memory_ != nullptr && (memory_size_ += value.size()) <= max_cache_bytes) memory_->emplace(key, value);
    if (folder_.empty() || !reuse_.kept ||
        new_size_ + value.size() + (new_entries_.size() + 2) * sizeof(Entry) > max_cache_bytes)
        return;
    const bool written = without_failing([&] {
        while (!new_file_) {
            fs::create_directories(base::native_path(folder_));
            std::random_device random;
            new_path_ = base::join_path(folder_, base::format("{:08x}{:08x}", random(), random()));
            if (auto file = base::File::create_in_use(new_path_ + std::string(partial_ending)))
                new_file_.emplace(std::move(*file));
        }
        const Entry entry = new_entries_.emplace_back(
            Entry{key, std::exchange(new_size_, new_size_ + value.size()), value.size(), checksum});
        lock.unlock();
        new_file_->write_at(entry.offset, base::as_bytes(value));
    });
    if (!lock.owns_lock()) lock.lock();
    reuse_.kept &= written;
}

void Cache::write_new_file() {
    const std::string partial = new_path_ + std::string(partial_ending);
    const base::ByteView index = base::bytes_of(new_entries_.data(), new_entries_.size());
    const Trailer trailer{maker_mark(), new_entries_.size(), base::hash_bytes(index)};
    reuse_.kept = reuse_.kept && without_failing([&] {
                      new_file_->write_at(new_size_, index);
                      new_file_->write_at(new_size_ + index.size(), base::bytes_of(&trailer));
                      new_file_->close_and_rename(partial, new_path_ + std::string(whole_ending));
                  });
    new_file_.reset();
    std::error_code ignored;
    fs::remove(base::native_path(partial), ignored);
    drop_oldest();
}

void Cache::drop_oldest() const {
    std::multimap<fs::file_time_type, fs::path, std::greater<>> by_age;
    std::error_code ignored;
    for (const base::FolderEntry& entry : base::list_folder(folder_)) {
        const fs::path path = base::native_path(base::join_path(folder_, entry.name));
        if (is_ours(entry.name, whole_ending) && !entry.is_folder)
            by_age.emplace(fs::last_write_time(path, ignored), path);
    }
    std::uint64_t bytes = 0, count = 0;
    for (const auto& [time, path] : by_age) {
        const std::uintmax_t size = fs::file_size(path, ignored);
        bytes += ignored ? 0 : size;
        if (bytes > max_cache_bytes || ++count > max_cache_files) fs::remove(path, ignored);
    }
}

Reuse Cache::finish() {
    std::error_code ignored;
    for (const CacheFile& file : files_) {
        if (file.used) fs::last_write_time(base::native_path(file.path), fs::file_time_type::clock::now(), ignored);
    }
    files_.clear();
    if (new_file_) without_failing([&] { write_new_file(); });
    if (reuse_.reused[base::u32(Work::tile)] + reuse_.made[base::u32(Work::tile)] != 0) earlier_.clear();
    return reuse_;
}

}  // namespace atlasbake::textures
