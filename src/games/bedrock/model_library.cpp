#include "games/bedrock/model_library.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/strings.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Code;
using base::Document;

constexpr std::array<std::string_view, 3> built_in{"minecraft:geometry.full_block", "minecraft:geometry.full_block_v1",
                                                   "minecraft:geometry.cross"};

bool is_document_in(const PackFile& file, std::string_view start) {
    return file.role == PackFile::Role::document && file.name.starts_with(model_prefix + std::string(start));
}

bool is_an_entitys(const PackFile& file) {
    return is_document_in(file, "models/entity/") || is_document_in(file, "models/mobs.json");
}

}  // namespace

ModelLibrary::ModelLibrary(const packs::Reading& reading)
    : reading_(reading), packs_left_(base::u32(reading.stack.packs.size())) {}

void ModelLibrary::index_file(FileRef ref, bool is_geometry) {
    Index& index = is_geometry ? geometry_files_ : culling_files_;
    const Stack& stack = reading_.stack;
    reading_.consulted.push_back(ref);
    const Document file = read_document(stack, ref, Code::bad_model);
    const auto add = [&](const std::string& identifier, std::size_t offset) {
        const auto [known, added] = index.try_emplace(identifier, ref);
        // The game's own pack repeats the identifiers of entities.
        if (added || (is_an_entitys(stack.file(ref)) && is_an_entitys(stack.file(known->second)))) return;
        if (reading_.thorough) report_duplicate(reading_, known->second, ref, identifier, {file.text, offset});
    };
    if (!is_geometry) {
        const base::Json& identifier =
            file.need(file.need(file.need(file.root, "minecraft:block_culling_rules"), "description"), "identifier");
        return add(file.string(identifier), identifier.offset);
    }
    for (const WrittenGeometry& written : geometries_in(file)) add(written.identifier, written.offset);
}

bool ModelLibrary::index_next_pack() {
    if (packs_left_ == 0) return false;
    const Pack& pack = reading_.stack.packs[--packs_left_];
    for (FileRef ref{packs_left_, 0}; pack.game == &game && ref.file < pack.files.size(); ++ref.file) {
        const PackFile& file = pack.files[ref.file];
        const bool is_geometry = is_document_in(file, models_folder);
        if (is_geometry || is_document_in(file, culling_folder))
            base::attempt(unreadable_, [&] { index_file(ref, is_geometry); });
    }
    return true;
}

const Document* ModelLibrary::find(const Index& index, const std::string& identifier) {
    while (!index.contains(identifier)) {
        if (!index_next_pack()) return nullptr;
    }
    const FileRef ref = index.at(identifier);
    if (!documents_.contains(ref)) documents_.emplace(ref, read_document(reading_.stack, ref, Code::bad_model));
    return &documents_.at(ref);
}

void ModelLibrary::report_missing(const Index& index, const std::string& identifier, const base::TextPosition& use) {
    const bool is_geometry = &index == &geometry_files_;
    base::Speller speller(identifier);
    if (is_geometry) speller.among(built_in);
    if (++missing_ <= max_suggestions) {
        // The game's own geometries are those of its mobs, which no block means.
        for (const auto& [known, file] : index) {
            if (!reading_.stack.packs[file.pack].is_fallback) speller.offer(known);
        }
    }
    if (index.contains("geometry." + identifier)) speller.prefer("geometry." + identifier);
    reading_.diagnostics.append(std::exchange(unreadable_, {}));
    reading_.diagnostics.add(
        Code::missing_model, use.place(),
        base::format(
            "no readable file below {} defines {}; {}", is_geometry ? models_folder : culling_folder,
            base::quote(identifier),
            speller.advice("add one with that identifier, or if it is another add-on's, that with --fallback")),
        identifier);
}

std::optional<Geometry> ModelLibrary::read(std::string identifier, base::TextPosition use) {
    std::vector<WrittenGeometry> lineage;
    do {
        const Document* const file = find(geometry_files_, identifier);
        const std::vector<WrittenGeometry> listed = file != nullptr ? geometries_in(*file) : decltype(listed)();
        const auto found = std::ranges::find(listed, identifier, &WrittenGeometry::identifier);
        if (found == listed.end()) {
            report_missing(geometry_files_, identifier, use);
            return std::nullopt;
        }
        if (std::ranges::count(lineage, identifier, &WrittenGeometry::identifier) != 0)
            base::fail(Code::bad_model, use.place(),
                       base::format("{} inherits from itself; name another parent", base::quote(identifier)));
        if (lineage.size() > max_ancestors)
            base::stop_bake(Code::bad_model, use.place(),
                            base::format("a geometry has over {} ancestors here; inherit less", max_ancestors));
        lineage.insert(lineage.begin(), *found);
        identifier = found->parent;
        use = {file->text, found->offset};
    } while (!identifier.empty());
    return read_geometry(lineage, reading_.diagnostics);
}

const Geometry* ModelLibrary::geometry(const std::string& identifier, const base::TextPosition& use,
                                       bool is_old_block) {
    if (identifier == built_in[0]) return is_old_block ? &old_block_ : &new_block_;
    if (identifier == built_in[1]) return &old_block_;
    if (identifier == built_in[2]) return &cross_;
    const auto [known, added] = geometries_.try_emplace(identifier);
    std::optional<Geometry>& found = known->second;
    // One that is missing is reported for each block that asks.
    if (added || !geometry_files_.contains(identifier))
        base::attempt(reading_.diagnostics, [&] { found = read(identifier, use); });
    return found ? &*found : nullptr;
}

const Document* ModelLibrary::culling(const std::string& identifier, const base::TextPosition& use) {
    const Document* const file = find(culling_files_, identifier);
    if (file == nullptr) report_missing(culling_files_, identifier, use);
    return file;
}

void ModelLibrary::check_unused_files() {
    const Stack& stack = reading_.stack;
    while (packs_left_ > 0 && !stack.packs[packs_left_ - 1].is_fallback) index_next_pack();
    reading_.diagnostics.append(std::exchange(unreadable_, {}));
    // An entity's bones may hang from those of another model, and may have meshes.
    for (const auto& [identifier, ref] : Index(geometry_files_)) {
        if (!stack.packs[ref.pack].is_fallback && is_document_in(stack.file(ref), "models/block"))
            geometry(identifier, {}, false);
    }
}

}  // namespace atlasbake::games::bedrock
