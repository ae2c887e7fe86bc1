#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "base/catalogue.hpp"

namespace atlasbake::base {

/// Says who is responsible for a file, which decides how severe its mistakes are.
enum class Owner {
    user,       ///< a definition, the config, or a pack for the user's own engine
    game_pack,  ///< a pack for a game that logs a mistake and plays on
    fallback,   ///< a pack that only supplies what the others refer to
};

struct Place {
    std::string file{};   ///< the path as the user would type it
    std::string label{};  ///< manifests and baselines use this name, which stays the same if the inputs move
    std::uint32_t line = 0, column = 0;  ///< these count from 1, and are 0 if the place is the whole file
    std::string excerpt{};               ///< the text of that line
    Owner owner = Owner::user;
};

/// Returns the place of a file outside any pack. Its label is its name without the folder.
Place place_of_file(const std::string& path);

struct Diagnostic {
    Diagnostic(Code kind, Place where, std::string what, std::string about = {})
        : Diagnostic(info(kind).severity, kind, std::move(where), std::move(what), std::move(about)) {}
    Diagnostic(Severity how_grave, Code kind, Place where, std::string what, std::string about = {})
        : code(kind),
          severity(how_grave),
          place(std::move(where)),
          message(std::move(what)),
          subject(std::move(about)) {}

    Code code;
    Severity severity;
    Place place;
    std::string message;      ///< the cause, then "; " and the cure. It holds no path from the command line.
    std::string subject;      ///< the texture or block that it concerns
    std::string block;        ///< the id or key of the block that was being read, if any
    std::string in_sum;       ///< if set, the text report replaces many like it with their count and this phrase
    bool stops_bake = false;  ///< true if the bake must fail even where the game would carry on, as at our limits
};

/// Collects diagnostics. Each is complete when it is added, and cannot be changed or removed afterwards.
class Diagnostics {
public:
    /// Each diagnostic gets this subject and block as it is added, and its severity is lowered to the ceilings.
    struct Context {
        std::string subject{}, block{};
        Severity ceiling = Severity::error;
        std::vector<std::pair<Code, Severity>> code_ceilings{};  ///< a code whose ceiling is `off` is not kept
    };
    Context context;

    void add(Diagnostic diagnostic);
    void add(Code code, Place place, std::string message, std::string subject = {});
    void add(Severity severity, Code code, Place place, std::string message, std::string subject = {});
    void append(const Diagnostics& others);

    auto begin() const { return list_.cbegin(); }
    auto end() const { return list_.cend(); }
    std::size_t size() const { return list_.size(); }
    bool empty() const { return list_.empty(); }
    const Diagnostic& operator[](std::size_t index) const { return list_[index]; }

private:
    std::vector<Diagnostic> list_;
};

std::size_t count(const Diagnostics& diagnostics, Severity severity);
ExitStatus exit_status(const Diagnostics& diagnostics);

/// This is thrown to abandon some work. A caller that can carry on without that work catches it and keeps the
/// diagnostic.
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
        diagnostics.add(failure.diagnostic);
        return false;
    }
}

}  // namespace atlasbake::base
