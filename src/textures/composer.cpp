#include "textures/composer.hpp"

#include <map>
#include <numeric>

#include "base/strings.hpp"
#include "image/decode.hpp"
#include "textures/expression.hpp"
#include "textures/operations.hpp"

namespace atlasbake::textures {
namespace {

using base::Code;
using base::Formula;
using base::Recipe;

struct Bound {
    base::Size size;
    /// A part's treatment waits until it is cropped, or each cell would pay for the whole sheet.
    config::Treatment pending{};
};

class Composer {
public:
    Composer(const Ruling& ruling, PartReader& reader) : ruling_(ruling), reader_(reader), texture_(reader.texture) {}

    Picture compose(const std::string& name, const Meaning& meaning) {
        chain_ = {name};
        const Formula formula = meaning.to_formula(texture_.diagnostics);
        texture_.formula = formula.spot;
        texture_.facts.push_back({"recipe", no_pack, formula.text.empty() ? formula.recipe.print() : formula.text});
        picture_.size = settle(picture_.recipe, bind_formula(picture_.recipe, formula, meaning));

        config::Treatment last = ruling_.treatment;
        last.color_key.reset();
        add_treatment(picture_.recipe, last);
        set_steps();
        texture_.work = work_ * texture_.ticks.size();
        if (texture_.work > max_texture_work)
            refuse(formula.spot, base::format("its {} steps take over {} texels to make; use smaller or fewer frames",
                                              texture_.ticks.size(), max_texture_work));
        return std::move(picture_);
    }

private:
    [[noreturn]] void refuse(const base::Spot& spot, const std::string& message,
                             Code code = Code::bad_expression) const {
        const auto file = picture_.main_file();
        base::fail(code, spot.text || !file ? spot.place() : reader_.stack.place(*file), message);
    }

    void spend(base::Size size, const base::Spot& spot) {
        if (size.area() > image::max_image_texels || (work_ += size.area()) > max_frame_work) {
            refuse(spot, base::format("with this {} image, one frame takes too many texels to make; the limits are {} "
                                      "for an image and {} in all, so use smaller ones",
                                      base::dimensions(size), image::max_image_texels, max_frame_work));
        }
    }

    base::Size settle(Recipe& node, const Bound& bound) {
        add_treatment(node, bound.pending);
        if (bound.pending.color_key || bound.pending.tint || bound.pending.alpha) spend(bound.size, texture_.formula);
        return bound.size;
    }

    Bound bind_formula(Recipe& node, const Formula& formula, const Meaning& meaning) {
        node = formula.recipe;
        return bind(node, formula, meaning.sheet);
    }

    Bound bind(Recipe& node, const Formula& formula, const base::Sheet* sheet = nullptr) {
        const base::Spot spot{formula.spot.text, node.offset};
        if (++nodes_ > max_recipe_nodes)
            refuse(spot, base::format("with the textures that it names, this has over {} steps; simplify it",
                                      max_recipe_nodes));
        if (node.is_file()) return bind_name(node, formula, spot);
        if (++height_ > max_recipe_height)
            refuse(spot,
                   base::format(
                       "with the textures that it names, this has over {} steps on top of one another; simplify it",
                       max_recipe_height));

        const Operation& operation = operation_of(node);
        Bound result;
        std::vector<base::Size> sizes;
        for (Recipe& input : node.inputs) {
            const Bound bound = bind(input, formula);
            if (operation.geometry == Geometry::crops) result.pending = bound.pending;
            sizes.push_back(operation.geometry == Geometry::crops ? bound.size : settle(input, bound));
        }
        if (sheet != nullptr &&
            (sizes[0].width % sheet->grid.width != 0 || sizes[0].height % sheet->grid.height != 0)) {
            refuse(
                spot,
                base::format("the sheet {} is {}, which does not divide into {} cells; correct --sheet, or resize it",
                             base::quote(sheet->name), base::dimensions(sizes[0]), base::dimensions(sheet->grid)),
                Code::uneven_sheet);
        }
        try {
            result.size = operation.measure(node, sizes);
        } catch (const Misfit& misfit) {
            refuse(spot, misfit.what());
        }
        spend(result.size, spot);
        --height_;
        return result;
    }

    Bound bind_name(Recipe& node, const Formula& formula, const base::Spot& spot) {
        const std::string name = node.text;
        const Lookup& lookup = reader_.lookup;
        // Inside what an alias or a pack makes of a name, that name is its file.
        const auto first = std::ranges::find(chain_, name);
        const bool again = first != chain_.end();
        const auto found = meanings_of(name, reader_.stack, lookup,
                                       again || formula.text.empty() ? Search::files : Search::everything);
        if (found.empty() && again && !formula.text.empty()) {
            std::vector<std::string> circle(first, chain_.end());
            circle.push_back(name);
            refuse(spot, circle_message(circle));
        }
        if (found.empty() && name == "blank") {  // Luanti's games take this from the engine
            node = {"solid", {1, 1, 0, 0, 0, 0}};
            return {{1, 1}};
        }
        if (found.empty()) {
            refuse(spot,
                   base::format("no pack has {}, a part of {}; {}", base::quote(name), base::quote(chain_.back()),
                                reader_.suggest(name, "add its image or an alias")),
                   Code::missing_texture);
        }

        for (const Meaning& meaning : std::span(found).first(lookup.lenient ? found.size() - 1 : 0)) {
            Bound bound;
            if (!meaning.file) return bind_meaning(node, name, meaning, formula);
            if (base::attempt(texture_.diagnostics, [&] { bound = bind_meaning(node, name, meaning, formula); }))
                return bound;
        }
        return bind_meaning(node, name, lookup.lenient ? found.back() : found.front(), formula);
    }

