#include "bake/outputs.hpp"

#include <set>

#include "bake/geometry.hpp"
#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "formats/depfile.hpp"
#include "formats/generated.hpp"

namespace atlasbake::bake {
namespace {

using base::cat;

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

std::string embedded_source(base::ByteView manifest, const std::string& stem, const base::Staging& staging) {
    const std::string manifest_name = stem + ".atlas";
    std::vector<MemoryFile> files{{manifest_name, {manifest.data(), manifest.size()}}};
    std::vector<base::ByteBuffer> contents;
    for (const base::StagedFile& image : staging.files()) {
        const base::ByteBuffer& bytes = contents.emplace_back(image.read_back());
        files.push_back({base::file_name(image.target()), {bytes.data(), bytes.size()}});
    }
    return formats::embed_source(formats::namespace_for(stem), files);
}

std::vector<std::string> output_paths(const Plan& plan, const Options& options) {
    std::vector<std::string> paths{options.output + ".atlas", options.output + ".json"};
    for (const formats::ImageSpec& spec : image_specs(plan.layout, options)) {
        for (std::string& path : spec.files(options.output)) paths.push_back(std::move(path));
    }
    if (options.animation_map) paths.push_back(options.output + ".animation.png");
    if (options.preview) paths.push_back(options.output + ".html");
    if (options.output.empty()) paths.clear();  // check needs no -o
    for (const std::string& path :
         {options.header, options.embed, options.lock, options.depfile, options.stamp, options.write_baseline}) {
        if (!path.empty()) paths.push_back(path);
    }
    return paths;
}

}  // namespace

std::vector<std::string> dependencies(const Plan& plan, const Options& options) {
    const packs::Stack& stack = plan.inputs.stack;
    std::vector<std::string> paths = named_inputs(options);
    if (!options.lock.empty()) paths.push_back(options.lock);
    paths.insert(paths.end(), options.packs.begin(), options.packs.end());
    for (const packs::Pack& pack : stack.packs) paths.insert(paths.end(), pack.consulted.begin(), pack.consulted.end());
    for (const Recipe& recipe : plan.recipes) {
        for (const packs::FileRef file : recipe.consulted) paths.push_back(stack.disk_path(file));
    }
    std::sort(paths.begin(), paths.end());
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

void protect_inputs(const Plan& plan, const Options& options, base::Diagnostics& diagnostics) {
    std::set<std::string> inputs;
    for (const std::string& path : named_inputs(options)) {
        if (path != options.baseline || options.write_baseline.empty()) inputs.insert(base::real_path(path));
    }
    std::set<std::string> seen;
    for (const std::string& path : output_paths(plan, options)) {
        const std::string real = base::real_path(path);
        // Even a config that this run does not read is somebody's work.
        const bool is_config = base::ascii_lower(base::file_name(path)) == default_config;
        const char* const victim =
            is_config                                                                                ? "the config"
            : !seen.insert(real).second                                                              ? "another output"
            : inputs.contains(real) || (base::exists(real) && is_pack_file(plan.inputs.stack, real)) ? "an input"
                                                                                                     : nullptr;
        if (victim != nullptr)
            diagnostics.emplace_back(base::Code::would_overwrite, base::place_of_file(path),
                                     cat("this output would replace ", victim, "; choose another name for it"));
    }
}

std::string depfile_text(const Plan& plan, const Options& options, base::Diagnostics& diagnostics) {
    if (options.depfile.empty()) return {};
    return formats::depfile(options.stamp.empty() ? options.output + ".atlas" : options.stamp,
                            dependencies(plan, options), diagnostics);
}

Atlas stage_descriptions(const Plan& plan, base::ByteView manifest, const std::string& depfile, const Options& options,
                         base::Staging& staging, const base::Workers& workers) {
    const auto opened =
        Atlas::open(Source(std::vector<MemoryFile>{{"the new manifest", {manifest.data(), manifest.size()}}}));
    if (!opened) base::fail(base::Code::bad_manifest, {}, opened.error().message);
    const Atlas& atlas = *opened;
    const std::string stem(base::file_name(options.output));

    // So far only the images are staged, which is just what is to be embedded.
    if (!options.embed.empty()) staging.add(options.embed, embedded_source(manifest, stem, staging));
    if (!options.header.empty())
        staging.add(options.header, formats::id_header(atlas, formats::namespace_for(stem), !options.embed.empty()));
    if (options.animation_map) staging.add(options.output + ".animation.png", formats::animation_map_png(atlas));
    if (plan.inputs.lock && !plan.inputs.lock->added().empty()) staging.add(options.lock, plan.inputs.lock->text());
    if (!options.depfile.empty()) staging.add(options.depfile, depfile);
    base::StagedFile& json = staging.add(options.output + ".json");
    formats::write_json_manifest(atlas, workers, [&](std::string_view text) { json.append(base::as_bytes(text)); });
    staging.add(options.output + ".atlas", base::as_text(manifest));
    if (!options.stamp.empty()) staging.add_stamp(options.stamp);
    return atlas;
}

}  // namespace atlasbake::bake
