#include "textures/composer.hpp"

#include <map>
#include <numeric>

#include "base/strings.hpp"
#include "content/expression.hpp"
#include "image/decode.hpp"
#include "textures/operations.hpp"

namespace atlasbake::textures {
namespace {

using base::Code;
using content::Formula;
using content::Recipe;

struct Measured {
    base::Size size;
    /// These settings are applied only after any crop, or each cell of a sheet would pay for the whole sheet.
    config::TextureSettings pending{};
};

class Composer {
public:
    Composer(const MatchedRules& matched, SourceReader& reader)
        : matched_(matched), reader_(reader), texture_(reader.texture) {}

    Picture compose(const std::string& name, const Candidate& candidate) {
        chain_ = {name};
        const Formula formula = candidate.to_formula(texture_.diagnostics);
        texture_.formula = formula.position;
        texture_.facts.push_back({"recipe", no_pack, formula.text.empty() ? formula.recipe.print() : formula.text});
        picture_.size = apply_pending(picture_.recipe, bind_formula(picture_.recipe, formula, candidate));

        config::TextureSettings last = matched_.settings;
        last.color_key.reset();
        add_settings(picture_.recipe, last);
        set_steps();
        texture_.work = work_ * texture_.ticks.size();
        if (texture_.work > max_texture_work)
            refuse(formula.position,
                   base::format("its {} steps take over {} texels to make; use smaller or fewer frames",
                                texture_.ticks.size(), max_texture_work));
        return std::move(picture_);
    }

private:
    [[noreturn]] void refuse(const base::TextPosition& position, const std::string& message,
                             Code code = Code::bad_expression) const {
        const auto file = picture_.main_file();
        base::fail(code, position.text || !file ? position.place() : reader_.stack.place(*file), message);
    }

    void count_work(base::Size size, const base::TextPosition& position) {
        if (size.area() > image::max_image_texels || (work_ += size.area()) > max_frame_work) {
            refuse(position,
                   base::format("with this {} image, one frame takes too many texels to make; the limits are {} "
                                "for an image and {} in all, so use smaller ones",
                                base::dimensions(size), image::max_image_texels, max_frame_work));
        }
    }

    base::Size apply_pending(Recipe& node, const Measured& measured) {
        add_settings(node, measured.pending);
        if (measured.pending.color_key || measured.pending.tint || measured.pending.alpha)
            count_work(measured.size, texture_.formula);
        return measured.size;
    }

    Measured bind_formula(Recipe& node, const Formula& formula, const Candidate& candidate) {
        if (formula.fault) throw base::Failure(*formula.fault);
        node = formula.recipe;
        return bind(node, formula, candidate.sheet);
    }

    Measured bind(Recipe& node, const Formula& formula, const content::Sheet* sheet = nullptr) {
        const base::TextPosition position{formula.position.text, node.offset};
        if (++nodes_ > content::max_recipe_nodes)
            refuse(position, base::format("with the textures that it names, this has over {} steps; simplify it",
                                          content::max_recipe_nodes));
        if (node.is_file()) return bind_name(node, formula, position);
        if (++height_ > content::max_recipe_height)
            refuse(position,
                   base::format(
                       "with the textures that it names, this has over {} steps on top of one another; simplify it",
                       content::max_recipe_height));

        const Operation& operation = operation_of(node);
        Measured result;
        std::vector<base::Size> sizes;
        for (Recipe& input : node.inputs) {
            const Measured measured = bind(input, formula);
            if (operation.geometry == Geometry::crops) result.pending = measured.pending;
            sizes.push_back(operation.geometry == Geometry::crops ? measured.size : apply_pending(input, measured));
        }
        if (sheet != nullptr &&
            (sizes[0].width % sheet->grid.width != 0 || sizes[0].height % sheet->grid.height != 0)) {
            refuse(
                position,
                base::format("the sheet {} is {}, which does not divide into {} cells; correct --sheet, or resize it",
                             base::quote(sheet->name), base::dimensions(sizes[0]), base::dimensions(sheet->grid)),
                Code::uneven_sheet);
        }
        try {
            result.size = operation.measure(node, sizes);
        } catch (const UnsuitableInput& unsuitable) {
            refuse(position, unsuitable.what());
        }
        count_work(result.size, position);
        --height_;
        return result;
    }

    Measured bind_name(Recipe& node, const Formula& formula, const base::TextPosition& position) {
        const std::string name = node.text;
        const NameOptions& lookup = reader_.lookup;
        // Inside what an alias or a pack makes of a name, that name is its file.
        const auto first = std::ranges::find(chain_, name);
        const bool again = first != chain_.end();
        const auto found = candidates_for(name, reader_.stack, lookup,
                                          again || formula.text.empty() ? Search::files : Search::everything);
        if (found.empty() && again && !formula.text.empty()) {
            std::vector<std::string> circle(first, chain_.end());
            circle.push_back(name);
            refuse(position, circle_message(circle));
        }
        if (found.empty() && name == "blank") {  // Luanti's games take this from the engine
            node = {"solid", {1, 1, 0, 0, 0, 0}};
            return {{1, 1}};
        }
        if (found.empty()) {
            refuse(position,
                   base::format("no pack has {}, a part of {}; {}", base::quote(name), base::quote(chain_.back()),
                                reader_.suggest(name, "add its image or an alias")),
                   Code::missing_texture);
        }

        if (!lookup.lenient) return bind_candidate(node, name, found.front(), formula);
        // A broken file gives way to the next candidate, as long as there is one.
        for (const Candidate& candidate : std::span(found).first(found.size() - 1)) {
            Measured measured;
            if (!candidate.file) return bind_candidate(node, name, candidate, formula);
            if (base::attempt(texture_.diagnostics, [&] { measured = bind_candidate(node, name, candidate, formula); }))
                return measured;
        }
        return bind_candidate(node, name, found.back(), formula);
    }

