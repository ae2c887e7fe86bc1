#include "games/java/model_library.hpp"

#include <iterator>
#include <tuple>

#include "base/strings.hpp"
#include "content/names.hpp"
#include "games/java/java.hpp"

namespace atlasbake::games::java {
namespace {

using base::Code;
using base::quote;

/// The game makes these two in code.
constexpr std::string_view missing_texture_location = "minecraft:missingno",
                           missing_model_location = "minecraft:builtin/missing";

std::string_view space_of(std::string_view location) {
    return location.substr(0, location.find(':'));
}

std::string_view path_of(std::string_view location) {
    return location.substr(location.find(':') + 1);
}

/// As a model would write it.
std::string location_of(const Pack& pack, const PackFile& image) {
    const auto [space, path] = game_location(pack, image);
    const std::string_view below = std::string_view(path).substr(path.find('/') + 1);
    return base::format("{}:{}", space, below.substr(0, below.rfind('.')));
}

}  // namespace

std::map<std::string, FileRef> documents_in(const Stack& stack, std::string_view folder) {
    std::map<std::string, FileRef> found;
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        for (const auto& [name, index] : stack.packs[pack].documents) {
            if (name.starts_with(folder)) found[std::string(name.substr(folder.size()))] = {pack, index};
        }
    }
    return found;
}

ModelLibrary::ModelLibrary(const packs::Reading& reading) : reading_(reading), stack_(reading.stack) {
    for (const Pack& pack : stack_.packs) {
        if (pack.game != &game) continue;
        const bool is_the_game = is_game(pack);
        for (const PackFile& file : pack.files) {
            if (file.role == PackFile::Role::other_image) continue;
            const std::string_view below =
                std::string_view(file.path).substr(file.prefix + std::string_view("assets/").size());
            const std::string_view space = below.substr(0, below.find('/'));
            const bool whole = space != "minecraft" || is_the_game;
            if (whole && !spaces_.contains(space)) spaces_.emplace(space);
        }
    }
}

JavaFile ModelLibrary::read(FileRef file) {
    reading_.consulted.push_back(file);
    JavaFile document{{texts_.emplace_back(stack_.read_text(file, Code::bad_model)), Code::bad_model},
                      format_of(stack_),
                      reading_.diagnostics};
    document.root = base::parse_strict_json(*document.text, Code::bad_model, reading_.diagnostics);
    return document;
}

const ModelFile* ModelLibrary::file(const std::string& location) {
    const auto [known, added] = files_.try_emplace(location);
    if (const auto ref = added ? stack_.document("models/" + location) : std::nullopt) {
        base::attempt(reading_.diagnostics, [&, &model = known->second] {
            const JavaFile document = read(*ref);
            model = parse_model(document, document.root);
        });
    } else if (const ModelFile* builtin = added ? builtin_parent(location) : nullptr) {
        known->second = *builtin;
    }
    return known->second ? &*known->second : nullptr;
}

void ModelLibrary::report_missing(Code code, const Reference& reference, const std::string& chain, bool matters) {
    constexpr std::size_t most_suggestions = 200;
    if (!first_at(reference.position)) return;
    const char* const kind = code == Code::missing_model ? "model" : "texture";
    const std::string_view space = space_of(reference.target), path = path_of(reference.target);
    const bool is_old_folder = path.starts_with("blocks/") || path.starts_with("items/");
    base::Speller speller(reference.target);
    const auto offer = [&](const std::string& location) {
        const bool misplaced = base::file_name(path_of(location)) == base::file_name(path) ||
                               location + ".png" == reference.target || location + ".json" == reference.target;
        misplaced && (space_of(location) == space || path_of(location) == path) ? speller.prefer(location)
                                                                                : speller.offer(location);
    };
    for (const Pack& pack : std::span(stack_.packs).first(told_.size() <= most_suggestions ? stack_.packs.size() : 0)) {
        for (const auto& [name, index] : code == Code::missing_model ? pack.documents : pack.images) {
            if (code != Code::missing_model) offer(location_of(pack, pack.files[index]));
            if (code == Code::missing_model && name.starts_with("models/"))
                offer(std::string(name.substr(name.find('/') + 1)));
        }
    }

    const bool is_old_pack = has_rule(format_of(stack_), Rule::old_folders);
    const bool is_mistyped_space = space != "minecraft" && path_of(speller.best()) == path &&
                                   !base::Speller(space).among(std::array{space_of(speller.best())}).best().empty();
    if (spaces_.contains(space) || is_mistyped_space || (space == "minecraft" && is_old_folder && !is_old_pack)) {
        const char* const cure = is_old_folder && !is_old_pack ? "since 1.13 the folders are block/ and item/"
                                                               : "add it, or correct the name";
        reading_.diagnostics.add(
            matters ? base::Severity::error : base::Severity::warning, code, reference.position.place(),
            base::format("no pack has the {} {} ({}); {}", kind, quote(reference.target), chain, speller.advice(cure)),
            content::canonical_name(reference.target));
    } else if (matters || reading_.thorough) {
        reading_.diagnostics.add(
            matters ? base::Severity::warning : base::Severity::note, Code::needs_game, reference.position.place(),
            base::format(
                "the {} {} is in no pack, and may be {}; add {} with --fallback", kind, quote(reference.target),
                space == "minecraft" ? "the game's" : "another mod's",
                space == "minecraft" ? "the game's jar, .minecraft/versions/VERSION/VERSION.jar," : "its jar too"));
    }
}

