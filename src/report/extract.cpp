#include "report/extract.hpp"

#include <map>

#include "base/diagnostics.hpp"
#include "base/files.hpp"
#include "base/json_writer.hpp"
#include "base/staging.hpp"
#include "base/strings.hpp"
#include "formats/overwrites.hpp"
#include "image/decode.hpp"
#include "image/png_encoder.hpp"
#include "report/extract_config.hpp"
#include "report/inspect.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using base::Code;
using base::u32;

constexpr std::string_view config_name = "atlasbake.json";
/// We stage this many files at a time, since each stays open and a process may be allowed only 256.
constexpr std::size_t files_per_batch = 64;

/// A file to write. Its content is made when it is needed, since a whole pack may not fit in memory.
struct Output {
    std::string path;
    std::function<std::string()> make;
};

std::vector<PackEntry> choose_entries(const Atlas& atlas, const std::vector<std::string>& typed) {
    std::vector<Texture> textures = typed.empty() ? named_textures(atlas) : std::vector<Texture>();
    std::set<std::uint32_t> ids;
    for (const std::string& name : typed) {
        if (const Texture texture = find_texture(atlas, name); ids.insert(texture.id).second)
            textures.push_back(texture);
    }
    std::vector<std::string_view> names;
    for (const Texture& texture : textures) names.push_back(texture.name);

    std::vector<PackEntry> entries;
    for (std::string& stem : file_stems(names, Siblings::of_a_pack)) {
        PackEntry entry{textures[entries.size()], std::move(stem), {}};
        std::set<std::uint32_t> seen;
        for (std::uint32_t step = 0; step < std::max(entry.texture.step_count, 1U); ++step) {
            if (const std::uint32_t tile = atlas.step(entry.texture.id, step).tile; seen.insert(tile).second)
                entry.tiles.push_back(tile);
        }
        entries.push_back(std::move(entry));
    }
    return entries;
}

class Planner {
public:
    Planner(Baked& baked, std::uint32_t level) : baked_(baked), atlas_(baked.atlas()), level_(level) {}

    void add_files(const PackEntry& entry, const std::string& folder, std::vector<Output>& outputs) {
        if (entry.tiles.size() * frame_of(entry).area() > image::max_image_texels) {
            base::fail(Code::limit_exceeded, {},
                       base::format("the frames of {} make an image too large to read back; extract a later --level, "
                                    "or name other textures",
                                    base::quote(entry.texture.name)));
        }
        for (const auto& [map, suffix] : {std::pair(Map::color, ""), {Map::normal, "_n"}, {Map::specular, "_s"}}) {
            if (!has_own(entry.texture, map)) continue;
            const std::string path = base::join_path(folder, base::format("{}{}.png", entry.stem, suffix));
            outputs.push_back({path, [this, &entry, which = map] { return png(entry, which); }});
            // Without metadata, a tall still would be taken for a strip.
            if (entry.texture.step_count != 0 || frame_of(entry).height > frame_of(entry).width)
                outputs.push_back({path + ".mcmeta", [this, &entry] { return metadata(entry); }});
        }
    }

private:
    image::Size frame_of(const PackEntry& entry) const {
        const TexelRect tile = atlas_.layout().tile_rect(entry.texture.tile, level_);
        return {tile.width, tile.height};
    }

    /// True if a pack gave the texture this map. A neutral map is not written, since the next bake supplies it again.
    bool has_own(const Texture& texture, Map map) const {
        for (std::uint32_t index = 0; index < texture.detail_count; ++index) {
            if (atlas_.detail(texture.id, index).kind == detail::word_of(map)) return true;
        }
        return map == Map::color;
    }

    /// Returns how many columns of frames the image needs. That is one, unless the strip would be too tall to read
    /// back.
    std::uint32_t columns_for(const PackEntry& entry) const {
        return base::divide_up(u32(entry.tiles.size()), std::max(1U, image::max_image_side / frame_of(entry).height));
    }

    image::Size sheet_size(const PackEntry& entry) const {
        const std::uint32_t columns = columns_for(entry);
        return {columns * frame_of(entry).width,
                base::divide_up(u32(entry.tiles.size()), columns) * frame_of(entry).height};
    }

    std::string png(const PackEntry& entry, Map map) {
        const std::uint32_t columns = columns_for(entry);
        const image::Size size = sheet_size(entry);
        std::vector<image::Texel> sheet(size.area());
        for (std::size_t index = 0; index < entry.tiles.size(); ++index) {
            const std::lock_guard lock(reading_);
            const image::Image frame = baked_.tile(map, entry.tiles[index], level_);
            if (frame.size() != frame_of(entry))
                base::fail(Code::bad_manifest, {}, "the frames of one texture differ in size; bake it again");
            for (std::size_t y = 0; y < frame_of(entry).height; ++y) {
                std::copy_n(frame.row(y), frame_of(entry).width,
                            &sheet[(index / columns * frame_of(entry).height + y) * size.width +
                                   index % columns * frame_of(entry).width]);
            }
        }
        return image::encode_png(size, sheet.data());
    }

