#include "textures/resolve.hpp"

#include <atomic>

#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "packs/kind.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime/vocabulary.hpp"
#include "textures/parts.hpp"

namespace atlasbake::textures {
namespace {

using base::u32;
using packs::FileRef;

std::unique_ptr<Picture> picture_of(Part part) {
    auto picture = std::make_unique<Picture>(Picture{base::Recipe::file(part.name), {}, part.frame_size()});
    picture->parts.push_back(std::move(part));
    return picture;
}

void add_treatment(base::Recipe& recipe, const config::Treatment& treatment) {
    if (const auto& key = treatment.color_key) recipe.then("makealpha", {key->begin(), key->end()});
    if (const auto& tint = treatment.tint) recipe.then("tint", {tint->begin(), tint->end()});
    if (treatment.alpha == Alpha::opaque) recipe.then("noalpha");
}

class Resolver {
public:
    Resolver(const std::string& name, const PartReader& reader)
        : name_(name), reader_(reader), stack_(reader.stack), lookup_(reader.lookup), texture_(reader.texture) {}

    void resolve() {
        std::vector<std::string> candidates;
        if (const auto aliases = lookup_.aliases.find(name_); aliases != lookup_.aliases.end())
            candidates = aliases->second;
        candidates.push_back(name_);

        for (std::uint32_t pack = u32(stack_.packs.size()); pack-- > 0;) {
            bool pack_has_it = false;
            for (const std::string& candidate : candidates) {
                const auto file = stack_.image(pack, candidate);
                if (!file || (pack_has_it && texture_.color())) continue;
                pack_has_it = true;
                if (texture_.color()) {
                    add_fact("shadows", *file);
                } else if (!std::exchange(texture_.found, true) || lookup_.lenient) {
                    if (!base::attempt(texture_.diagnostics, [&] { take_color(candidate, *file); }))
                        add_fact("skipped", *file);
                }
            }
        }
        if (texture_.color() && lookup_.maps) {
            take_map(Map::normal, "_n");
            take_map(Map::specular, "_s");
        }
    }

private:
    void add_fact(std::string_view kind, FileRef file) {
        texture_.facts.push_back({kind, file.pack, stack_.file(file).path});
    }

    config::Treatment apply_rules(const std::string& found_as, FileRef file, std::vector<Fact>& facts) const {
        config::Treatment treatment = lookup_.treatment;
        if (lookup_.rules.empty()) return treatment;
        const packs::Pack& pack = stack_.packs[file.pack];
        const packs::PackFile& image = stack_.file(file);
        std::set<const config::Rule*> rules;
        for (const std::string& name : {name_, found_as, image.name})
            lookup_.rules.find(name, image.is_block, "", rules);
        // block/stone is stone too, where the pack keeps it in that folder or a definition calls it so.
        for (const std::string folder : {"block/", "blocks/"}) {
            if ((pack.kind == &packs::java_kind && image.is_block) || lookup_.block_faces.contains(folder + image.name))
                lookup_.rules.find(folder + image.name, true, folder, rules);
        }
        for (const config::Rule* rule : rules) {
            if (!rule->packs.empty() && !base::any_glob_matches(rule->packs, pack.name)) continue;
            for (const config::Setting& setting : rule->settings) config::apply(setting, treatment);
            facts.push_back({"rule", no_pack, rule->description});
        }
        return treatment;
    }

    void take_color(const std::string& found_as, FileRef file) {
        std::vector<Fact> facts;
        if (found_as != name_) facts.push_back({"alias", no_pack, found_as});
        const config::Treatment treatment = apply_rules(found_as, file, facts);

        Part part = reader_.open(file);
        treatment.timing ? reader_.play(part, *treatment.timing) : reader_.apply_metadata(part, name_);
        if (!treatment.timing && !part.metadata && !treatment.still) {
            if (const auto strip = reader_.guess_strip(part)) facts.push_back(*strip);
        }
        if (treatment.still) part.playback.steps = {{part.playback.steps[0].frame, 0}};

        // Nothing fails from here on.
        texture_.facts.insert(texture_.facts.end(), facts.begin(), facts.end());
        if (part.metadata) add_fact("metadata", *part.metadata);
        texture_.treatment = treatment;
        texture_.interpolate = part.playback.interpolate && !treatment.still;
        texture_.ticks.clear();
        for (const base::Playback::Step& step : part.playback.steps) {
            texture_.ticks.push_back(step.ticks);
            part.frames.push_back(step.frame);
        }
        texture_.pictures[0] = picture_of(std::move(part));
        add_treatment(texture_.pictures[0]->recipe, treatment);
    }

    /// From the pack that supplies the texture or one above it, since a lower pack's map was drawn for other pixels.
    void take_map(Map map, const char* suffix) {
        const Part& color = texture_.color()->parts[0];
        for (std::uint32_t pack = u32(stack_.packs.size()); pack-- > color.file.pack;) {
            auto file = stack_.image(pack, color.name + suffix);
            if (!file && pack != color.file.pack) file = stack_.image(pack, name_ + suffix);
            // door_n is no normal map if a block shows it on its north side.
            if (!file || lookup_.block_faces.contains(stack_.file(*file).name)) continue;
            const bool taken = base::attempt(texture_.diagnostics, [&] {
                Part part = reader_.open(*file);
                reader_.apply_metadata(part, part.name);
                reader_.follow(part, color);
                texture_.pictures[static_cast<std::size_t>(map)] = picture_of(std::move(part));
            });
            add_fact(taken ? detail::word_of(map) : "skipped", *file);
            if (taken || !lookup_.lenient) return;
        }
    }

    const std::string& name_;
    PartReader reader_;
    const packs::Stack& stack_;
    const Lookup& lookup_;
    Resolved& texture_;
};

}  // namespace

Resolved resolve_one(const std::string& name, const packs::Stack& stack, const Lookup& lookup,
                     const BrokenFiles& broken) {
    Resolved texture;
    texture.treatment = lookup.treatment;
    if (!name.starts_with(base::reserved_prefix)) Resolver(name, {stack, lookup, broken, texture}).resolve();
    for (base::Diagnostic& diagnostic : texture.diagnostics) diagnostic.subject = name;
    return texture;
}

std::vector<Resolved> resolve(const std::vector<std::string>& names, const packs::Stack& stack, const Lookup& lookup,
                              const base::Workers& workers) {
    std::vector<Resolved> textures(names.size());
    std::atomic<std::uint64_t> steps{0};
    workers.for_each("reading", names.size(), [&](std::size_t index, std::size_t) {
        textures[index] = resolve_one(names[index], stack, lookup);
        if ((steps += textures[index].ticks.size()) >= detail::max_tiles) {
            base::fail(
                base::Code::limit_exceeded, {},
                base::format("the textures have over {} steps together; drop some with --exclude", detail::max_tiles));
        }
    });
    return textures;
}

std::uint64_t count_frames(const std::vector<Resolved>& textures) {
    std::uint64_t frames = 1;
    for (const Resolved& texture : textures) {
        for (const auto& picture : texture.pictures) {
            if (picture) frames += std::min<std::uint64_t>(picture->parts[0].playback.frames, texture.ticks.size());
        }
    }
    return frames;
}

}  // namespace atlasbake::textures