bool ModelLibrary::trace(const Reference& reference, std::string& chain, std::vector<const ModelFile*>& line) {
    std::vector<const Reference*> links;
    for (const Reference* link = &reference; link != nullptr;
         link = line.back()->parent ? &*line.back()->parent : nullptr) {
        const auto again = std::ranges::find(links, link->target, &Reference::target);
        if (again != links.end() || links.size() == max_parents) {
            std::vector<std::string> members;
            std::transform(again, links.end(), std::back_inserter(members),
                           [](const Reference* one) { return one->target; });
            members.push_back(link->target);
            const bool is_news =
                std::ranges::count_if(again + (again != links.end() ? 1 : 0), links.end(),
                                      [&](const Reference* one) { return !first_at(one->position); }) == 0;
            if (!first_at(link->position) || !is_news) return false;
            base::Diagnostic fault(
                Code::bad_model, link->position.place(),
                again != links.end()
                    ? base::format("these models are each other's parents: {} ({}); give one of them another",
                                   base::join(members, " -> "), chain)
                    : base::format("this model has over {} ancestors; shorten its line", max_parents),
                link->target);
            fault.stops_bake = again == links.end();
            reading_.diagnostics.add(std::move(fault));
            return false;
        }
        used_.insert(links.emplace_back(link)->target);
        const ModelFile* const found = file(link->target);
        if (found == nullptr && link->target != missing_model_location && !stack_.document("models/" + link->target))
            report_missing(Code::missing_model, *link, chain, true);
        if (found == nullptr) return false;
        if (found->position.text) chain += " -> model " + link->target;
        line.push_back(found);
    }
    return true;
}

std::optional<std::string> ModelLibrary::find_texture(const Reference& reference, const std::string& chain,
                                                      bool matters) {
    const std::string& location = reference.target;
    std::string name = content::minecraft_name(space_of(location), path_of(location));
    if (stack_.composed(name) != nullptr || reading_.is_configured(name)) return name;

    // Our names leave out block/ and blocks/, which to the game are not the same.
    const Pack* home = nullptr;
    for (const Pack& pack : stack_.packs) {
        const auto found = pack.images.find(name);
        if (found != pack.images.end() &&
            (pack.game != &game || location_of(pack, pack.files[found->second]) == location))
            home = &pack;
    }
    if (home == nullptr && location == missing_texture_location) return std::string(content::placeholder_texture);
    if (home == nullptr) {
        report_missing(Code::missing_texture, reference, chain, matters);
        reading_.content.reported.insert(name);
        return std::nullopt;
    }

    const auto& sprites = stack_.data<Data>().sprites;
    const auto source = sprites.find(location);
    const bool added = source != sprites.end()
                           ? source->second
                           : path_of(location).starts_with("block/") || path_of(location).starts_with("item/");
    if (!added && home->game == &game && has_rule(format_of(stack_), Rule::atlas_sources) &&
        first_at(reference.position)) {
        reading_.diagnostics.add(
            Code::not_in_atlas, reference.position.place(),
            base::format("no atlas source adds {} ({}), so the game shows it as missing; move it below "
                         "textures/block/, or add it to assets/minecraft/atlases/blocks.json",
                         quote(location), chain),
            name);
    }
    return name;
}

}  // namespace atlasbake::games::java
