#include "games/java/variant_checks.hpp"

#include <algorithm>

namespace atlasbake::games::java {
namespace {

using base::Code;
using Assignment = std::map<std::string_view, std::string_view>;

struct VariantKey {
    const base::Json* json;
    Assignment values;
};

/// Finds a state that no key matches, or that two do. It splits the states by one property at a time, and only where
/// some key still asks about it, so that their product is never listed.
class CoverageCheck {
public:
    CoverageCheck(const JavaFile& file, const std::vector<VariantKey>& keys, bool must_cover_all)
        : file_(file), must_cover_all_(must_cover_all) {
        std::vector<const VariantKey*> all;
        for (const VariantKey& key : keys) {
            all.push_back(&key);
            for (const auto& [property, value] : key.values) {
                values_[property].insert(value);
                if (value == "true" || value == "false") values_[property].insert({"true", "false"});
            }
        }
        if (!all.empty()) split(all);
    }

private:
    /// Tries each value of the next property that `state_` lacks. `matching` are the keys that agree with `state_`.
    void split(const std::vector<const VariantKey*>& matching) {
        work_left_ -= std::ssize(matching) + 1;
        if (work_left_ < 0 || state_.size() > deepest) return;
        if (matching.empty()) return report_gap();
        const auto open =
            std::ranges::find_if(matching[0]->values, [&](const auto& pair) { return !state_.contains(pair.first); });
        if (open == matching[0]->values.end()) {
            if (matching.size() > 1) report_overlap(*matching[0], *matching[1]);
            return;
        }
        for (const std::string_view value : values_[open->first]) {
            std::vector<const VariantKey*> rest;
            for (const VariantKey* key : matching) {
                const auto own = key->values.find(open->first);
                if (own == key->values.end() || own->second == value) rest.push_back(key);
            }
            work_left_ -= std::ssize(matching);
            state_[open->first] = value;
            split(rest);
        }
        state_.erase(open->first);
    }

    void report_gap() {
        if (!std::exchange(must_cover_all_, false)) return;
        std::vector<std::string> pairs;
        for (const auto& [property, value] : state_) pairs.push_back(base::format("{}={}", property, value));
        file_.flag(Code::bad_variants, file_.root.get("variants")->key_offset,
                   base::format("no variant covers {}, so the game draws the missing model there; add that key",
                                base::quote(base::join(pairs, ","))));
    }

    void report_overlap(const VariantKey& first, const VariantKey& second) {
        if (std::exchange(has_reported_overlap_, true)) return;
        file_.flag(Code::bad_variants, second.json->key_offset,
                   base::format("{} and {} both match one state, which the game refuses; test the same properties in "
                                "both, or delete one",
                                base::quote(second.json->key), base::quote(first.json->key)));
    }

    static constexpr std::size_t deepest = 64;
    const JavaFile& file_;
    bool must_cover_all_, has_reported_overlap_ = false;
    std::ptrdiff_t work_left_ = 4'000'000;
    std::map<std::string_view, std::set<std::string_view>> values_;
    Assignment state_;
};

}  // namespace

bool check_value(const JavaFile& file, std::size_t offset, std::string_view key, std::string_view value) {
    static const std::vector<std::string_view> switches{"true", "false"}, halves{"top", "bottom", "upper", "lower"},
        sides(content::side_names.begin(), content::side_names.end());
    const auto& usual = key == "facing" ? sides : key == "half" ? halves : switches;
    if (std::ranges::count(usual, value) != 0) return false;
    // A real value such as "tree" is one letter from "true", so a switch is suspected only of swapped or dropped
    // letters.
    const auto is_slip_of = [&](std::string_view word) {
        const std::string lower = base::ascii_lower(value);
        if (std::ranges::is_permutation(lower, word)) return true;
        if (&usual == &switches && lower.size() + 1 != word.size()) return false;
        return !base::Speller(lower).among(std::array{word}).best().empty();
    };
    const auto meant = std::ranges::find_if(usual, is_slip_of);
    if (meant == usual.end()) return false;
    file.flag(Code::bad_variants, offset,
              base::format("{} is hardly a value of {}, so this never matches; did you mean {}?", base::quote(value),
                           base::quote(key), base::quote(*meant)));
    return true;
}

void check_variants(const JavaFile& file, std::span<const base::Json> variants, bool must_cover_all) {
    std::vector<VariantKey> keys;
    std::set<std::string_view> seen;
    for (const base::Json& variant : variants) {
        if (!seen.insert(variant.key).second) {
            file.flag(
                Code::bad_variants, variant.key_offset,
                base::format("the key {} is written twice, and only this one counts; correct or delete one of them",
                             base::quote(variant.key)));
            must_cover_all = false;  // the gap that this leaves would be the same mistake again
            continue;
        }
        VariantKey key{&variant, {}};
        bool is_sound = true;
        for (const std::string_view pair : base::split(variant.key, ',')) {
            const std::size_t equals = pair.find('=');
            if (pair.empty()) continue;
            is_sound &= equals != std::string_view::npos && pair.find(' ') == std::string_view::npos &&
                        !check_value(file, variant.key_offset, pair.substr(0, equals), pair.substr(equals + 1));
            key.values[pair.substr(0, equals)] = pair.substr(equals + 1);
        }
        must_cover_all &= is_sound;
        if (is_sound) keys.push_back(std::move(key));
    }
    const CoverageCheck check(file, keys, must_cover_all);
}

void check_block_model(const JavaFile& file, const base::Json& name, const Model& model, bool gives_particles) {
    const base::Place place = model.position.text ? model.position.place() : file.position(name).place();
    if (gives_particles && model.lacks_particle && !model.is_placeholder && model.shape &&
        !model.shape->quads.empty()) {
        file.diagnostics.add(
            Code::model_flaw, place,
            R"(this block model has no particle texture, so breaking it shows the missing one; add "particle" under "textures")",
            name.text);
    }
    for (const Reference& texture : model.textures) {
        if (texture.atlas != Atlas::items) continue;
        file.diagnostics.add(Code::not_in_atlas, texture.position.place(),
                             "since 1.21.11 the game refuses a block model with a texture of the items' atlas; copy "
                             "the texture below textures/block/, and name that",
                             texture.target);
    }
}

}  // namespace atlasbake::games::java
