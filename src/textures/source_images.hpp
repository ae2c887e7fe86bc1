// Opens one image of a recipe. It reads the header, and finds the timing that its metadata or its shape gives it.
#pragma once

#include "textures/resolve.hpp"

namespace atlasbake::textures {

/// What it reads and finds is noted in `texture`. Each function throws if the file cannot be used.
struct SourceReader {
    const packs::Stack& stack;
    const NameOptions& lookup;
    const BrokenFiles& broken;
    Resolved& texture;

    /// Reads the header, and returns the image as a still.
    SourceImage open(packs::FileRef file);
    void play(SourceImage& part, const content::Timing& timing);
    /// Applies the highest metadata at or above the image. A higher pack's counts only if it has no image of its own
    /// for it.
    void apply_metadata(SourceImage& part, const std::string& other_name);
    /// Plays a tall image that has no metadata, if its game does, and returns a fact that says how.
    std::optional<Fact> guess_strip(SourceImage& part);
    /// Takes a material map from the pack that supplies the colour or one above it, since a lower pack's map was drawn
    /// for other pixels. The part that it takes joins `parts`.
    std::optional<content::Recipe> open_map(Map map, const SourceImage& color, const std::string& other_name,
                                            std::vector<SourceImage>& parts);
    /// Returns advice for a name that no pack has.
    std::string suggest(const std::string& name, std::string_view otherwise) const;

private:
    std::optional<content::Recipe> open_made_map(Map map, std::optional<content::Recipe> recipe, std::uint32_t pack,
                                                 const SourceImage& color, std::vector<SourceImage>& parts);
    bool take_map(Map map, packs::FileRef file, const SourceImage& color, std::vector<SourceImage>& parts);
    /// Times a material map by its colour's steps.
    void follow(SourceImage& map, const SourceImage& color);
    void read_metadata(SourceImage& part, packs::FileRef file);
};

}  // namespace atlasbake::textures
