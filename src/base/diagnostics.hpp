#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <vector>

#include "base/catalogue.hpp"

namespace atlasbake::base {

/// Who answers for a file, which decides how much its mistakes count.
enum class Owner {
    user,       ///< a definition, the config, or a pack for the user's own engine
    game_pack,  ///< a pack for a game that logs a mistake and plays on
    fallback,   ///< a pack that only supplies what the others refer to
};

struct Place {
    std::string file{};                  ///< as the user would type it
    std::string label{};                 ///< the same wherever the inputs lie, for manifests and baselines
    std::uint32_t line = 0, column = 0;  ///< from 1; 0 for a whole file
    std::string excerpt{};               ///< the text of that line
    Owner owner = Owner::user;
};

/// A file outside any pack, which its name alone labels.
Place place_of_file(const std::string& path);

struct Diagnostic {
    Diagnostic(Code kind, Place where, std::string what, std::string about = {})
        : code(kind),
          severity(info(kind).severity),
          place(std::move(where)),
          message(std::move(what)),
          subject(std::move(about)) {}

    Code code;
    Severity severity;
    Place place;
    std::string message;      ///< the cause, then "; " and the cure. It holds no path from the command line.
    std::string subject;      ///< the texture or block that it concerns
    std::string block;        ///< the id or key of the block that was being read, if any
    std::string in_sum;       ///< if set, what to say after their number in place of many of its kind
    bool stops_bake = false;  ///< it is about a limit of ours or a file that cannot be opened, whatever the game does
};

using Diagnostics = std::vector<Diagnostic>;

void append(Diagnostics& to, Diagnostics from);
/// Sorts by place and drops repeats, so that neither threads nor listing order show.
void put_in_order(Diagnostics& diagnostics);
std::size_t count(const Diagnostics& diagnostics, Severity severity);
ExitStatus exit_status(const Diagnostics& diagnostics);

/// Ends the piece of work in hand. Whoever can carry on without it catches this and keeps the diagnostic.
struct Failure : std::exception {
    explicit Failure(Diagnostic cause) : diagnostic(std::move(cause)) {}
    const char* what() const noexcept override { return diagnostic.message.c_str(); }
    Diagnostic diagnostic;
};

[[noreturn]] void fail(Code code, Place place, std::string message);
/// Fails with a diagnostic that has `stops_bake` set.
[[noreturn]] void stop_bake(Code code, Place place, std::string message);

/// Runs `work`; if it fails, keeps the diagnostic and returns false.
template <class Work>
bool attempt(Diagnostics& diagnostics, const Work& work) {
    try {
        work();
        return true;
    } catch (const Failure& failure) {
        diagnostics.push_back(failure.diagnostic);
        return false;
    }
}

}  // namespace atlasbake::base
