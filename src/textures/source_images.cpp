#include "textures/source_images.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "image/decode.hpp"
#include "packs/game.hpp"
#include "runtime/vocabulary.hpp"
#include "textures/candidates.hpp"

namespace atlasbake::textures {

using base::Code;
using base::quote;
using packs::FileRef;

/// A file of up to this size is kept in memory from reading its header until it is decoded. Most pixel art fits.
constexpr std::size_t small_file = 4096;
constexpr std::uint32_t bare_strip_ticks = 2;

/// Returns nothing unless the image is several whole frames of the strip's shape.
std::optional<content::Timing> timing_of(const content::Strip& strip, base::Size image) {
    const auto height = base::u32(std::clamp<double>(image.width * strip.aspect, 1, image.height));
    const std::uint32_t frames = image.height / height;
    if (frames < 2 || frames > content::max_frames || image.height % height != 0) return std::nullopt;
    content::Timing timing;
    timing.height = height;
    timing.ticks = base::u32(std::clamp<double>(std::round(20 * strip.seconds / frames), 1, content::max_ticks));
    return timing;
}

SourceImage SourceReader::open(FileRef file) {
    texture.consulted.push_back(file);
    if (const auto known = broken.find(file); known != broken.end()) throw base::Failure(known->second);
    SourceImage part{stack.file(file).name, file};
    const std::uint64_t size = stack.read(file, part.bytes, Code::bad_image, small_file);
    if (part.bytes.size() < size && image::needs_whole_file(part.bytes)) stack.read(file, part.bytes, Code::bad_image);
    image::Header header;
    try {
        header = image::read_header(part.bytes);
    } catch (const image::BadImage& error) {
        base::fail(Code::bad_image, stack.place(file), error.what());
    }
    if (size > small_file) part.bytes = base::ByteBuffer();

    const std::string extension = base::extension_of(stack.file(file).path);
    const std::string_view format = image::name_of(header.format);
    if (!stack.file(file).content &&
        base::ascii_lower(format) != (extension == ".jpg" ? "jpeg" : extension.substr(1))) {
        texture.diagnostics.add(
            Code::wrong_format, stack.place(file),
            base::format("this is a {} image named {}; save it again in the format of that name", format, extension));
    }
    part.size = header.size;
    part.playback.frame_width = header.size.width;
    part.playback.frame_height = header.size.height;
    return part;
}

void SourceReader::apply_metadata(SourceImage& part, const std::string& other_name) {
    const std::string& name = stack.file(part.file).name;
    for (std::uint32_t pack = base::u32(stack.packs.size()); pack-- > part.file.pack && !part.metadata;) {
        const bool above = pack != part.file.pack;
        auto file = stack.metadata(pack, name);
        if (!file && above) file = stack.metadata(pack, other_name);
        if (!file || (above && stack.image(pack, stack.file(*file).name))) continue;
        if (above && lookup.lenient) {
            base::attempt(texture.diagnostics, [&] { read_metadata(part, *file); });
        } else {
            read_metadata(part, *file);
        }
    }
}

void SourceReader::read_metadata(SourceImage& part, FileRef file) {
    texture.consulted.push_back(file);
    base::ByteBuffer bytes;
    if (stack.read(file, bytes, Code::bad_metadata, content::max_metadata_size) > content::max_metadata_size) {
        base::stop_bake(Code::bad_metadata, stack.place(file), "this file is over 1 MiB; shorten it");
    }
    if (const auto timing =
            content::parse_metadata(std::make_shared<base::Text>(stack.place(file), bytes), texture.diagnostics))
        play(part, *timing);
    part.metadata = file;
}

void SourceReader::play(SourceImage& part, const content::Timing& timing) {
    part.playback =
        content::play(timing, part.size.width, part.size.height, stack.place(part.file), texture.diagnostics);
}

std::optional<Fact> SourceReader::guess_strip(SourceImage& part) {
    const image::Size size = part.size;
    if (size.width == size.height || (lookup.tile_size && size.has_shape_of(*lookup.tile_size))) return std::nullopt;
    for (std::uint32_t pack = part.file.pack; pack-- > 0 && size.height % size.width == 0;) {
        const auto below = stack.metadata(pack, stack.file(part.file).name);
        if (!below) continue;
        texture.diagnostics.add(
            Code::metadata_below, stack.place(part.file),
            base::format("this strip has no metadata, and that of {} below it does not apply; copy {} beside it",
                         stack.packs[pack].name, quote(base::file_name(stack.file(*below).path))));
        break;
    }
    const packs::Conventions& conventions = stack.packs[part.file.pack].conventions;
    if (conventions.names_a_strip == nullptr) return std::nullopt;
    const auto declared = stack.strips.find(part.name);
    auto timing = declared != stack.strips.end() ? timing_of(declared->second, size) : std::nullopt;
    const bool is_guess = !timing;
    if (is_guess && !(content::looks_like_strip(size.width, size.height) && conventions.names_a_strip(part.name)))
        return std::nullopt;
    if (is_guess) timing.emplace().ticks = bare_strip_ticks;
    play(part, *timing);
    const std::string played =
        base::format("{} frames at {} each", part.playback.frames, base::counted(timing->ticks, "tick"));
    const std::string_view cure = conventions.reads_mcmeta
                                      ? "add a .mcmeta file to time it, or one holding {} to keep it still"
                                      : R"(to time it or keep it still, give it a rule with "animation")";
    if (is_guess)
        texture.diagnostics.add(Code::bare_strip, stack.place(part.file),
                                base::format("this tall image plays as {}; {}", played, cure));
    return Fact{"strip", no_pack, played};
}

std::optional<content::Recipe> SourceReader::open_map(Map map, const SourceImage& color, const std::string& other_name,
                                                      std::vector<SourceImage>& parts) {
    const char* const suffix = map == Map::normal ? "_n" : "_s";
    for (std::uint32_t pack = base::u32(stack.packs.size()); pack-- > color.file.pack;) {
        if (const auto set = stack.packs[pack].maps.find(color.name); set != stack.packs[pack].maps.end())
            return open_made_map(map, set->second[map == Map::normal ? 0 : 1], pack, color, parts);
        if (stack.packs[pack].conventions.suffixes == packs::Conventions::Suffixes::never) continue;
        auto file = stack.image(pack, color.name + suffix);
        if (!file && pack != color.file.pack) file = stack.image(pack, other_name + suffix);
        // door_n is no normal map if a block shows it on its north side.
        if (!file || lookup.block_faces.contains(stack.file(*file).name)) continue;
        if (take_map(map, *file, color, parts))
            return content::Recipe{"file", {static_cast<int>(parts.size() - 1)}, {}, parts.back().name};
        if (!lookup.lenient) break;
    }
    return std::nullopt;
}

std::optional<content::Recipe> SourceReader::open_made_map(Map map, std::optional<content::Recipe> recipe,
                                                           std::uint32_t pack, const SourceImage& color,
                                                           std::vector<SourceImage>& parts) {
    if (!recipe) return std::nullopt;
    content::Recipe& layer = recipe->inputs[0];
    if (!layer.is_file()) {
        texture.facts.push_back({detail::word_of(map), no_pack, recipe->print()});
        return recipe;
    }
    const auto file = stack.image(pack, layer.text);
    if (!file || !take_map(map, *file, color, parts)) return std::nullopt;
    layer.numbers = {static_cast<int>(parts.size() - 1)};
    return recipe;
}

bool SourceReader::take_map(Map map, FileRef file, const SourceImage& color, std::vector<SourceImage>& parts) {
    const bool taken = base::attempt(texture.diagnostics, [&] {
        SourceImage part = open(file);
        apply_metadata(part, part.name);
        follow(part, color);
        parts.push_back(std::move(part));
    });
    texture.facts.push_back({taken ? detail::word_of(map) : "skipped", file.pack, stack.file(file).path});
    return taken;
}

std::string SourceReader::suggest(const std::string& name, std::string_view otherwise) const {
    // Each compares with every name in the stack.
    constexpr std::size_t most_comparisons = 100'000'000;
    std::size_t names = 0;
    for (const packs::Pack& pack : stack.packs) names += pack.images.size();
    return names * lookup.expressions.size() > most_comparisons ? std::string(otherwise)
                                                                : suggest_name(name, stack, lookup, otherwise);
}

void SourceReader::follow(SourceImage& map, const SourceImage& color) {
    // Packs often leave a map's metadata out. It is then cut into frames of its texture's shape, and numbered alike.
    const base::Size frame = color.frame_size();
    const std::uint32_t width = map.size.width / color.playback.columns;
    const std::uint64_t height = std::uint64_t{width} * frame.height / frame.width;
    if (!map.metadata && !map.size.has_shape_of(frame) && height != 0 && map.size.width % width == 0 &&
        map.size.height % height == 0) {
        content::Timing timing;
        timing.width = width;
        timing.height = base::u32(height);
        play(map, timing);
        for (const std::uint32_t index : color.frames) map.frames.push_back(index % map.playback.frames);
    } else {
        map.frames = content::frames_at_steps(map.playback, texture.ticks);
    }
}

}  // namespace atlasbake::textures
