#include "report/inspect.hpp"

#include "command.hpp"
#include "report/baked.hpp"

namespace atlasbake::cli {
namespace {

base::ExitStatus run_inspect(const Arguments& arguments) {
    const std::vector<std::string> operands = arguments.operands();
    const report::Baked baked(operands[0]);
    const Atlas& atlas = baked.atlas();
    if (arguments.has("item")) {
        if (operands.size() > 1)
            base::fail(base::Code::bad_usage, {}, "inspect tells of one thing at a time; give either --item or a name");
        const std::uint32_t item = report::find_item(atlas, arguments.value("item"));
        print(arguments.has("json") ? report::item_json(atlas, item) : report::item_text(atlas, item));
    } else if (operands.size() == 1) {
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
            "MANIFEST [TEXTURE | BLOCK | STATE | --item KEY] [--json]",
            "Describe a bake, or one of its textures, blocks or items.",
            1,
            2,
            {{.flag = "item", .value = "KEY", .help = "Describe this item's shape, and how it is held and shown."},
             {.flag = "json", .help = "Print JSON instead of text."}},
            {{"Layout, packs, memory and warnings", "atlasbake inspect out/blocks.atlas"},
             {"Which pack won, and what was done to the image", "atlasbake inspect out/blocks.atlas grass_side"},
             {"A block, by its id, key or name", "atlasbake inspect out/blocks.atlas 2 --json"},
             {"The quads of a state", "atlasbake inspect out/blocks.atlas 'oak_stairs[facing=east,half=top]'"},
             {"An item", "atlasbake inspect out/blocks.atlas --item diamond_sword"}},
            run_inspect};
}

}  // namespace atlasbake::cli
