#include "games/java/blockstates.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/strings.hpp"
#include "games/java/variant_checks.hpp"

namespace atlasbake::games::java {
namespace {

using base::Json;
using base::u32;
using content::Condition;

constexpr std::size_t max_keys = 8192;

/// Returns an object's members without those that a later one of the same key replaces, as in the game.
std::vector<const Json*> last_of_each_key(std::span<const Json> members) {
    std::unordered_map<std::string_view, const Json*> last;
    for (const Json& member : members) last[member.key] = &member;
    std::vector<const Json*> kept;
    for (const Json& member : members) {
        if (last[member.key] == &member) kept.push_back(&member);
    }
    return kept;
}

/// Scales the weights down in proportion, since the manifest has only 16 bits for each.
void fit_weights(std::vector<PosedModel>& choices) {
    const std::uint32_t largest = std::ranges::max(choices, {}, &PosedModel::weight).weight;
    if (largest <= content::max_weight) return;
    std::uint32_t unit = 0;
    for (const PosedModel& choice : choices) unit = std::gcd(unit, choice.weight);
    unit = std::max(unit, base::divide_up(largest, content::max_weight));
    for (PosedModel& choice : choices) choice.weight = std::max(1U, choice.weight / unit);
}

/// Returns each pack's document of this name, from the highest pack down.
std::vector<FileRef> winners_named(const Stack& stack, const std::string& name) {
    std::vector<FileRef> files;
    for (auto pack = u32(stack.packs.size()); pack-- > 0;) {
        const auto& documents = stack.packs[pack].documents;
        if (const auto found = documents.find(name); found != documents.end()) files.push_back({pack, found->second});
    }
    return files;
}

struct BlockstateReader {
    content::Block& block;
    const packs::Reading& reading;
    ModelLibrary& library;
    const std::string user = "blockstate " + block.key;
    const std::vector<FileRef> files = winners_named(reading.stack, "blockstates/" + block.key);
    Blockstate result{};

    void read_file(const JavaFile& file) {
        for (const char* key : {"forge_marker", "neoforge:definition_type", "fabric:type"}) {
            if (const Json* mark = file.root.get(key))
                base::fail(
                    base::Code::unknown_shape, file.position(*mark).place(),
                    "a mod loader reads this blockstate in code, so it is skipped; put a plain one in a pack above");
        }
        const auto variants = file.members(file.root.get("variants")), parts = file.list(file.root.get("multipart"));
        if (variants.empty() && parts.empty())
            file.refuse(file.root, "this blockstate has neither \"variants\" nor \"multipart\"; give it one");
        if (variants.size() > max_keys || parts.size() > content::max_parts)
            file.refuse_size(file.root, base::format("a blockstate may have {} variants and {} parts; merge some",
                                                     max_keys, content::max_parts));
        // Where a lower pack or a multipart may serve the other states, a file need not cover them all.
        const bool must_cover_all = parts.empty() && files.size() == 1 && library.has_all_of(space_of(block.key));
        if (file.thorough) check_variants(file, variants, must_cover_all);
        const std::size_t higher = result.variants.size();
        for (const Json* variant : last_of_each_key(variants))
            base::attempt(reading.diagnostics, [&] { read_variant(file, *variant, higher); });
        for (const Json& part : parts) {
            base::attempt(reading.diagnostics, [&] {
                const Condition when =
                    part.get("when") != nullptr ? read_condition(file, *part.get("when")) : Condition{};
                result.parts.push_back({when, read_choices(file, file.need(part, "apply"))});
            });
        }
    }

    Condition test_for(const JavaFile& file, const Json& at, std::string_view key, std::string_view value) {
        Condition test = content::test_for(block, key, value);
        if (block.values.size() > content::max_values / 2)  // each key may need one more for its default
            file.refuse_size(
                at, base::format("this block is tested for over {} values; use fewer", content::max_values / 2));
        return test;
    }

    void read_variant(const JavaFile& file, const Json& variant, std::size_t higher) {
        // Before 1.13, code asks for variants by names of its own, such as "inventory", "all" and "map".
        std::string_view key = variant.key;
        if (file.has(Rule::old_folders) && !key.empty() && key.find('=') == std::string_view::npos) {
            if (key != "normal") return;
            key = "";
        }
        Condition when;
        for (const std::string_view pair : base::split(key, ',')) {
            const std::size_t equals = pair.find('=');
            if (pair.empty()) continue;
            if (equals == std::string_view::npos || pair.find(' ') != std::string_view::npos) {
                file.diagnostics.add(
                    file.code, file.text->place(variant.key_offset),
                    base::format("the game skips the key {}; write properties as facing=east,lit=true without "
                                 "spaces, or \"\" for all",
                                 base::quote(variant.key)));
                if (equals == std::string_view::npos) return;
            }
            when.inner.push_back(
                test_for(file, variant, base::trim(pair.substr(0, equals)), base::trim(pair.substr(equals + 1))));
        }
        const auto is_wider = [&](const Case& other) {
            return std::ranges::all_of(other.when.inner, [&](const Condition& test) {
                return std::ranges::count(when.inner, test.value, &Condition::value) != 0;
            });
        };
        if (std::ranges::none_of(std::span(result.variants).first(higher), is_wider))
            result.variants.push_back({when, read_choices(file, variant)});
    }