    Measured bind_candidate(Recipe& node, const std::string& name, const Candidate& candidate, const Formula& outer) {
        config::TextureSettings settings{.color_key = candidate.file ? matched_.settings.color_key : std::nullopt};
        for (const config::Rule* rule : rules_for(name, candidate, reader_.stack, reader_.lookup)) {
            if (std::ranges::count(matched_.rules, rule) != 0) continue;
            for (const config::Setting& setting : rule->settings) config::apply(setting, settings);
        }
        if (!candidate.file) {
            if (chain_.size() > content::max_expression_depth)
                refuse(outer.position,
                       base::format("this names textures over {} deep; flatten it", content::max_expression_depth));
            chain_.push_back(name);
            const base::Size size =
                apply_pending(node, bind_formula(node, candidate.to_formula(texture_.diagnostics), candidate));
            chain_.pop_back();
            return {size, settings};
        }

        if (!opened_.contains(*candidate.file)) opened_.emplace(*candidate.file, reader_.open(*candidate.file));
        SourceImage part = opened_.at(*candidate.file);
        const auto timing = settings.timing ? settings.timing : outer.timing;
        if (!matched_.settings.timing && timing) reader_.play(part, *timing);
        if (!matched_.settings.timing && !timing && !outer.whole) reader_.apply_metadata(part, name);
        if (settings.still || matched_.settings.still) part.playback.steps = {{part.playback.steps[0].frame, 0}};

        const auto same = std::ranges::find_if(picture_.parts, [&](const SourceImage& other) {
            return other.file == part.file && other.playback == part.playback;
        });
        node = {"file", {static_cast<int>(same - picture_.parts.begin())}, {}, part.name};
        const base::Size size = part.frame_size();
        if (same != picture_.parts.end()) return {size, settings};
        texture_.facts.push_back({"part", part.file.pack, reader_.stack.file(part.file).path});
        if (part.metadata)
            texture_.facts.push_back({"metadata", part.metadata->pack, reader_.stack.file(*part.metadata).path});
        picture_.parts.push_back(std::move(part));
        count_work(size, outer.position);
        return {size, settings};
    }

    /// Sets the texture's steps from those of its parts. A step begins whenever one begins in any part, until all start
    /// over together.
    void merge_timings() {
        std::vector<std::pair<const content::Playback*, std::uint64_t>> loops;
        std::uint64_t common = 1;
        for (const SourceImage& part : picture_.parts) {
            std::uint64_t loop = 0;
            for (const content::Playback::Step& step : part.playback.steps) loop += step.ticks;
            if (loop == 0) continue;
            loops.emplace_back(&part.playback, loop);
            common = std::min<std::uint64_t>(std::lcm(common, loop), UINT32_MAX);
        }
        std::set<std::uint64_t> ends;
        texture_.interpolate = !loops.empty();
        for (const auto& [playback, loop] : loops) {
            texture_.interpolate &= playback->interpolate;
            for (std::uint64_t time = 0, step = 0; time < common && ends.size() <= content::max_steps; ++step)
                ends.insert(time += playback->steps[step % playback->steps.size()].ticks);
        }
        if (ends.size() > content::max_steps || common == UINT32_MAX) {
            refuse(texture_.formula, base::format("the animations of its parts take over {} steps to start over "
                                                  "together; give them lengths that divide each other",
                                                  content::max_steps));
        }
        texture_.ticks.assign(ends.empty() ? 1 : 0, 0);
        for (std::uint64_t start = 0; const std::uint64_t end : ends)
            texture_.ticks.push_back(base::u32(end - std::exchange(start, end)));
    }

    void set_steps() {
        if (const auto& timing = matched_.settings.timing) {
            const content::Playback& cut = picture_.cut.emplace(content::play(
                *timing, picture_.size.width, picture_.size.height, texture_.formula.place(), texture_.diagnostics));
            picture_.size = {cut.frame_width, cut.frame_height};
            texture_.interpolate = cut.interpolate;
            texture_.ticks.clear();
            for (const content::Playback::Step& step : cut.steps) texture_.ticks.push_back(step.ticks);
            work_ = base::divide_up<std::uint64_t>(work_, cut.steps.size());
        } else {
            merge_timings();
        }
        for (SourceImage& part : picture_.parts) part.frames = content::frames_at_steps(part.playback, texture_.ticks);
    }

    const MatchedRules& matched_;
    SourceReader& reader_;
    Resolved& texture_;
    Picture picture_;
    std::vector<std::string> chain_;  ///< the names that lead to the node in hand
    std::size_t nodes_ = 0, height_ = 0;
    std::map<packs::FileRef, SourceImage> opened_;
    std::uint64_t work_ = 0;
};

}  // namespace

void add_settings(Recipe& recipe, const config::TextureSettings& settings) {
    if (const auto& key = settings.color_key) recipe.then("makealpha", {key->begin(), key->end()});
    if (const auto& tint = settings.tint) recipe.then("tint", {tint->begin(), tint->end()});
    if (settings.alpha == Alpha::opaque) recipe.then("noalpha");
}

Picture compose(const std::string& name, const Candidate& candidate, const MatchedRules& matched,
                SourceReader& reader) {
    return Composer(matched, reader).compose(name, candidate);
}

}  // namespace atlasbake::textures
