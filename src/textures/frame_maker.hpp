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

/// Keeps its working memory and the strips that it decoded last, so give each worker its own.
class FrameMaker {
public:
    explicit FrameMaker(const packs::Stack& stack) : stack_(stack) {}

    /// The result lasts until the next call. Throws BrokenFile.
    image::Image& make(const Picture& picture, std::uint32_t step);

    base::Diagnostics flaws;  ///< of files that could still be read

private:
    void run(const base::Recipe& recipe, const Picture& picture, std::uint32_t step, image::Image& out);
    void cut_frame(const Part& part, std::uint32_t step, image::Image& out);
    void decode(const Part& part, image::Image& whole);

    const packs::Stack& stack_;
    image::Decoder decoder_;
    base::ByteBuffer file_;
    image::Image frame_;
    std::map<packs::FileRef, image::Image> strips_;
};

}  // namespace atlasbake::textures