    Condition read_condition(const JavaFile& file, const Json& json) {
        const bool is_group = json.items.size() == 1 && (json.get("OR") != nullptr || json.get("AND") != nullptr);
        const auto members = is_group ? file.list(json.items.data()) : file.members(&json);
        if (members.empty()) file.refuse(json, "this condition is empty; give it a test, or delete it");
        Condition condition{is_group && json.get("OR") != nullptr ? Condition::Kind::any : Condition::Kind::all};
        for (const Json& member : members) {
            if (is_group) condition.inner.push_back(read_condition(file, member));
            if (!is_group && json.get(member.key) == &member) condition.inner.push_back(read_test(file, member));
        }
        return condition;
    }

    Condition read_test(const JavaFile& file, const Json& test) {
        if (test.text.empty())
            file.refuse(test, base::format("{} has no value to test for; write one such as \"true\" or \"low|tall\", "
                                           "and give OR and AND an object to themselves",
                                           base::quote(test.key)));
        // Older versions negate the whole list, and newer ones each of its terms.
        const bool none_of_them = test.text.starts_with('!') && !file.has(Rule::negated_terms);
        Condition condition{none_of_them ? Condition::Kind::all : Condition::Kind::any};
        for (const std::string_view term : base::split(test.text, '|')) {
            condition.inner.push_back(test_for(file, test, test.key, term.substr(term.starts_with('!') ? 1 : 0)));
            if (file.thorough)
                check_value(file, test.offset, test.key, block.values[condition.inner.back().value].value);
            condition.inner.back().negated = none_of_them || term.starts_with('!');
        }
        return condition;
    }

    std::vector<PosedModel> read_choices(const JavaFile& file, const Json& json) {
        const auto list = json.is(Json::Kind::array) ? std::span<const Json>(json.items) : std::span(&json, 1);
        if (list.empty() || list.size() > content::max_variants)
            file.refuse(json, base::format("a list of models needs 1 to {}; correct this one", content::max_variants));
        std::vector<PosedModel> choices;
        for (const Json& choice : list) {
            Pose pose{{}, file.boolean(choice.get("uvlock"), false)};
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const Json* const angle = choice.get(std::string_view("xyz").substr(axis, 1));
                if (angle == nullptr || (axis == 2 && !file.has(Rule::free_rotation))) continue;
                const int degrees = static_cast<int>(file.number(*angle, -far_away, far_away));
                if (degrees % 90 != 0)
                    file.refuse(*angle, "a blockstate turns a model only by quarters; write 0, 90, 180 or 270");
                pose.quarter_turns[axis] = (degrees / 90 % 4 + 4) % 4;
            }
            if (const Json* z = choice.get("z");
                z != nullptr && z->text != "0" && !has_rule(file.oldest, Rule::free_rotation))
                file.flag(base::Code::model_flaw, z->offset,
                          base::format("pack format {} ignores z; turn the model by x and y", file.oldest.major));
            const double weight =
                choice.get("weight") != nullptr ? file.number(*choice.get("weight"), 1, INT32_MAX) : 1;
            Reference reference = parse_location(file, file.need(choice, "model"));
            if (file.has(Rule::old_folders)) reference.target.insert(reference.target.find(':') + 1, "block/");

            if (block.model.empty()) block.model = reference.target;
            choices.push_back({&library.model(reference, user), pose, u32(weight)});
            // Only the first part of a multipart gives the particles.
            if (file.thorough)
                check_block_model(file, file.need(choice, "model"), *choices.back().model, result.parts.empty());
        }
        fit_weights(choices);
        return choices;
    }
};

}  // namespace

Blockstate read_blockstate(content::Block& block, const packs::Reading& reading, ModelLibrary& library) {
    BlockstateReader reader{block, reading, library};
    for (const FileRef file : reader.files) {
        base::attempt(reading.diagnostics, [&] { reader.read_file(library.read(file)); });
        if (!reader.result.parts.empty()) break;  // a multipart serves every state
    }
    return std::move(reader.result);
}

}  // namespace atlasbake::games::java
