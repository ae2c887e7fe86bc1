#include "bake/outputs.hpp"

#include <iterator>

#include "bake/icon_bake.hpp"
#include "bake/live_page.hpp"
#include "bake/steps.hpp"
#include "base/files.hpp"
#include "formats/generated.hpp"
#include "formats/json_manifest.hpp"
#include "report/preview.hpp"

namespace atlasbake::bake {

using formats::OutputKind;

std::vector<std::string> certain_images(const config::Options& options) {
    std::vector<std::string> paths;
    for (const formats::ImageSpec& spec : image_specs(options, {.levels = 1}))
        paths.push_back(spec.files(options.output)[0]);
    if (options.icons) std::ranges::copy(certain_images(icon_bake_options(options)), std::back_inserter(paths));
    return paths;
}

std::vector<Output> list_outputs(const config::Options& options, const std::vector<formats::ImageSpec>& images) {
    std::vector<Output> outputs;
    const auto add = [&](const std::string& path, OutputKind kind,
                         const std::function<std::string(const Finished&)>& text) {
        if (path.empty()) return;
        outputs.push_back(
            {path, kind, [text](const Finished& bake, const auto& out) { out(base::as_bytes(text(bake))); }});
    };
    const std::string& stem = options.output;  // check needs none
    const std::string space = formats::namespace_for(base::file_name(stem));
    const bool embedded = !options.embed.empty();

    for (const formats::ImageSpec& spec : images) {
        for (const std::string& path : stem.empty() ? std::vector<std::string>() : spec.files(stem))
            outputs.push_back({path, OutputKind::image});
    }
    if (embedded)
        outputs.push_back({options.embed, OutputKind::cpp_source, [=](const Finished& bake, const auto& out) {
                               formats::embed_source(space, bake.files(), out);
                           }});
    add(options.header, OutputKind::cpp_source,
        [=](const Finished& bake) { return formats::id_header(bake.atlas, space, embedded); });
    add(base::through_links(options.lock), OutputKind::lock, &Finished::lock);
    add(options.depfile, OutputKind::depfile, &Finished::depfile);
    if (!stem.empty()) {
        if (options.animation_map)
            add(stem + ".animation.png", OutputKind::image,
                [](const Finished& bake) { return formats::animation_map_png(bake.atlas); });
        if (options.lookup) {
            add(stem + ".lookup", OutputKind::lookup_table, [](const Finished& bake) {
                const auto texels = bake.atlas.lookup_table();
                return std::string(base::as_text(base::bytes_of(texels.data(), texels.size())));
            });
        }
        if (options.preview) {
            const std::string news = options.watch ? std::string(base::file_name(news_path(options))) : "";
            add(stem + ".html", OutputKind::page, [=](const Finished& bake) {
                report::Baked baked(stem + ".atlas", bake.atlas, bake.files());
                return report::preview_page(baked, news);
            });
        }
        outputs.push_back({stem + ".json", OutputKind::json_manifest, [](const Finished& bake, const auto& out) {
                               formats::write_json_manifest(bake.atlas, bake.workers, out);
                           }});
        outputs.push_back({stem + ".atlas", OutputKind::binary_manifest});
    }
    if (!options.stamp.empty()) outputs.push_back({options.stamp, OutputKind::stamp});
    if (!options.write_baseline.empty()) outputs.push_back({options.write_baseline, OutputKind::baseline});
    return outputs;
}

formats::Inputs inputs_of(const config::Options& options, const packs::Stack& stack) {
    formats::Inputs inputs{named_inputs(options)};
    for (const packs::Pack& pack : stack.packs) {
        inputs.named.push_back(pack.location);
        inputs.found.insert(inputs.found.end(), pack.folders.consulted.begin(), pack.folders.consulted.end());
        if (pack.folders.tree->is_zip()) continue;
        for (const packs::PackFile& file : pack.files) {
            const bool is_our_page = formats::named_like_png_output(file.path) && !pack.images.contains(file.name);
            if (!is_our_page) inputs.found.push_back(pack.folders.tree->disk_path(file.stored));
        }
    }
    return inputs;
}

bool may_write(const config::Options& options, const packs::Stack& stack, base::Diagnostics& diagnostics,
               const Layout& layout) {
    std::vector<formats::Destination> destinations;
    const auto add = [&](const config::Options& bake, const Layout& its_layout) {
        for (const Output& output : list_outputs(bake, image_specs(bake, its_layout)))
            destinations.push_back({output.path, output.kind});
    };
    add(options, layout);
    if (options.icons) add(icon_bake_options(options), {.levels = 1});
    if (options.watch && !news_path(options).empty()) destinations.push_back({news_path(options), OutputKind::news});
    if (destinations.empty()) return true;
    const base::Diagnostics refusals = formats::find_overwrites(destinations, inputs_of(options, stack));
    diagnostics.append(refusals);
    return refusals.empty();
}

}  // namespace atlasbake::bake
