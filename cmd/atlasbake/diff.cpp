#include "report/diff.hpp"

#include "base/diagnostics.hpp"
#include "base/staging.hpp"
#include "command.hpp"
#include "formats/overwrites.hpp"
#include "report/preview.hpp"

namespace atlasbake::cli {
namespace {

base::ExitStatus run_diff(const Arguments& arguments) {
    report::Baked before(arguments.operands()[0]);
    report::Baked after(arguments.operands()[1]);
    const report::Diff diff = report::compare(before.atlas(), after.atlas());
    if (arguments.has("html")) {
        const std::string page = arguments.value("html");
        if (page.empty())
            base::fail(base::Code::bad_usage, {}, "--html is empty; give a file, as in --html changes.html");
        for (const report::Baked* baked : {&before, &after})
            formats::refuse_overwrites({{page, formats::OutputKind::page}}, {baked->files()});
        base::write_file(page, report::diff_page(before, after, diff));
    }
    const std::string form = arguments.value("report", "text");
    print(form == "json"       ? report::diff_json(diff)
          : form == "markdown" ? report::diff_markdown(diff)
                               : report::diff_text(diff));
    return diff.identical() ? base::ExitStatus::done : base::ExitStatus::asset_errors;
}

}  // namespace

Command diff_command() {
    return {"diff",
            "BEFORE AFTER [options]",
            "Compare two bakes. The exit status is 1 if they differ.",
            2,
            2,
            {{.flag = "report", .value = "text|json|markdown", .help = "Print the comparison in this form."},
             {.flag = "html",
              .value = "FILE",
              .traits = Flag::is_path,
              .help = "Also write a page that shows both side by side."}},
            {{"See what a change did", "atlasbake diff old/blocks.atlas out/blocks.atlas --html changes.html"},
             {"A comment for a pull request", "atlasbake diff old/blocks.atlas out/blocks.atlas --report markdown"}},
            run_diff};
}

}  // namespace atlasbake::cli
