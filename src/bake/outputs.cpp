#include "bake/outputs.hpp"

#include "bake/steps.hpp"
#include "base/files.hpp"
#include "formats/generated.hpp"
#include "formats/json_manifest.hpp"
#include "report/preview.hpp"

namespace atlasbake::bake {

std::vector<std::string> certain_images(const config::Options& options) {
    std::vector<std::string> paths;
    for (const formats::ImageSpec& spec : image_specs(options, {.levels = 1}))
        paths.push_back(spec.files(options.output)[0]);
    return paths;
}

std::string news_path(const config::Options& options) {
    return options.preview && !options.output.empty() ? options.output + ".live.js" : "";
}

void tell_page(const std::string& path, Outcome& outcome) {
    if (path.empty()) return;
    base::attempt(outcome.diagnostics,
                  [&] { base::write_file(path, report::live_news(outcome.atlas, outcome.diagnostics)); });
}

std::vector<Output> list_outputs(const config::Options& options, const std::vector<formats::ImageSpec>& images) {
    std::vector<Output> outputs;
    const auto add = [&](const std::string& path, const std::function<std::string(const Finished&)>& text) {
        if (path.empty()) return;
        outputs.push_back({path, [text](const Finished& bake, const auto& out) { out(base::as_bytes(text(bake))); }});
    };
    const std::string& stem = options.output;  // check needs none
    const std::string space = formats::namespace_for(base::file_name(stem));
    const bool embedded = !options.embed.empty();

    for (const formats::ImageSpec& spec : images) {
        for (const std::string& path : stem.empty() ? std::vector<std::string>() : spec.files(stem))
            outputs.push_back({path});
    }
    if (embedded)
        outputs.push_back({options.embed, [=](const Finished& bake, const auto& out) {
                               formats::embed_source(space, bake.files(), out);
                           }});
    add(options.header, [=](const Finished& bake) { return formats::id_header(bake.atlas, space, embedded); });
    add(base::through_links(options.lock), &Finished::lock);
    add(options.depfile, &Finished::depfile);
    if (!stem.empty()) {
        if (options.animation_map)
            add(stem + ".animation.png", [](const Finished& bake) { return formats::animation_map_png(bake.atlas); });
        if (options.lookup) {
            add(stem + ".lookup", [](const Finished& bake) {
                const auto texels = bake.atlas.lookup_table();
                return std::string(base::as_text(base::bytes_of(texels.data(), texels.size())));
            });
        }
        if (options.preview) {
            const std::string news = options.watch ? std::string(base::file_name(news_path(options))) : "";
            add(stem + ".html", [=](const Finished& bake) {
                report::Baked baked(stem + ".atlas", bake.atlas, bake.files());
                return report::preview_page(baked, news);
            });
        }
        outputs.push_back({stem + ".json", [](const Finished& bake, const auto& out) {
                               formats::write_json_manifest(bake.atlas, out);
                           }});
        outputs.push_back({stem + ".atlas"});
    }
    for (const std::string& path : {options.stamp, options.write_baseline}) {
        if (!path.empty()) outputs.push_back({path});
    }
    return outputs;
}

}  // namespace atlasbake::bake
