// Stage 3: find each texture's files in the stack, and read their headers and metadata.
#pragma once

#include <array>
#include <map>
#include <memory>

#include "bake/roster.hpp"
#include "base/workers.hpp"

namespace atlasbake::bake {

/// One image file, and how it is cut into frames.
struct Picture {
    packs::FileRef file;
    std::optional<packs::FileRef> metadata;
    image::Size size;
    packs::Playback playback;
    bool follows_color = false;  ///< a map without metadata, whose frames are numbered like its texture's
    base::ByteBuffer bytes;      ///< the whole file if it is small, to save reading it again

    image::Size frame_size() const { return {playback.frame_width, playback.frame_height}; }
};

/// The manifest's Detail, with its own text.
struct Fact {
    std::string_view kind;
    std::uint32_t pack;
    std::string text;
};

struct Recipe {
    std::array<std::unique_ptr<Picture>, 3> pictures;  ///< by Map; no colour means the placeholder
    Treatment treatment;
    std::vector<Fact> facts;
    std::vector<packs::FileRef> consulted;  ///< every file read for it, used or not
    bool found = false;                     ///< some pack has it, even if broken

    const Picture* color() const { return pictures[0].get(); }
};

/// Files that turned out broken only on decoding, and why.
using Rejected = std::map<packs::FileRef, base::Diagnostic>;

/// By texture id.
std::vector<Recipe> resolve(const Inputs& inputs, const Roster& roster, const Options& options,
                            const Rejected& rejected, const base::Workers& workers, base::Diagnostics& diagnostics);

}  // namespace atlasbake::bake
