#include "bake/resolve.hpp"

#include <atomic>
#include <unordered_set>

#include "base/strings.hpp"
#include "image/decode.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::bake {
namespace {

using base::cat;
using base::Code;
using base::quote;
using base::u32;
using packs::FileRef;
using packs::small_file;

constexpr std::uint32_t bare_strip_ticks = 2;

using Names = std::unordered_set<std::string_view>;

class Resolver {
public:
    Resolver(const packs::Stack& stack, const Names& block_faces, const Options& options, const Rejected& rejected,
             base::Diagnostics& diagnostics)
        : stack_(stack), block_faces_(block_faces), options_(options), rejected_(rejected), diagnostics_(diagnostics) {}

    Recipe resolve(const std::string& name) {
        recipe_.treatment = options_.treatment;
        if (const auto aliases = options_.aliases.find(name); aliases != options_.aliases.end())
            names_ = aliases->second;
        names_.push_back(name);

        for (std::uint32_t pack = u32(stack_.packs.size()); pack-- > 0;) {
            bool pack_has_it = false;
            for (const std::string& candidate : names_) {
                const auto file = stack_.image(pack, candidate);
                if (!file || (pack_has_it && recipe_.color())) continue;
                pack_has_it = true;
                if (recipe_.color()) {
                    add_fact("shadows", *file);
                } else if (!recipe_.found || options_.lenient) {
                    recipe_.found = true;
                    if (!base::attempt(diagnostics_, [&] { take_color(name, candidate, *file); }))
                        add_fact("skipped", *file);
                }
            }
        }
        if (recipe_.color() && options_.maps) {
            take_map(Map::normal, "_n");
            take_map(Map::specular, "_s");
        }
        return std::move(recipe_);
    }

private:
    void add_fact(std::string_view kind, FileRef file) {
        recipe_.facts.push_back({kind, file.pack, stack_.file(file).path});
    }

    Picture open(FileRef file) {
        recipe_.consulted.push_back(file);
        if (const auto known = rejected_.find(file); known != rejected_.end()) throw base::Failure(known->second);
        Picture picture{file, {}, {}, {}, false, {}};
        const std::uint64_t size = stack_.read(file, picture.bytes, Code::bad_image, small_file);
        if (picture.bytes.size() < size && image::needs_whole_file(picture.bytes))
            stack_.read(file, picture.bytes, Code::bad_image);
        image::Header header;
        try {
            header = image::read_header(picture.bytes);
        } catch (const image::BadImage& error) {
            base::fail(Code::bad_image, stack_.place(file), error.what());
        }
        if (size > small_file) picture.bytes = base::ByteBuffer();

        const std::string extension = base::extension_of(stack_.file(file).path);
        const std::string_view format = image::name_of(header.format);
        if (base::ascii_lower(format) != (extension == ".jpg" ? "jpeg" : extension.substr(1))) {
            diagnostics_.emplace_back(
                Code::wrong_format, stack_.place(file),
                cat("this is a ", format, " image named ", extension, "; rename it, or save it as PNG"));
        }
        picture.size = header.size;
        picture.playback.frame_width = header.size.width;
        picture.playback.frame_height = header.size.height;
        return picture;
    }

    /// The highest metadata at or above the image. A higher pack's counts only if it has no image of its own for it.
    void apply_metadata(Picture& picture, const std::string& other_name) {
        const std::string& name = stack_.file(picture.file).name;
        for (std::uint32_t pack = u32(stack_.packs.size()); pack-- > picture.file.pack && !picture.metadata;) {
            const bool above = pack != picture.file.pack;
            auto file = stack_.metadata(pack, name);
            if (!file && above) file = stack_.metadata(pack, other_name);
            if (!file || (above && stack_.image(pack, stack_.file(*file).name))) continue;
            if (above && options_.lenient) {
                base::attempt(diagnostics_, [&] { read_metadata(picture, *file); });
            } else {
                read_metadata(picture, *file);
            }
        }
    }

    void read_metadata(Picture& picture, FileRef file) {
        recipe_.consulted.push_back(file);
        base::ByteBuffer bytes;
        if (stack_.read(file, bytes, Code::bad_metadata, packs::max_metadata_size) > packs::max_metadata_size) {
            base::fail(Code::bad_metadata, stack_.place(file), "this file is over 1 MiB; shorten it");
        }
        if (const auto timing =
                packs::parse_metadata(std::make_shared<base::Text>(stack_.place(file), bytes), diagnostics_))
            play(picture, *timing);
        picture.metadata = file;
    }

    void play(Picture& picture, const packs::Timing& timing) {
        picture.playback =
            packs::play(timing, picture.size.width, picture.size.height, stack_.place(picture.file), diagnostics_);
    }

    void guess_strip(Picture& picture, std::vector<Fact>& facts) {
        const image::Size size = picture.size;
        const auto& tile = options_.tile_size;
        if (size.width == size.height ||
            (tile && std::uint64_t{tile->width} * size.height == std::uint64_t{tile->height} * size.width))
            return;
        for (std::uint32_t pack = picture.file.pack; pack-- > 0 && size.height % size.width == 0;) {
            const auto below = stack_.metadata(pack, stack_.file(picture.file).name);
            if (!below) continue;
            diagnostics_.emplace_back(
                Code::metadata_below, stack_.place(picture.file),
                cat("this strip has no metadata, and that of ", stack_.packs[pack].name,
                    " below it does not apply; copy ", quote(base::file_name(stack_.file(*below).path)), " beside it"));
            break;
        }
        if (stack_.packs[picture.file.pack].kind == packs::Kind::minecraft ||
            !packs::looks_like_strip(size.width, size.height))
            return;

        packs::Timing timing;
        timing.ticks = bare_strip_ticks;
        play(picture, timing);
        const std::string guess = cat(picture.playback.frames, " frames at ", bare_strip_ticks, " ticks each");
        facts.push_back({"strip", no_pack, guess});
        diagnostics_.emplace_back(Code::bare_strip, stack_.place(picture.file),
                                  cat("this tall image plays as ", guess,
                                      "; add a .mcmeta file to time it, or one holding {} to keep it still"));
    }