    Bound bind_meaning(Recipe& node, const std::string& name, const Meaning& meaning, const Formula& outer) {
        config::Treatment treatment{.color_key = meaning.file ? ruling_.treatment.color_key : std::nullopt};
        for (const config::Rule* rule : rules_for(name, meaning, reader_.stack, reader_.lookup)) {
            if (std::ranges::count(ruling_.rules, rule) != 0) continue;
            for (const config::Setting& setting : rule->settings) config::apply(setting, treatment);
        }
        if (!meaning.file) {
            if (chain_.size() > max_expression_depth)
                refuse(outer.spot, base::format("this names textures over {} deep; flatten it", max_expression_depth));
            chain_.push_back(name);
            const base::Size size = settle(node, bind_formula(node, meaning.to_formula(texture_.diagnostics), meaning));
            chain_.pop_back();
            return {size, treatment};
        }

        if (!opened_.contains(*meaning.file)) opened_.emplace(*meaning.file, reader_.open(*meaning.file));
        Part part = opened_.at(*meaning.file);
        const auto timing = treatment.timing ? treatment.timing : outer.timing;
        if (!ruling_.treatment.timing && timing) reader_.play(part, *timing);
        if (!ruling_.treatment.timing && !timing && !outer.whole) reader_.apply_metadata(part, name);
        if (treatment.still || ruling_.treatment.still) part.playback.steps = {{part.playback.steps[0].frame, 0}};

        const auto same = std::ranges::find_if(picture_.parts, [&](const Part& other) {
            return other.file == part.file && other.playback == part.playback;
        });
        node = {"file", {static_cast<int>(same - picture_.parts.begin())}, {}, part.name};
        const base::Size size = part.frame_size();
        if (same != picture_.parts.end()) return {size, treatment};
        texture_.facts.push_back({"part", part.file.pack, reader_.stack.file(part.file).path});
        if (part.metadata)
            texture_.facts.push_back({"metadata", part.metadata->pack, reader_.stack.file(*part.metadata).path});
        picture_.parts.push_back(std::move(part));
        spend(size, outer.spot);
        return {size, treatment};
    }

    /// A step begins whenever one does in any part, until all start over together.
    void merge_timings() {
        std::vector<std::pair<const base::Playback*, std::uint64_t>> loops;
        std::uint64_t common = 1;
        for (const Part& part : picture_.parts) {
            std::uint64_t loop = 0;
            for (const base::Playback::Step& step : part.playback.steps) loop += step.ticks;
            if (loop == 0) continue;
            loops.emplace_back(&part.playback, loop);
            common = std::min<std::uint64_t>(std::lcm(common, loop), UINT32_MAX);
        }
        std::set<std::uint64_t> ends;
        texture_.interpolate = !loops.empty();
        for (const auto& [playback, loop] : loops) {
            texture_.interpolate &= playback->interpolate;
            for (std::uint64_t time = 0, step = 0; time < common && ends.size() <= base::max_steps; ++step)
                ends.insert(time += playback->steps[step % playback->steps.size()].ticks);
        }
        if (ends.size() > base::max_steps || common == UINT32_MAX) {
            refuse(texture_.formula, base::format("the animations of its parts take over {} steps to start over "
                                                  "together; give them lengths that divide each other",
                                                  base::max_steps));
        }
        texture_.ticks.assign(ends.empty() ? 1 : 0, 0);
        for (std::uint64_t start = 0; const std::uint64_t end : ends)
            texture_.ticks.push_back(base::u32(end - std::exchange(start, end)));
    }

    void set_steps() {
        if (const auto& timing = ruling_.treatment.timing) {
            const base::Playback& cut = picture_.cut.emplace(base::play(
                *timing, picture_.size.width, picture_.size.height, texture_.formula.place(), texture_.diagnostics));
            picture_.size = {cut.frame_width, cut.frame_height};
            texture_.interpolate = cut.interpolate;
            texture_.ticks.clear();
            for (const base::Playback::Step& step : cut.steps) texture_.ticks.push_back(step.ticks);
            work_ = base::divide_up<std::uint64_t>(work_, cut.steps.size());
        } else {
            merge_timings();
        }
        for (Part& part : picture_.parts) part.frames = base::frames_at_steps(part.playback, texture_.ticks);
    }

    const Ruling& ruling_;
    PartReader& reader_;
    Resolved& texture_;
    Picture picture_;
    std::vector<std::string> chain_;  ///< the names that lead to the node in hand
    std::size_t nodes_ = 0, height_ = 0;
    std::map<packs::FileRef, Part> opened_;
    std::uint64_t work_ = 0;
};

}  // namespace

void add_treatment(Recipe& recipe, const config::Treatment& treatment) {
    if (const auto& key = treatment.color_key) recipe.then("makealpha", {key->begin(), key->end()});
    if (const auto& tint = treatment.tint) recipe.then("tint", {tint->begin(), tint->end()});
    if (treatment.alpha == Alpha::opaque) recipe.then("noalpha");
}

Picture compose(const std::string& name, const Meaning& meaning, const Ruling& ruling, PartReader& reader) {
    return Composer(ruling, reader).compose(name, meaning);
}

}  // namespace atlasbake::textures
