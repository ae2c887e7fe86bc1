// Every output of every command keeps one rule: an input is never replaced, and any other file only if it is empty or
// we wrote it as that same kind of output. A command lists all that it may write, and asks before it writes any.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"

namespace atlasbake::formats {

/// The kind matters since some of our files, such as a lock, cannot be made again.
enum class OutputKind {
    binary_manifest,
    json_manifest,
    image,  ///< It is known by its stamp from detail::stamp_of.
    lookup_table,
    page,
    news,
    cpp_source,
    lock,
    baseline,
    depfile,
    stamp,      ///< It is only touched, so it may hold anything.
    config,     ///< It belongs to the user from the moment that it is written.
    extracted,  ///< It belongs to the user too.
};

struct Destination {
    std::string path;
    OutputKind kind;
    /// This is asked about a file that is no input and not ours. True lets it be replaced, as --force does.
    std::function<bool()> is_dispensable{};
};

struct Inputs {
    std::vector<std::string> named;    ///< The user or a manifest named these.
    std::vector<std::string> found{};  ///< A search of folders found these, so they may be our own outputs.
};

/// Returns a would-overwrite error for each destination that breaks the rule.
base::Diagnostics find_overwrites(const std::vector<Destination>& destinations, const Inputs& inputs);
/// Throws the first error that find_overwrites would return.
void refuse_overwrites(const std::vector<Destination>& destinations, const Inputs& inputs);
/// For files whose names come from a pack. Throws would-overwrite if a link leads one out of `folder`, or a folder
/// stands in its place.
void refuse_escapes(const std::vector<Destination>& destinations, const std::string& folder);

}  // namespace atlasbake::formats
