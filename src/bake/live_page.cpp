#include "bake/live_page.hpp"

#include <algorithm>
#include <fstream>

#include "base/files.hpp"
#include "base/native_path.hpp"
#include "base/staging.hpp"
#include "formats/overwrites.hpp"
#include "report/preview.hpp"

namespace atlasbake::bake {
namespace {

/// Returns the page of the bake that an earlier run left, or a page with no pictures if that does not open.
std::string page_after_failure(const std::string& stem, std::string_view news_file) {
    try {
        report::Baked earlier(stem + ".atlas");
        return report::preview_page(earlier, news_file);
    } catch (const base::Failure&) {
        return report::unbaked_page(base::file_name(stem), news_file);
    }
}

}  // namespace

std::string news_path(const config::Options& options) {
    return options.preview && !options.output.empty() ? options.output + ".live.js" : "";
}

void LivePage::tell(const config::Options& options, Outcome& outcome) {
    // A broken config names no output, so the page stays where it was.
    if (outcome.atlas || news_path_.empty()) {
        has_news_ = has_news_ && news_path_ == news_path(options);
        stem_ = options.output;
        news_path_ = news_path(options);
        has_page_ = outcome.atlas.has_value();
    }
    const auto is_refusal = [](const base::Diagnostic& one) { return one.code == base::Code::would_overwrite; };
    if (news_path_.empty() || (!has_news_ && std::ranges::any_of(outcome.diagnostics, is_refusal))) return;
    base::attempt(outcome.diagnostics, [&] {
        // A bake that failed early has not yet checked that these files may be overwritten.
        if (!outcome.atlas)
            formats::refuse_overwrites({{news_path_, formats::OutputKind::news}}, {outcome.dependencies});
        if (!has_page_ && base::exit_status(outcome.diagnostics) != base::ExitStatus::wrong_usage) {
            formats::refuse_overwrites({{stem_ + ".html", formats::OutputKind::page}}, {outcome.dependencies});
            base::write_file(stem_ + ".html", page_after_failure(stem_, base::file_name(news_path_)));
            has_page_ = true;
        }
        base::write_file(news_path_, report::live_news(outcome.atlas, outcome.diagnostics));
        has_news_ = true;
    });
}

LivePage::~LivePage() {
    // No file is replaced after an interrupt, so the line is added to the last news. This mode creates no file.
    if (has_news_)
        std::fstream(base::native_path(news_path_), std::ios::in | std::ios::out | std::ios::ate) << report::last_news;
}

}  // namespace atlasbake::bake
