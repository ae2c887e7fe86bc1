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
struct SharedPart {
    std::mutex mutex;
    image::Image image;
    bool decoded = false;
};

using SharedParts = std::map<packs::FileRef, SharedPart>;

/// The most used first, as far as the room goes.
SharedParts share_parts(const std::vector<Resolved>& textures, std::uint64_t most_bytes);

/// Keeps its working memory and the files that it decoded last, so give each worker its own.
class FrameMaker {
public:
    explicit FrameMaker(const packs::Stack& stack, SharedParts* shared = nullptr) : stack_(stack), shared_(shared) {}

    /// The result lasts until the next call. Throws BrokenFile.
    image::Image& make(const Picture& picture, std::uint32_t step);

    base::Diagnostics flaws;  ///< of files that could still be read

private:
    struct Layer;

    Layer run(const base::Recipe& node, const Picture& picture, std::uint32_t step, Map map);
    image::Image whole_result(const Picture& picture, std::uint32_t step);
    const image::Image& decoded(const Part& part);
    void decode(const Part& part, image::Image& whole);

    const packs::Stack& stack_;
    SharedParts* shared_;
    image::Decoder decoder_;
    base::ByteBuffer file_;
    image::Image frame_, uncut_;
    const Picture* uncut_picture_ = nullptr;
    std::map<packs::FileRef, image::Image> recent_;
};

}  // namespace atlasbake::textures
