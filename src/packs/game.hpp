// All that the baker knows about one game, as a value. Each game has a folder in src/games, and src/bake lists them.
#pragma once

#include <functional>
#include <span>

#include "base/workers.hpp"
#include "content/content.hpp"
#include "content/flat_item.hpp"
#include "packs/stack.hpp"

namespace atlasbake::packs {

/// What a game is asked to read from the stack, and where the results go.
struct Reading {
    const Stack& stack;
    bool wants_blocks = false, wants_items = false;
    bool wants_quads = true;  ///< false when the blocks are read only to find mistakes
    bool thorough = false;    ///< also follow the references that no block needs
    /// Returns true if the config supplies a texture of this name.
    std::function<bool(const std::string&)> is_configured;
    /// Decodes a texture to find the rims of a flat item.
    std::function<content::Outline(const std::string&)> outline_of;

    content::Content& content;        ///< add each block once, from the highest pack that has it, and without an id
    std::vector<FileRef>& consulted;  ///< append each document that you read, so that the depfile lists it
    base::Diagnostics& diagnostics;
    const base::Workers* workers = nullptr;  ///< if set, files may be parsed side by side
};

/// An image that the bake has opened for a texture's colour, or that `check` has opened because nothing uses it.
struct UsedImage {
    FileRef file;
    base::Size frame;
    bool is_whole_texture = false;  ///< false for one part of a composed texture
    bool has_metadata = false;
    bool is_baked = true;
};

/// What a game may look at to find the mistakes that only it would mind.
struct Checking {
    const Stack& stack;
    std::vector<UsedImage> images;
    std::vector<std::uint32_t> resolutions;  ///< each pack's commonest frame width
    std::function<bool(FileRef, FileRef)> have_same_pixels;
    bool thorough = false;   ///< true for `check`, which also looks for what does not change a bake
    bool has_layout = true;  ///< false when only the packs are judged, and no atlas
    base::Diagnostics& diagnostics;
    /// Returns how many channels an image's file stores, or 0 if that cannot be told.
    std::function<std::uint32_t(FileRef)> channels_of{};
};

/// The functions after `scan` may be null. They are called even if the stack has no pack of the game.
struct Game {
    std::string_view name;  ///< the manifest gives this as a pack's kind
    Conventions conventions{};

    Evidence (*recognise)(const Folders&, const std::string& folder);
    /// Lists a pack's files with Pack::add. By now, every pack of the stack has its game and its root.
    void (*scan)(Pack&, Stack&, base::Diagnostics&);
    /// Applies what the packs do to each other, and adds the textures that their tables compose.
    void (*link)(Stack&, base::Diagnostics&) = nullptr;
    void (*read)(const Reading&) = nullptr;
    void (*check)(const Checking&) = nullptr;
    /// Returns where on this machine the game's own assets lie, if the stack needs them.
    std::optional<std::string> (*find_assets)(const Stack&) = nullptr;
};

/// Finds out which game each pack is for, and lists its files. Of two games that are equally sure, the first wins. The
/// last one takes the packs that none recognises. Throws at a limit.
Stack scan_stack(std::vector<Pack> opened, std::span<const Game* const> games, ScanOptions options,
                 base::Diagnostics& diagnostics);
/// Calls each game's `link`.
void link_stack(Stack& stack, base::Diagnostics& diagnostics);

}  // namespace atlasbake::packs
