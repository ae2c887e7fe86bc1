// The one rule for every output of every command: an input is never replaced, and any other file only if it is empty
// or we wrote it, as that same kind of output. A command lists all that it may write, and asks before it writes any.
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
    image,  ///< with a stamp from detail::stamp_of
    lookup_table,
    page,
    news,
    cpp_source,
    lock,
    baseline,
    depfile,
    stamp,      ///< only touched, so it may hold anything
    config,     ///< the user's from the moment that it is written
    extracted,  ///< the same
};

struct Destination {
    std::string path;
    OutputKind kind;
    /// Asked about a file that is no input and not ours. True lets it be replaced, as --force does.
    std::function<bool()> is_dispensable{};
};

struct Inputs {
    std::vector<std::string> named;    ///< by the user or by a manifest
    std::vector<std::string> found{};  ///< by searching folders, where our own earlier outputs may lie too
};

/// A would-overwrite for each destination that breaks the rule.
base::Diagnostics find_overwrites(const std::vector<Destination>& destinations, const Inputs& inputs);
/// Throws the first of them.
void refuse_overwrites(const std::vector<Destination>& destinations, const Inputs& inputs);

}  // namespace atlasbake::formats
