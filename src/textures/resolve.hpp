// Turns names into recipes. It finds each texture's files in the stack, and reads their headers and metadata.
#pragma once

#include <map>
#include <unordered_set>

#include "base/size.hpp"
#include "base/workers.hpp"
#include "config/rules.hpp"
#include "content/recipe.hpp"
#include "packs/stack.hpp"

namespace atlasbake::textures {

/// One image file of a recipe, and how it is cut into frames.
struct SourceImage {
    std::string name;
    packs::FileRef file;
    std::optional<packs::FileRef> metadata{};
    base::Size size{};
    content::Playback playback{};
    std::vector<std::uint32_t> frames{};  ///< the frame that it shows at each step of the texture
    base::ByteBuffer bytes{};             ///< the whole file if it is small, to save reading it again

    base::Size frame_size() const { return {playback.frame_width, playback.frame_height}; }
};

/// How one map of a texture is made.
struct Picture {
    /// A file's node has the index of its part as its number, unless that is 0.
    content::Recipe recipe;
    std::vector<SourceImage> parts;
    base::Size size{};  ///< the size of one frame
    /// For a composed texture's material map, this names the map. The recipe is then the colour's, and each file
    /// node has its own map as its input.
    Map follows = Map::color;
    std::optional<content::Playback> cut{};  ///< set if a rule plays the whole result as a strip

    /// Returns the file of its largest part, if it has any parts.
    std::optional<packs::FileRef> main_file() const;
};

/// One fact about how a texture was made. It becomes a Detail in the manifest.
struct Fact {
    std::string_view kind;
    std::uint32_t pack;
    std::string text;
};

struct Resolved {
    std::array<std::unique_ptr<Picture>, 3> pictures;  ///< indexed by Map; without a colour, it shows the placeholder
    std::vector<std::uint32_t> ticks{0};               ///< the length of each step
    bool interpolate = false;
    config::TextureSettings settings;
    std::vector<Fact> facts;
    std::vector<packs::FileRef> consulted;  ///< every file read for it, used or not
    std::vector<packs::FileRef> shadowed;   ///< the images of lower packs that lost to it
    bool found = false;                     ///< whether any pack has it, even a broken one
    base::TextPosition formula;             ///< where its recipe is written, unless it is a plain file
    std::uint64_t work = 0;                 ///< how many texels composing it takes
    base::Diagnostics diagnostics;

    const Picture* color() const { return pictures[0].get(); }
    std::uint32_t pack() const;  ///< the pack of its main file, or no_pack
    /// Returns the place for a message about it. It must have a colour.
    base::Place place(const packs::Stack& stack) const;
};

/// The options that decide what a name means.
struct NameOptions {
    config::TextureSettings settings{};
    config::RuleSet rules = config::RuleSet();
    std::map<std::string, std::vector<std::string>> aliases{};
    std::optional<base::Size> tile_size{};  ///< an image of this shape is never taken for a strip
    bool lenient = false;
    bool maps = false;
    std::unordered_set<std::string> block_faces{};  ///< the names that definitions write
    std::map<std::string, content::Expression>
        expressions{};  ///< keyed by name, which may be the expression's own text
    std::vector<content::Sheet> sheets{};
    std::map<std::string, content::AlphaRequest> alpha_requests{};
};

/// Files that turned out broken only on decoding, and why.
using BrokenFiles = std::map<packs::FileRef, base::Diagnostic>;

Resolved resolve_one(const std::string& name, const packs::Stack& stack, const NameOptions& lookup,
                     const BrokenFiles& broken = {});

std::vector<Resolved> resolve(const std::vector<std::string>& names, const packs::Stack& stack,
                              const NameOptions& lookup, const base::Workers& workers);

/// Finds what is wrong in the named expressions themselves, whether or not they are used.
void check_expressions(const NameOptions& lookup, base::Diagnostics& diagnostics);

/// Returns how many frames there would be if none were equal, counting the placeholder.
std::uint64_t count_frames(const std::vector<Resolved>& textures);

/// Returns, for each pack, the commonest frame width among the textures that it supplies, or 0.
std::vector<std::uint32_t> pack_resolutions(const std::vector<Resolved>& textures, const packs::Stack& stack);

/// Returns a square of the highest resolution among the packs. A pack's replaced textures may lower its resolution, and
/// the files that are read for that join `consulted`.
base::Size natural_tile_size(const std::vector<Resolved>& textures, const packs::Stack& stack,
                             std::vector<packs::FileRef>& consulted, base::Diagnostics& diagnostics);

/// Returns the frame size that most textures have.
base::Size commonest_size(const std::vector<Resolved>& textures);

}  // namespace atlasbake::textures
