#include "bake/outputs.hpp"

#include "bake/steps.hpp"
#include "formats/generated.hpp"
#include "runtime/manifest_layout.hpp"

namespace atlasbake::bake {
namespace {

/// Opens the staged manifest with the runtime, which also proves that it is sound.
Atlas open_staged(base::StagedFile& manifest) {
    const auto opened = detail::AtlasAccess::open(detail::owning({}, manifest.read_back()));
    if (!opened) base::fail(base::Code::bad_manifest, {}, opened.error().message);
    return *opened;
}

/// Writes all of one bake's files under their temporary names.
Atlas stage_bake(const Results& results, const Records& records, const Options& options, textures::Cache* cache,
                 const base::Workers& workers, base::Staging& staging, Outcome& outcome) {
    const std::vector<formats::ImageSpec> images = image_specs(options, results.placement.layout);
    std::vector<Output> outputs = list_outputs(options, images);
    if (records.lock.empty())
        std::erase_if(outputs, [&](const Output& output) { return output.kind == formats::OutputKind::lock; });
    for (const Output& output : outputs) {
        if (output.kind == formats::OutputKind::stamp) {
            staging.add_stamp(output.path);
        } else {
            staging.add(output.path);
        }
    }

    const Rendering rendering{images,
                              options.quality == "best" ? image::Effort::best : image::Effort::fast,
                              options.filter,
                              options.verbose,
                              [&](const formats::ImageSpec& spec, std::uint64_t content_id) {
                                  return formats::open_image(spec, options.output, content_id, staging);
                              },
                              cache};
    Rendered rendered = render(results.tiling.tiles, results.placement, results.stack, rendering, workers);
    outcome.lap("render");

    base::StagedFile& manifest = staging.at(options.output + ".atlas");
    describe(results, rendered, {std::string(base::file_name(options.output)), images, options.animation_map},
             manifest.appender());
    std::deque<std::vector<std::uint8_t>> contents;
    std::vector<MemoryFile> files;
    const auto read_back = [&](base::StagedFile& file) {
        const auto& bytes = contents.emplace_back(file.read_back());
        files.push_back({base::file_name(file.target()), {bytes.data(), bytes.size()}});
    };
    const Finished finished{open_staged(manifest), workers, records.lock, records.depfile, [&] {
                                if (!files.empty()) return files;
                                read_back(manifest);
                                for (const formats::ImageSpec& spec : images) {
                                    for (const std::string& path : spec.files(options.output))
                                        read_back(staging.at(path));
                                }
                                return files;
                            }};
    for (const Output& output : outputs) {
        if (output.write) output.write(finished, staging.at(output.path).appender());
    }
    outcome.squared_errors = std::move(rendered.squared_errors);
    return finished.atlas;
}

}  // namespace

Records records_of(const Sources& sources, const Options& options, const std::vector<std::string>& dependencies,
                   base::Diagnostics& diagnostics) {
    const std::string target = options.stamp.empty() ? options.output + ".atlas" : options.stamp;
    return {sources.lock && !sources.lock->added().empty() ? sources.lock->text() : "",
            options.depfile.empty() ? "" : formats::depfile(target, dependencies, diagnostics)};
}

void publish(const Results& results, const IconBake* icons, const Records& records, const Options& options,
             textures::Cache* cache, const base::Workers& workers, Outcome& outcome) {
    base::Staging staging;
    std::optional<Atlas> icon_atlas;
    // The icons come first, so that they are in place when a game sees its manifest change.
    if (Outcome ignored; icons != nullptr) {
        icon_atlas = stage_bake(icons->results(), {}, icons->options, nullptr, workers, staging, ignored);
        outcome.lap("icons");
    }
    const Atlas atlas = stage_bake(results, records, options, cache, workers, staging, outcome);
    outcome.lap("describe");

    outcome.written = staging.commit();
    outcome.lap("commit");
    outcome.atlas = atlas;
    outcome.icon_atlas = icon_atlas;
    for (const textures::EvaluatedTexture& texture : results.evaluated.textures) outcome.frames += texture.frames;
}

}  // namespace atlasbake::bake
