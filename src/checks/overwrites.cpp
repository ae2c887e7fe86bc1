// Outputs that would replace somebody's work.
#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "checks/checks.hpp"
#include "config/options.hpp"
#include "formats/image_writer.hpp"

namespace atlasbake::checks {
namespace {

/// An image or metadata file of a folder pack, other than our own earlier pages.
bool is_pack_file(const packs::Stack& stack, const std::string& real) {
    const std::string name = base::ascii_lower(base::file_name(real));
    const auto same = [&](const std::string& path) {
        return base::ascii_lower(base::file_name(path)) == name && base::real_path(path) == real;
    };
    for (const packs::Pack& pack : stack.packs) {
        if (base::real_path(pack.location) == real || std::any_of(pack.consulted.begin(), pack.consulted.end(), same))
            return true;
        if (pack.tree->is_zip() || (!base::image_extension_of(real) && base::extension_of(real) != ".mcmeta")) continue;
        for (const packs::PackFile& file : pack.files) {
            const bool ours = formats::named_like_png_output(file.path) && !pack.images.contains(file.name);
            if (!ours && same(pack.tree->disk_path(file.stored))) return true;
        }
    }
    return false;
}

}  // namespace

void check_overwrites(const std::vector<std::string>& outputs, const std::vector<std::string>& named_inputs,
                      const packs::Stack& stack, Diagnostics& diagnostics) {
    std::set<std::string> inputs;
    for (const std::string& path : named_inputs) inputs.insert(base::real_path(path));
    std::set<std::string> seen;
    for (const std::string& path : outputs) {
        const std::string real = base::real_path(path);
        // Even a config that this run does not read is somebody's work.
        const bool is_config = base::ascii_lower(base::file_name(path)) == config::default_config;
        const char* const victim = is_config                   ? "the config"
                                   : !seen.insert(real).second ? "another output"
                                   : inputs.contains(real) || (base::exists(real) && is_pack_file(stack, real))
                                       ? "an input"
                                       : nullptr;
        if (victim != nullptr)
            diagnostics.emplace_back(base::Code::would_overwrite, base::place_of_file(path),
                                     base::format("this output would replace {}; choose another name for it", victim));
    }
}

}  // namespace atlasbake::checks
