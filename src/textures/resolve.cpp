#include "textures/resolve.hpp"

#include <atomic>

#include "base/strings.hpp"
#include "content/names.hpp"
#include "runtime/manifest_layout.hpp"
#include "textures/composer.hpp"

namespace atlasbake::textures {
namespace {

using base::u32;
using packs::FileRef;

void apply_alpha_request(content::AlphaRequest request, config::TextureSettings& settings) {
    using content::AlphaRequest;
    const bool if_clear = request == AlphaRequest::cutout_if_clear || request == AlphaRequest::translucent_if_clear;
    (if_clear ? settings.alpha_hint : settings.alpha) = request == AlphaRequest::opaque   ? Alpha::opaque
                                                        : request <= AlphaRequest::cutout ? Alpha::cutout
                                                                                          : Alpha::translucent;
}

class Resolver {
public:
    Resolver(const std::string& name, const SourceReader& reader)
        : name_(name), reader_(reader), stack_(reader.stack), lookup_(reader.lookup), texture_(reader.texture) {}

    void resolve() {
        std::optional<std::uint32_t> last_pack;
        for (const Candidate& candidate : candidates_for(name_, stack_, lookup_)) {
            if (std::exchange(last_pack, candidate.pack) == candidate.pack && texture_.color()) continue;
            if (texture_.color()) {
                add_fact("shadows", candidate);
                if (candidate.file) texture_.shadowed.push_back(*candidate.file);
            } else if (!std::exchange(texture_.found, true) || lookup_.lenient) {
                const std::size_t facts = texture_.facts.size();
                if (base::attempt(texture_.diagnostics, [&] { take_color(candidate); })) continue;
                texture_.facts.resize(facts);
                texture_.ticks = {0};
                texture_.interpolate = false;
                add_fact("skipped", candidate);
            }
        }
        if (!texture_.color() || !lookup_.maps) return;
        for (const Map map : {Map::normal, Map::specular}) composed_ ? follow_color(map) : take_map(map);
    }

private:
    void add_fact(std::string_view kind, const Candidate& candidate) {
        if (candidate.file) return texture_.facts.push_back({kind, candidate.pack, stack_.file(*candidate.file).path});
        texture_.facts.push_back(
            {kind, no_pack, candidate.formula ? candidate.formula->recipe.print() : candidate.expression->text});
    }

    void take_color(const Candidate& candidate) {
        if (candidate.found_as != name_) texture_.facts.push_back({"alias", no_pack, candidate.found_as});
        MatchedRules matched{rules_for(name_, candidate, stack_, lookup_), lookup_.settings};
        if (const auto request = lookup_.alpha_requests.find(name_); request != lookup_.alpha_requests.end())
            apply_alpha_request(request->second, matched.settings);
        for (const config::Rule* rule : matched.rules) {
            for (const config::Setting& setting : rule->settings) config::apply(setting, matched.settings);
            texture_.facts.push_back({"rule", no_pack, rule->description});
        }
        composed_ = !candidate.file;
        texture_.pictures[0] = std::make_unique<Picture>(candidate.file ? take_file(*candidate.file, matched.settings)
                                                                        : compose(name_, candidate, matched, reader_));
        texture_.settings = matched.settings;
    }

    Picture take_file(FileRef file, const config::TextureSettings& settings) {
        SourceImage part = reader_.open(file);
        if (settings.timing) {
            reader_.play(part, *settings.timing);
        } else {
            reader_.apply_metadata(part, name_);
        }
        if (!settings.timing && !part.metadata && !settings.still) {
            if (const auto strip = reader_.guess_strip(part)) texture_.facts.push_back(*strip);
        }
        if (settings.still) part.playback.steps = {{part.playback.steps[0].frame, 0}};
        if (part.metadata) add_fact("metadata", {"", part.metadata->pack, part.metadata});

        texture_.formula = {};
        texture_.interpolate = part.playback.interpolate && !settings.still;
        texture_.ticks.clear();
        for (const content::Playback::Step& step : part.playback.steps) {
            texture_.ticks.push_back(step.ticks);
            part.frames.push_back(step.frame);
        }
        Picture picture{content::Recipe::file(part.name), {}, part.frame_size()};
        picture.parts.push_back(std::move(part));
        add_settings(picture.recipe, settings);
        return picture;
    }