    std::string metadata(const PackEntry& entry) const {
        const Texture& texture = entry.texture;
        if (texture.step_count == 0) return "{}\n";
        std::map<std::uint32_t, std::size_t> places;
        std::map<std::uint32_t, std::size_t> times;
        for (const std::uint32_t tile : entry.tiles) places.emplace(tile, places.size());
        for (std::uint32_t index = 0; index < texture.step_count; ++index)
            ++times[atlas_.step(texture.id, index).ticks];
        const std::uint32_t usual = std::max_element(times.begin(), times.end(), [](const auto& a, const auto& b) {
                                        return a.second < b.second;
                                    })->first;
        const bool plays_through =
            times.size() == 1 && entry.tiles.size() == texture.step_count && columns_for(entry) == 1;

        base::JsonValue animation{{"frametime", usual}};
        if (texture.interpolate) animation["interpolate"] = true;
        if (frame_of(entry).width != frame_of(entry).height || columns_for(entry) != 1)
            animation.update({{"width", frame_of(entry).width}, {"height", frame_of(entry).height}});
        for (std::uint32_t index = 0; !plays_through && index < texture.step_count; ++index) {
            const Step step = atlas_.step(texture.id, index);
            const base::JsonValue timed{{"index", places[step.tile]}, {"time", step.ticks}};
            animation["frames"].push_back(step.ticks == usual ? timed["index"] : timed);
        }
        return base::json_document({{"animation", animation}});
    }

    Baked& baked_;
    const Atlas& atlas_;
    std::uint32_t level_;
    std::mutex reading_;
};

void check_destinations(const Baked& baked, const std::vector<Output>& outputs, const ExtractRequest& request) {
    std::vector<formats::Destination> destinations;
    for (const Output& output : outputs) {
        const auto is_dispensable = [&] {
            return request.force ||
                   base::as_text(base::read_file(output.path, Code::unreadable_input)) == output.make();
        };
        destinations.push_back({output.path, formats::OutputKind::extracted, is_dispensable});
    }
    formats::refuse_escapes(destinations, request.folder);
    formats::refuse_overwrites(destinations, {baked.files()});
}

void write(std::span<const Output> outputs, const base::Workers& workers) {
    base::Staging staging;  // one for all, since it looks through each folder once
    while (!outputs.empty()) {
        const auto batch = outputs.first(std::min(outputs.size(), files_per_batch));
        std::vector<base::StagedFile*> files;
        for (const Output& output : batch) files.push_back(&staging.add(output.path));
        workers.for_each("extracting", batch.size(), [&](std::size_t index, std::size_t) {
            files[index]->append(base::as_bytes(batch[index].make()));
        });
        staging.commit();
        outputs = outputs.subspan(batch.size());
    }
}

}  // namespace

Extracted extract(Baked& baked, const ExtractRequest& request, const base::Workers& workers) {
    const Atlas& atlas = baked.atlas();
    if (request.level >= atlas.layout().levels) {
        base::fail(
            Code::bad_usage, {},
            base::format("this bake has no level {}; use one from 0 to {}", request.level, atlas.layout().levels - 1));
    }
    const std::vector<PackEntry> entries = choose_entries(atlas, request.names);
    const bool whole_pack = request.names.empty();
    // A missing or foreign image is to fail now, and not halfway through.
    for (const Map map : {Map::color, Map::normal, Map::specular}) {
        if (atlas.has_map(map)) baked.tile(map, 0, atlas.layout().levels - 1);
    }

    Planner planner(baked, u32(request.level));
    std::vector<Output> outputs;
    for (const PackEntry& entry : entries) planner.add_files(entry, request.folder, outputs);
    const std::string config = whole_pack ? pack_config(baked, entries, u32(request.level)) : "";
    if (whole_pack)
        outputs.push_back({base::join_path(request.folder, config_name), [&] { return std::string(config); }});
    check_destinations(baked, outputs, request);
    write(outputs, workers);

    Extracted done{entries.size(), outputs.size(), {}};
    for (const PackEntry& entry : entries) {
        const std::string name(entry.texture.name);
        if (entry.stem != name)
            done.renamed.push_back({name, entry.stem + ".png", whole_pack && !alias_can_restore(name)});
    }
    for (std::string above = base::real_path(request.folder); !whole_pack && above != base::parent_of(above);
         above = base::parent_of(above)) {
        if (!base::exists(base::join_path(above, "texture_pack.conf"))) continue;
        done.diagnostics.add(Code::duplicate_name, base::place_of_file(request.folder),
                             "this folder is in a Luanti pack, which will take these files as its own; unless "
                             "you mean that, move it out, or start its name with _");
    }
    return done;
}

}  // namespace atlasbake::report
