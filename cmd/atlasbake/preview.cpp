#include "report/preview.hpp"

#include "base/diagnostics.hpp"
#include "base/staging.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "command.hpp"
#include "formats/overwrites.hpp"

namespace atlasbake::cli {
namespace {

base::ExitStatus run_preview(const Arguments& arguments) {
    const std::string output = arguments.value("output");
    if (output.empty()) base::fail(base::Code::bad_usage, {}, "the page has no name; add -o, as in -o out/blocks.html");
    report::Baked baked(arguments.value(""));
    formats::refuse_overwrites({{output, formats::OutputKind::page}}, {baked.files()});
    const std::string page = report::preview_page(baked);
    base::write_file(output, page);
    print(
        base::format("Wrote {} ({}). Open it in a browser.\n", base::printable(output), base::byte_size(page.size())));
    return base::ExitStatus::done;
}

}  // namespace

Command preview_command() {
    return {"preview",
            "MANIFEST -o PAGE.html",
            "Write one offline web page that shows everything in a bake.",
            1,
            1,
            {{"output", 'o', "FILE", Flag::is_path, "Options", "Write the page to this file."}},
            {{"Look at a bake", "atlasbake preview out/blocks.atlas -o out/blocks.html"}},
            run_preview};
}

}  // namespace atlasbake::cli