    void take_map(Map map) {
        Picture picture;
        auto recipe = reader_.open_map(map, texture_.color()->parts[0], name_, picture.parts);
        if (!recipe) return;
        picture.recipe = std::move(*recipe);
        picture.size = picture.parts.empty() ? base::Size{1, 1} : picture.parts[0].frame_size();
        texture_.pictures[u32(map)] = std::make_unique<Picture>(std::move(picture));
    }

    void follow_color(Map map) {
        Picture picture = *texture_.color();
        picture.follows = map;
        std::vector<std::optional<content::Recipe>> maps;
        for (const SourceImage& part : texture_.color()->parts)
            maps.push_back(reader_.open_map(map, part, part.name, picture.parts));
        if (std::ranges::none_of(maps, [](const auto& one) { return one.has_value(); })) return;
        attach(maps, picture.recipe);
        texture_.pictures[u32(map)] = std::make_unique<Picture>(std::move(picture));
    }

    static void attach(const std::vector<std::optional<content::Recipe>>& maps, content::Recipe& node) {
        for (content::Recipe& input : node.inputs) attach(maps, input);
        if (node.is_file() && maps[node.numbers[0]]) node.inputs = {*maps[node.numbers[0]]};
    }

    const std::string& name_;
    SourceReader reader_;
    const packs::Stack& stack_;
    const NameOptions& lookup_;
    Resolved& texture_;
    bool composed_ = false;
};

}  // namespace

std::optional<FileRef> Picture::main_file() const {
    if (parts.empty()) return std::nullopt;
    return std::ranges::max_element(parts, {}, [](const SourceImage& part) { return part.frame_size().area(); })->file;
}

std::uint32_t Resolved::pack() const {
    return color() != nullptr && !color()->parts.empty() ? color()->main_file()->pack : no_pack;
}

base::Place Resolved::place(const packs::Stack& stack) const {
    return formula.text || pack() == no_pack ? formula.place() : stack.place(*color()->main_file());
}

Resolved resolve_one(const std::string& name, const packs::Stack& stack, const NameOptions& lookup,
                     const BrokenFiles& broken) {
    Resolved texture;
    texture.settings = lookup.settings;
    texture.diagnostics.context.subject = name;
    if (!name.starts_with(content::reserved_prefix)) Resolver(name, {stack, lookup, broken, texture}).resolve();

    return texture;
}

std::vector<Resolved> resolve(const std::vector<std::string>& names, const packs::Stack& stack,
                              const NameOptions& lookup, const base::Workers& workers) {
    std::vector<Resolved> textures(names.size());
    std::atomic<std::uint64_t> steps{0}, work{0};
    workers.for_each("reading", names.size(), [&](std::size_t index, std::size_t) {
        textures[index] = resolve_one(names[index], stack, lookup);
        if ((steps += textures[index].ticks.size()) >= detail::max_tiles) {
            base::fail(
                base::Code::limit_exceeded, {},
                base::format("the textures have over {} steps together; drop some with --exclude", detail::max_tiles));
        }
        if ((work += textures[index].work) > max_bake_work) {
            base::fail(
                base::Code::limit_exceeded, {},
                base::format(
                    "composing the textures takes over {} texels; use smaller images, or drop some with --exclude",
                    max_bake_work));
        }
    });
    return textures;
}

std::uint64_t count_frames(const std::vector<Resolved>& textures) {
    std::uint64_t frames = 1;
    for (const Resolved& texture : textures) {
        for (const auto& picture : texture.pictures) {
            if (!picture) continue;
            const bool plain = picture->parts.size() == 1 && !picture->cut;
            frames +=
                std::min<std::uint64_t>(plain ? picture->parts[0].playback.frames : UINT32_MAX, texture.ticks.size());
        }
    }
    return frames;
}

}  // namespace atlasbake::textures
