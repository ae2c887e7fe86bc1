// Runs a recipe for one step of its texture.
#pragma once

#include <map>

#include "image/decode.hpp"
#include "textures/resolve.hpp"

namespace atlasbake::textures {

struct BrokenFile : base::Failure {
    BrokenFile(packs::FileRef which, base::Diagnostic cause) : Failure(std::move(cause)), file(which) {}
    packs::FileRef file;
};

/// A file that several textures use, decoded by whichever worker needs it first.
struct SharedImage {
    std::mutex mutex;
    image::Image image;
    bool decoded = false, is_flawed = false;
};

using SharedImages = std::map<packs::FileRef, SharedImage>;

/// Chooses the files to share, taking the most used ones until `most_bytes` is reached.
SharedImages share_images(const std::vector<Resolved>& textures, std::uint64_t most_bytes);

/// The hash of each file as it was first read. A later read must agree, or a cache would keep one file's pixels under
/// another's hash. Safe on several threads at once.
class FileHashes {
public:
    std::optional<std::uint64_t> known(packs::FileRef file);
    /// Records the hash, and returns false if the file had another before.
    bool note(packs::FileRef file, base::ByteView bytes);

private:
    std::mutex mutex_;
    std::map<packs::FileRef, std::uint64_t> hashes_;
};

/// Keeps its working memory and the files that it decoded last, so give each worker its own.
class FrameMaker {
public:
    explicit FrameMaker(const packs::Stack& stack, SharedImages* shared = nullptr, FileHashes* hashes = nullptr)
        : stack_(stack), shared_(shared), hashes_(hashes) {}

    /// The result lasts until the next call. Throws BrokenFile.
    image::Image& make(const Picture& picture, std::uint32_t step);

    /// Returns a hash of the recipe and its files' bytes, or nothing if a file cannot be read or there is no
    /// FileHashes.
    std::optional<std::uint64_t> key_of(const Picture& picture);

    base::Diagnostics flaws;  ///< about files that are flawed but could be read
    bool met_flaws = false;   ///< whether any image used since `forget` had a flaw

    /// Drops the decoded images, so that their flaws are met again.
    void forget() {
        recent_.clear();
        met_flaws = false;
    }

private:
    struct Layer;

    Layer run(const content::Recipe& node, const Picture& picture, std::uint32_t step, Map map);
    image::Image whole_result(const Picture& picture, std::uint32_t step);
    base::ByteView bytes_of(const SourceImage& part);
    const image::Image& decoded(const SourceImage& part);
    void decode(const SourceImage& part, image::Image& whole);

    const packs::Stack& stack_;
    SharedImages* shared_;
    FileHashes* hashes_;
    image::Decoder decoder_;
    base::ByteBuffer file_;
    std::optional<packs::FileRef> file_in_hand_;
    image::Image frame_, uncut_;
    const Picture* uncut_picture_ = nullptr;
    std::map<packs::FileRef, image::Image> recent_;
};

}  // namespace atlasbake::textures
