// The stages that write: render, describe, and the commit of every output.
#pragma once

#include "bake/bake.hpp"
#include "bake/describe.hpp"
#include "bake/outputs.hpp"

namespace atlasbake::bake {

/// The texts of the lock file and the depfile. Without one for the lock, that file is left alone.
struct Records {
    std::string lock, depfile;
};

void publish(const Results& results, const Records& records, const config::Options& options,
             const base::Workers& workers, Outcome& outcome);

}  // namespace atlasbake::bake
