#include "bake/icon_files.hpp"

#include <atomic>
#include <deque>

#include "bake/outputs.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "image/png_encoder.hpp"
#include "report/extract_config.hpp"
#include "runtime/containers.hpp"

namespace atlasbake::bake {
namespace {

/// Returns the file path for an icon's key, in which the namespace is a folder. Any other colon becomes a dot, since
/// Windows allows none in a name.
std::string wanted_stem(std::string key) {
    const std::size_t colon = key.find(':');
    if (colon < key.find('[')) key[colon] = '/';
    std::ranges::replace(key, ':', '.');
    return key;
}

}  // namespace

IconFiles write_icon_files(const std::vector<Icon>& icons, const IconScene& scene, const config::Options& options,
                           const base::Workers& workers, base::Diagnostics& found) {
    IconFiles files{icons.size()};
    std::vector<std::string> wanted;
    for (const Icon& icon : icons) wanted.push_back(wanted_stem(icon.key));
    const std::vector<std::string> stems = report::file_stems({wanted.begin(), wanted.end()}, report::Siblings::none);
    std::vector<formats::Destination> destinations;
    for (std::size_t index = 0; index < icons.size(); ++index) {
        destinations.push_back({base::join_path(options.output, stems[index] + ".png"), formats::OutputKind::image});
        if (stems[index] != wanted[index]) files.renamed.emplace_back(icons[index].key, destinations.back().path);
    }
    formats::refuse_escapes(destinations, options.output);
    formats::refuse_overwrites(destinations, inputs_of(options, scene.stack));

    std::deque<IconPainter> painters;
    while (painters.size() < workers.count()) painters.emplace_back(scene, options.size);
    std::deque<base::Staging> stagings(workers.count());
    std::atomic<std::size_t> unchanged = 0;
    std::vector<std::optional<base::Diagnostic>> notes(icons.size());
    workers.for_each("drawing", icons.size(), [&](std::size_t index, std::size_t worker) {
        const image::Image& picture = painters[worker].paint(icons[index]);
        notes[index] = check_picture(icons[index], picture);
        image::write_png(picture.size(), picture.data(),
                         detail::stamp_of(base::hash_bytes(picture.bytes()), Map::color),
                         stagings[worker].add(destinations[index].path).appender());
        if (!stagings[worker].commit()[0].changed) ++unchanged;
    });
    for (const auto& note : notes) {
        if (note) found.add(*note);
    }
    files.unchanged = unchanged;
    return files;
}

}  // namespace atlasbake::bake
