#include "report/extract.hpp"

#include "base/diagnostics.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "command.hpp"
#include "terminal.hpp"

namespace atlasbake::cli {
namespace {

using base::cat;
using base::printable;

base::ExitStatus run(const Given& given) {
    const std::vector<std::string> operands = given.operands();
    const auto level = base::parse_whole(given.value("level", "0"));
    if (given.value("output").empty())
        base::fail(base::Code::bad_usage, {}, "there is nowhere to write; give a folder with -o");
    if (!level)
        base::fail(
            base::Code::bad_usage, {},
            cat("--level cannot be ", base::quote(given.value("level")), "; use a whole number, 0 for the full size"));

    report::Baked baked(operands[0]);
    const report::ExtractRequest request{
        {operands.begin() + 1, operands.end()}, given.value("output"), *level, given.has("force")};
    const report::Extracted done = report::extract(baked, request, base::Workers(0, progress_line()));
    print(cat("Extracted ", base::counted(done.textures, "texture"), " to ", printable(request.folder), " (",
              base::counted(done.files, "file"), ")\n"));
    for (const report::Renamed& renamed : done.renamed) {
        print(cat("  wrote   ", printable(renamed.file), " for ", printable(base::quote(renamed.name)),
                  renamed.name_is_lost ? ", a name that no alias can restore\n" : "\n"));
    }
    return base::ExitStatus::done;
}

}  // namespace

Command extract_command() {
    return {"extract",
            "MANIFEST [TEXTURE...] -o DIR [options]",
            "Write textures as PNG files, or all of them as a pack.",
            1,
            any_number,
            {{.name = "output", .letter = 'o', .value = "DIR", .help = "The folder to write to.", .is_path = true},
             {.name = "level", .value = "N", .help = "The mip level. Default 0, the full size."},
             {.name = "force", .help = "Replace files that exist and differ."}},
            {{"A pack that bakes back to the same pixels", "atlasbake extract out/blocks.atlas -o unpacked"},
             {"One texture as it looks from afar", "atlasbake extract out/blocks.atlas leaves --level 2 -o far"}},
            run};
}

}  // namespace atlasbake::cli
