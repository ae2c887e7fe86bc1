#include "report/extract.hpp"

#include "base/diagnostics.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "command.hpp"

namespace atlasbake::cli {
namespace {

using base::printable;

base::ExitStatus run_extract(const Arguments& arguments) {
    const std::vector<std::string> operands = arguments.operands();
    const auto level = base::parse_whole(arguments.value("level", "0"));
    if (arguments.value("output").empty())
        base::fail(base::Code::bad_usage, {}, "there is nowhere to write; give a folder with -o");
    if (!level)
        base::fail(base::Code::bad_usage, {},
                   base::format("--level cannot be {}; use a whole number, 0 for the full size",
                                base::quote(arguments.value("level"))));

    report::Baked baked(operands[0]);
    const report::ExtractRequest request{
        {operands.begin() + 1, operands.end()}, arguments.value("output"), *level, arguments.has("force")};
    const report::Extracted done = report::extract(baked, request, base::Workers(0, progress_line()));
    print_diagnostics(done.diagnostics);
    print(base::format("Extracted {} to {} ({})\n", base::counted(done.textures, "texture"), printable(request.folder),
                       base::counted(done.files, "file")));
    for (const report::Renamed& renamed : done.renamed) {
        print(base::format("  wrote   {} for {}{}", printable(renamed.file), printable(base::quote(renamed.name)),
                           renamed.name_is_lost ? ", a name that no alias can restore\n" : "\n"));
    }
    return base::ExitStatus::done;
}

}  // namespace

Command extract_command() {
    return {
        "extract",
        "MANIFEST [TEXTURE...] -o DIR [options]",
        "Write textures as PNG files, or all of them as a pack.",
        1,
        any_number,
        {{.flag = "output", .letter = 'o', .value = "DIR", .traits = Flag::is_path, .help = "Write into this folder."},
         {.flag = "level", .value = "N", .help = "Take this mip level. The default is 0, the full size."},
         {.flag = "force", .help = "Replace files that exist and differ."}},
        {{"A pack that bakes back to the same pixels", "atlasbake extract out/blocks.atlas -o unpacked"},
         {"One texture as it looks from afar", "atlasbake extract out/blocks.atlas leaves --level 2 -o far"}},
        run_extract};
}

}  // namespace atlasbake::cli
