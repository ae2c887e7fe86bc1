// Keeps the preview page of --watch informed: of each bake, of each failure, and of the end of the watching.
#pragma once

#include <string>

#include "bake/bake.hpp"
#include "config/options.hpp"

namespace atlasbake::bake {

/// Returns the path of the file from which a live page learns how each bake ended, or "" if there is no page. It is
/// written after a failure too, so it is not among the outputs.
std::string news_path(const config::Options& options);

/// Keep one for as long as the watching lasts. Its destructor tells the page that the watching has stopped.
class LivePage {
public:
    LivePage() = default;
    LivePage(const LivePage&) = delete;
    LivePage& operator=(const LivePage&) = delete;
    ~LivePage();

    /// Writes the news of this bake for the page. A failure to write is added to the outcome's diagnostics.
    void tell(const config::Options& options, Outcome& outcome);

private:
    std::string stem_, news_path_;
    bool has_page_ = false, has_news_ = false;
};

}  // namespace atlasbake::bake
