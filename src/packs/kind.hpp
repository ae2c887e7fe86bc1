// What tells one kind of pack from another. Each has a file, and pack.cpp lists them.
#pragma once

#include <span>

#include "packs/folders.hpp"
#include "packs/stack.hpp"

namespace atlasbake::packs {

/// How sure a kind is that a folder is the root of such a pack. The surest wins.
enum class Evidence { none, folders, marker_file };

/// A pack whose root is known, while its kind finds its files.
struct Scan {
    Pack& pack;
    Stack& stack;
    Folders& folders;
    const Reading& reading;
    base::Diagnostics& diagnostics;

    /// Takes an image or its metadata, and passes over any other file with null. `name` still has its extensions.
    /// Among files of one name the lowest `rank` wins, then the earlier image extension, then the first path.
    PackFile* add(const std::string& stored, std::string_view name, std::uint32_t rank = 0);
    /// A JSON file, under a name of the kind's choosing.
    void add_document(const std::string& stored, const std::string& name, std::uint32_t rank);
    /// From here on, this zip inside the pack is a folder. False, with an error, if it cannot be opened.
    bool mount(const std::string& stored);
    /// Null, with a warning, if the file cannot be read.
    std::shared_ptr<const base::Text> read_settings(const std::string& stored);
};

struct Kind {
    std::string_view name;  ///< in the manifest
    Evidence (*recognise)(Folders&, const std::string& folder);
    /// Looks at all packs of the stack together, before any is scanned.
    void (*survey)(std::span<Scan>, Stack&) = nullptr;
    void (*scan)(Scan&);
    /// What a pack of this kind does to one that is put above it.
    void (*adopt)(const Pack& lower, Pack& upper) = nullptr;
    /// Makes the textures that the tables of all such packs describe together, once the stack is complete.
    void (*link)(Stack&, base::Diagnostics&) = nullptr;

    Conventions conventions{};
    bool zipped_beside_previews = false;    ///< pictures beside its root in a zip are no textures
    bool equal_names_are_unranked = false;  ///< its game takes whichever the disk lists first
};

extern const Kind java_kind, luanti_kind, bedrock_kind, plain_kind;

}  // namespace atlasbake::packs
