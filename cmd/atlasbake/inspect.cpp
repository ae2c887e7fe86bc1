#include "report/inspect.hpp"

#include "command.hpp"
#include "report/baked.hpp"

namespace atlasbake::cli {
namespace {

base::ExitStatus run_inspect(const Arguments& arguments) {
    const std::vector<std::string> operands = arguments.operands();
    const report::Baked baked(operands[0]);
    const Atlas& atlas = baked.atlas();
    if (operands.size() == 1) {
        print(arguments.has("json") ? report::overview_json(atlas) : report::overview_text(atlas));
    } else {
        const report::Subject subject = report::find_subject(atlas, operands[1]);
        print(arguments.has("json") ? report::subject_json(atlas, subject) : report::subject_text(atlas, subject));
    }
    return base::ExitStatus::done;
}

}  // namespace

Command inspect_command() {
    return {"inspect",
            "MANIFEST [TEXTURE | BLOCK | STATE] [--json]",
            "Sum up a bake, or tell how one texture or block came to be.",
            1,
            2,
            {{.flag = "json", .help = "Print JSON instead of text."}},
            {{"Layout, packs, memory and warnings", "atlasbake inspect out/blocks.atlas"},
             {"Which pack won, and what was done to the image", "atlasbake inspect out/blocks.atlas grass_side"},
             {"A block, by its id, key or name", "atlasbake inspect out/blocks.atlas 2 --json"},
             {"The quads of a state",
              "atlasbake inspect out/blocks.atlas 'oak_stairs[facing=east,half=top,shape=straight]'"}},
            run_inspect};
}

}  // namespace atlasbake::cli
