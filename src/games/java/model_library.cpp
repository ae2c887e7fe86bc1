#include "games/java/model_library.hpp"

#include "base/strings.hpp"
#include "content/names.hpp"

namespace atlasbake::games::java {
namespace {

using base::Code;
using base::quote;

/// The game makes this texture and this model in code, so no pack need have them.
constexpr std::string_view missing_texture_location = "minecraft:missingno",
                           missing_model_location = "minecraft:builtin/missing";

/// Returns an image's location as a model would write it.
std::string location_of(const Pack& pack, const PackFile& image) {
    const auto [space, path] = game_location(pack, image);
    const std::size_t start = path.find('/') + 1;
    return space + ':' + path.substr(start, path.rfind('.') - start);
}

void add_mentions(const base::Json& json, std::set<std::string>& names) {
    if (json.is(base::Json::Kind::string)) names.insert(content::canonical_name(content::with_namespace(json.text)));
    for (const base::Json& item : json.items) add_mentions(item, names);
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
        const bool is_the_game = is_game(pack), has_generated = !stack_.data<Data>().lacking_generated.contains(&pack);
        for (const PackFile& file : pack.files) {
            if (file.role == PackFile::Role::other_image || file.name.starts_with("other/")) continue;
            const std::string_view below =
                std::string_view(file.path).substr(file.prefix + std::string_view("assets/").size());
            const std::string_view space = below.substr(0, below.find('/'));
            const bool is_whole = space == "minecraft" ? is_the_game : has_generated;
            if (is_whole && !spaces_.contains(space)) spaces_.emplace(space);
        }
    }
    if (reading.workers != nullptr && reading.workers->count() > 1) parse_ahead(*reading.workers);
}

ModelLibrary::Parsed ModelLibrary::parse(FileRef file) const {
    Parsed parsed;
    try {
        parsed.document = {stack_.read_text(file, Code::bad_model), Code::bad_model};
        parsed.document.root = base::parse_strict_json(*parsed.document.text, Code::bad_model, parsed.diagnostics);
    } catch (const base::Failure& failure) {
        parsed.failure = failure.diagnostic;
    }
    return parsed;
}

void ModelLibrary::parse_ahead(const base::Workers& workers) {
    std::vector<std::pair<const FileRef, Parsed>*> jobs;
    for (std::uint32_t pack = 0; pack < stack_.packs.size(); ++pack) {
        if (stack_.packs[pack].is_fallback) continue;
        for (const auto& [name, index] : stack_.packs[pack].documents) {
            const bool is_for_items = name.starts_with("items/") || name.find(":item/") != std::string_view::npos;
            if (is_for_items ? reading_.wants_items || reading_.thorough
                             : name.starts_with("blockstates/") || name.starts_with("models/"))
                jobs.push_back(&*parsed_.try_emplace({pack, index}).first);
        }
    }
    workers.for_each("reading", jobs.size(),
                     [&](std::size_t job, std::size_t) { jobs[job]->second = parse(jobs[job]->first); });
}

JavaFile ModelLibrary::read(FileRef file) {
    reading_.consulted.push_back(file);
    auto ahead = parsed_.extract(file);
    Parsed parsed = ahead ? std::move(ahead.mapped()) : parse(file);
    reading_.diagnostics.append(parsed.diagnostics);
    if (parsed.failure) throw base::Failure(*parsed.failure);
    texts_.push_back(parsed.document.text);
    const Pack& pack = stack_.packs[file.pack];
    const auto& oldest = stack_.data<Data>().oldest_formats;
    const PackFormat format = format_of(stack_);
    const base::Json& root = parsed.document.root;
    if (reading_.thorough &&
        (root.get("loader") != nullptr || root.get("fabric:type") != nullptr || root.get("forge_marker") != nullptr))
        add_mentions(root, mentions_);
    return {std::move(parsed.document),
            format,
            reading_.diagnostics,
            reading_.thorough && !pack.is_fallback,
            oldest.contains(&pack) ? std::min(oldest.at(&pack), format) : format,
            is_game(pack)};
}

const ModelFile* ModelLibrary::file(const std::string& location) {
    const auto [known, added] = files_.try_emplace(location);
    std::optional<ModelFile>& model = known->second;
    if (!added) return model ? &*model : nullptr;
    if (const auto ref = stack_.document("models/" + location)) {
        base::attempt(reading_.diagnostics, [&] {
            const JavaFile document = read(*ref);
            model = parse_model(document, document.root);
        });
    } else if (const ModelFile* builtin = builtin_parent(location)) {
        model = *builtin;
    }
    return model ? &*model : nullptr;
}

std::string ModelLibrary::nearest_location(const Reference& reference, bool is_model) const {
    constexpr std::size_t most_suggestions = 200;
    if (reported_.size() > most_suggestions) return "";
    const std::string_view space = space_of(reference.target), path = path_of(reference.target);
    base::Speller speller(reference.target);
    const auto offer = [&](const std::string& location) {
        const bool misplaced = base::file_name(path_of(location)) == base::file_name(path) ||
                               location + ".png" == reference.target || location + ".json" == reference.target;
        if (misplaced && (space_of(location) == space || path_of(location) == path)) return speller.prefer(location);
        speller.offer(location);
    };
    for (const Pack& pack : stack_.packs) {
        for (const auto& [name, index] : is_model ? pack.documents : pack.images) {
            if (!is_model) offer(location_of(pack, pack.files[index]));
            if (is_model && name.starts_with("models/")) offer(std::string(name.substr(name.find('/') + 1)));
        }
    }
    return speller.best();
}

void ModelLibrary::report_missing(Code code, const Reference& reference, const std::string& chain, bool is_drawn) {
    if (!is_first_report(reference.position)) return;
    const bool is_model = code == Code::missing_model, is_old_game = has_rule(format_of(stack_), Rule::old_folders);
    const char* const kind = is_model ? "model" : "texture";
    const std::string_view space = space_of(reference.target), path = path_of(reference.target);
    const bool is_old_folder = !is_old_game && (path.starts_with("blocks/") || path.starts_with("items/"));
    const std::string near = nearest_location(reference, is_model);
    const bool is_mistyped_space = space != "minecraft" && path_of(near) == path && space_of(near) != space &&
                                   !base::Speller(space).among(std::array{space_of(near)}).best().empty();
    if (!spaces_.contains(space) && !is_mistyped_space && !(space == "minecraft" && is_old_folder)) {
        const bool may_be_generated = space != "minecraft" && !stack_.data<Data>().lacking_generated.empty();
        const char* const cure =
            space == "minecraft"
                ? "the game's; add the game's jar, .minecraft/versions/VERSION/VERSION.jar, with --fallback"
            : may_be_generated
                ? "generated or another mod's; run the mod's data generator, or add that mod's jar with --fallback"
                : "another mod's; add its jar too with --fallback";
        if (is_drawn || reading_.thorough)
            reading_.diagnostics.add(
                is_drawn ? base::Severity::warning : base::Severity::note, Code::needs_game, reference.position.place(),
                base::format("the {} {} is in no pack, and may be {}", kind, quote(reference.target), cure));
        return;
    }
    // Naming the near file is no cure if the game would not load it under that name.
    const bool is_usable = has_rule(format_of(stack_), Rule::capitals_in_names) || is_game_location(near);
    const bool is_in_atlas = is_model || !has_rule(format_of(stack_), Rule::atlas_sources) || atlas_of(stack_, near);
    const std::string cure =
        near.empty() ? (is_old_folder ? "since 1.13 the folders are block/ and item/" : "add it, or correct the name")
        : is_usable && is_in_atlas ? base::format("did you mean {}?", quote(near))
                                   : base::format("if {} is meant, move that file to assets/{}/{}s/{}.{}", quote(near),
                                                  space, kind, path, is_model ? "json" : "png");
    reading_.diagnostics.add(is_drawn ? base::Severity::error : base::Severity::warning, code,
                             reference.position.place(),
                             base::format("no pack has the {} {} ({}); {}", kind, quote(reference.target), chain, cure),
                             content::canonical_name(reference.target));
}

void ModelLibrary::report_cycle(std::span<const Reference* const> cycle, const std::string& chain) {
    std::vector<std::string> members{cycle[0]->target};
    bool is_new = true;
    for (const Reference* link : cycle.subspan(1)) {
        members.push_back(link->target);
        is_new &= is_first_report(link->position);
    }
    if (!is_new) return;
    reading_.diagnostics.add(Code::bad_model, cycle.back()->position.place(),
                             base::format("these models are each other's parents: {} ({}); give one of them another",
                                          base::join(members, " -> "), chain),
                             members[0]);
}

bool ModelLibrary::trace(const Reference& reference, std::string& chain, std::vector<const ModelFile*>& files) {
    std::vector<const Reference*> links;
    for (const Reference* link = &reference;; link = &*files.back()->parent) {
        links.push_back(link);
        const auto first = std::ranges::find(links, link->target, &Reference::target);
        if (first + 1 != links.end()) {
            report_cycle({first, links.end()}, chain);
            return false;
        }
        if (links.size() > max_parents) {
            base::Diagnostic fault(Code::bad_model, link->position.place(),
                                   base::format("this model has over {} ancestors; shorten its line", max_parents),
                                   link->target);
            fault.stops_bake = true;
            if (is_first_report(link->position)) reading_.diagnostics.add(std::move(fault));
            return false;
        }
        used_.insert(link->target);
        const ModelFile* const found = file(link->target);
        if (found == nullptr && link->target != missing_model_location && !stack_.document("models/" + link->target))
            report_missing(Code::missing_model, *link, chain, true);
        if (found == nullptr) return false;
        if (found->position.text) chain += " -> model " + link->target;
        files.push_back(found);
        if (!found->parent) return true;
    }
}

std::optional<std::string> ModelLibrary::find_texture(const Reference& reference, const std::string& chain,
                                                      bool is_drawn) {
    const std::string& location = reference.target;
    std::string name = content::minecraft_name(space_of(location), path_of(location));
    if (stack_.composed(name) != nullptr || reading_.is_configured(name)) return name;

    // Our names leave out block/ and blocks/, but the game tells them apart, so the whole location must match.
    const Pack* home = nullptr;
    for (const Pack& pack : stack_.packs) {
        const auto found = pack.images.find(name);
        if (found != pack.images.end() &&
            (pack.game != &game || location_of(pack, pack.files[found->second]) == location))
            home = &pack;
    }
    if (home == nullptr && location == missing_texture_location) return std::string(content::placeholder_texture);
    if (home == nullptr) {
        report_missing(Code::missing_texture, reference, chain, is_drawn);
        reading_.content.reported.insert(name);
        return std::nullopt;
    }

    if (!atlas_of(stack_, location) && home->game == &game && has_rule(format_of(stack_), Rule::atlas_sources) &&
        is_first_report(reference.position)) {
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