    void take_color(const std::string& name, const std::string& found_as, FileRef file) {
        std::vector<Fact> facts;
        if (found_as != name) facts.push_back({"alias", no_pack, found_as});
        Treatment treatment = options_.treatment;
        for (const Rule& rule : options_.rules) {
            const bool named =
                base::any_glob_matches(rule.textures, name) || base::any_glob_matches(rule.textures, found_as);
            if (!named || (!rule.packs.empty() && !base::any_glob_matches(rule.packs, stack_.packs[file.pack].name)))
                continue;
            for (const auto& change : rule.changes) change(treatment);
            facts.push_back({"rule", no_pack, rule.description});
        }

        Picture picture = open(file);
        if (treatment.timing) {
            play(picture, *treatment.timing);
        } else {
            apply_metadata(picture, name);
            if (!picture.metadata && !treatment.still) guess_strip(picture, facts);
        }
        if (treatment.still) {
            picture.playback.steps = {{picture.playback.steps[0].frame, 0}};
            picture.playback.interpolate = false;
        }

        recipe_.facts.insert(recipe_.facts.end(), facts.begin(), facts.end());
        if (picture.metadata) add_fact("metadata", *picture.metadata);
        recipe_.treatment = std::move(treatment);
        recipe_.pictures[0] = std::make_unique<Picture>(std::move(picture));
    }

    /// Packs often leave a map's metadata out. It is then cut into frames of its texture's shape.
    void follow_color(Picture& map) {
        const packs::Playback& color = recipe_.color()->playback;
        const std::uint32_t width = map.size.width / color.columns;
        const std::uint64_t height = std::uint64_t{width} * color.frame_height / color.frame_width;
        const bool same_as_one_frame =
            std::uint64_t{map.size.width} * color.frame_height == std::uint64_t{map.size.height} * color.frame_width;
        if (same_as_one_frame || height == 0 || map.size.width % width != 0 || map.size.height % height != 0) return;
        packs::Timing timing;
        timing.width = width;
        timing.height = u32(height);
        play(map, timing);
        map.follows_color = true;
    }

    /// From the pack that supplies the texture or one above it, since a lower pack's map was drawn for other pixels.
    void take_map(Map map, std::string_view suffix) {
        const FileRef color = recipe_.color()->file;
        for (std::uint32_t pack = u32(stack_.packs.size()); pack-- > color.pack;) {
            auto file = stack_.image(pack, cat(stack_.file(color).name, suffix));
            if (!file && pack != color.pack) file = stack_.image(pack, cat(names_.back(), suffix));
            if (!file || block_faces_.contains(stack_.file(*file).name)) continue;
            const bool taken = base::attempt(diagnostics_, [&] {
                Picture picture = open(*file);
                apply_metadata(picture, stack_.file(*file).name);
                if (!picture.metadata) follow_color(picture);
                recipe_.pictures[static_cast<std::size_t>(map)] = std::make_unique<Picture>(std::move(picture));
            });
            add_fact(taken ? detail::word_of(map) : "skipped", *file);
            if (taken || !options_.lenient) return;
        }
    }

    const packs::Stack& stack_;
    const Names& block_faces_;
    const Options& options_;
    const Rejected& rejected_;
    base::Diagnostics& diagnostics_;
    std::vector<std::string> names_;  ///< the aliases, then the name itself
    Recipe recipe_;
};

}  // namespace

std::vector<Recipe> resolve(const Inputs& inputs, const Roster& roster, const Options& options,
                            const Rejected& rejected, const base::Workers& workers, base::Diagnostics& diagnostics) {
    std::vector<Recipe> recipes(roster.textures.size());
    std::vector<base::Diagnostics> found(recipes.size());
    std::atomic<std::uint64_t> steps{recipes.size()};  // with every first step, so that stills need not touch it
    Names block_faces;                                 // door_n is no normal map if a block shows it on its north side
    if (options.maps) block_faces.insert(inputs.definitions.names.begin(), inputs.definitions.names.end());
    workers.for_each("reading", recipes.size(), [&](std::size_t id, std::size_t) {
        const Wanted& wanted = roster.textures[id];
        recipes[id].treatment = options.treatment;
        if (wanted.reserved) return;
        recipes[id] = Resolver(inputs.stack, block_faces, options, rejected, found[id]).resolve(wanted.name);
        for (base::Diagnostic& diagnostic : found[id]) diagnostic.subject = wanted.name;
        const std::size_t more_steps = recipes[id].color() ? recipes[id].color()->playback.steps.size() - 1 : 0;
        if (more_steps != 0 && (steps += more_steps) >= detail::max_tiles) {
            base::fail(Code::limit_exceeded, {},
                       cat("the textures have over ", detail::max_tiles, " steps together; drop some with --exclude"));
        }
    });
    for (base::Diagnostics& some : found) base::append(diagnostics, std::move(some));
    return recipes;
}

}  // namespace atlasbake::bake
