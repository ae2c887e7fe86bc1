#include "formats/overwrites.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/files.hpp"
#include "base/json_reader.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"
#include "formats/baseline.hpp"
#include "formats/generated.hpp"
#include "formats/image_writer.hpp"
#include "formats/lock_file.hpp"
#include "runtime/containers.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime/shader_tables.hpp"

namespace atlasbake::formats {
namespace {

/// Every mark of ours lies within this many bytes of a file's start. The latest is a KTX2's, after an index of up to 16
/// levels.
constexpr std::size_t marked_bytes = 2048;

base::ByteBuffer first_bytes(const base::File& file, std::uint64_t most) {
    base::ByteBuffer bytes(std::min(file.size(), most));
    bytes.resize(file.read_at(0, bytes));
    return bytes;
}

/// Returns the start of a file as text, since Git or an editor may have changed its line ends or its encoding.
base::Text first_text(const base::File& file, std::uint64_t most) {
    return {{}, first_bytes(file, most)};
}

/// True if the file holds only zeroes. A power cut can leave an output like that, since we do not wait for the disk.
bool is_blank(const base::File& file) {
    std::array<std::uint8_t, 4096> block{};
    for (std::uint64_t offset = 0; offset < file.size(); offset += block.size()) {
        const std::span bytes(block.data(), file.read_at(offset, block));
        if (std::ranges::any_of(bytes, [](std::uint8_t byte) { return byte != 0; })) return false;
    }
    return true;
}

/// Returns a null value if the file is missing or not JSON.
base::Json json_in(const std::string& path) {
    try {
        return base::parse_json(base::read_text(path, base::Code::bad_manifest), base::Code::bad_manifest).root;
    } catch (const base::Failure&) {
        return {};
    }
}

bool names_format(const base::Json& root, std::string_view format) {
    return root.get("format") != nullptr && root.get("format")->text == format;
}

/// True if the file is JSON with this "format". We write that member first, where it shows even above a merge conflict,
/// but a formatter may have sorted it further down.
bool has_json_format(const std::string& path, const base::File& file, std::string_view format) {
    std::string start(first_text(file, marked_bytes).content());
    std::erase_if(start, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
    return start.starts_with(base::format(R"({{"format":"{}")", format)) || names_format(json_in(path), format);
}

bool is_stamped_image(base::ByteView start) {
    const std::string_view text = base::as_text(start);
    if (text.starts_with("\x89PNG")) return is_png_output(start);
    return (text.starts_with(detail::ktx2_magic) || text.starts_with(detail::dds_magic)) &&
           text.find(detail::stamp_prefix) != std::string_view::npos;
}

/// Recognises a lookup table by the offsets in its first texels, since it has no room for a mark and no manifest lists
/// it.
bool is_lookup_table(const base::File& file) {
    std::array<std::array<std::uint32_t, 4>, 3> texels{};
    if (file.size() % (detail::lookup_width * sizeof texels[0]) != 0) return false;
    file.read_at(0, {reinterpret_cast<std::uint8_t*>(texels.data()), sizeof texels});
    const auto [gutter, flipped, textures, after_steps] = texels[1];
    const std::uint32_t first_step = texels[2][1];
    return flipped <= 1 && textures != 0 && first_step == 2ULL + textures && first_step <= after_steps &&
           after_steps < file.size() / sizeof texels[0];
}

bool says_it_is_ours(const Destination& destination, const base::File& file) {
    const auto starts_with = [&](std::string_view mark) {
        return first_text(file, marked_bytes).content().starts_with(mark);
    };
    switch (destination.kind) {
    case OutputKind::binary_manifest:
        return base::as_text(first_bytes(file, marked_bytes)).starts_with(detail::manifest_magic);
    case OutputKind::json_manifest: return has_json_format(destination.path, file, "atlasbake");
    case OutputKind::baseline: return has_json_format(destination.path, file, baseline_format);
    case OutputKind::image: return is_stamped_image(first_bytes(file, marked_bytes));
    case OutputKind::lookup_table: return is_lookup_table(file);
    case OutputKind::page: return first_text(file, marked_bytes).content().find(page_mark) != std::string::npos;
    case OutputKind::news: return starts_with(news_mark);
    case OutputKind::cpp_source: return starts_with(cpp_banner);
    case OutputKind::lock: return is_lock_file(first_text(file, base::max_file_size));
    case OutputKind::depfile: return is_depfile(first_text(file, base::max_file_size).content());
    case OutputKind::stamp:
    case OutputKind::config:
    case OutputKind::extracted: break;
    }
    return false;
}

/// Returns the names of the images that STEM.atlas or STEM.json lists.
std::set<std::string> images_listed_by(const std::string& stem) {
    std::set<std::string> names;
    if (const auto atlas = Atlas::open(stem + ".atlas")) {
        for (std::string& name : image_names(*atlas)) names.insert(std::move(name));
    }
    const base::Json root = json_in(stem + ".json");
    if (!names_format(root, "atlasbake") || root.get("images") == nullptr) return names;
    if (const base::Json* const map = root.get("animationMap")) names.insert(map->text);
    for (const base::Json& image : root.get("images")->items) {
        if (image.get("files") == nullptr) continue;
        for (const base::Json& name : image.get("files")->items) names.insert(name.text);
    }
    return names;
}

/// True if a manifest beside the image lists it. This recognises our image even after an optimiser has stripped its
/// stamp.
bool is_listed_beside(const std::string& path) {
    for (std::string stem = path; !base::extension_of(stem).empty();) {
        stem.resize(stem.size() - base::extension_of(stem).size());
        if (images_listed_by(stem).contains(std::string(base::file_name(path)))) return true;
    }
    return false;
}

enum class Occupant { none, ours, foreign };

Occupant occupant_of(const Destination& destination) {
    if (destination.kind == OutputKind::stamp || !base::exists(destination.path)) return Occupant::none;
    try {
        const base::File file = base::File::open(destination.path);
        if (says_it_is_ours(destination, file)) return Occupant::ours;
        if (is_blank(file)) return Occupant::none;
    } catch (const std::system_error& error) {
        // Staging says why a folder or a device cannot be written, but it would replace a link to one.
        const bool is_no_file = error.code() == std::errc::is_a_directory || error.code() == std::errc::not_supported;
        if ((is_no_file || base::is_folder(destination.path)) && !base::is_link(destination.path))
            return Occupant::none;
    }
    const bool is_listed = destination.kind == OutputKind::image && is_listed_beside(destination.path);
    return is_listed ? Occupant::ours : Occupant::foreign;
}

std::string folded_name(std::string_view path) {
    return base::ascii_lower(base::file_name(path));
}

/// Returns the real paths of the files that could be the same as a destination. Resolving every path of a pack would
/// slow each bake, so it takes only those with a destination's name, and links if a destination is a PNG.
std::set<std::string> resolve_suspects(const std::vector<std::string>& files,
                                       const std::vector<Destination>& destinations) {
    std::set<std::string> names, suspects;
    for (const Destination& destination : destinations) {
        if (!base::exists(destination.path)) continue;
        names.insert({folded_name(destination.path), folded_name(base::through_links(destination.path))});
    }
    const bool has_png = std::ranges::any_of(names, [](const std::string& name) { return name.ends_with(".png"); });
    for (const std::string& file : files) {
        if (names.contains(folded_name(file)) || (has_png && base::is_link(file)))
            suspects.insert(base::real_path(file));
    }
    return suspects;
}

const char* refusal_of_foreign(OutputKind kind) {
    if (kind == OutputKind::config)
        return "this config exists already and is left as it is; edit it, or delete it first";
    if (kind == OutputKind::extracted)
        return "this file exists and differs, so nothing was written; choose another folder, or replace it with "
               "--force";
    return "this file exists and is no earlier output of this kind, so nothing was written; choose another name for "
           "the "
           "output, or delete the file";
}

}  // namespace

base::Diagnostics find_overwrites(const std::vector<Destination>& destinations, const Inputs& inputs) {
    std::set<std::string> named, taken;
    for (const std::string& path : inputs.named) named.insert(base::real_path(path));
    const std::set<std::string> found = resolve_suspects(inputs.found, destinations);

    const auto objection_to = [&](const Destination& destination) -> const char* {
        // Every later run would take it for the config, even if this one reads none.
        const bool may_be_config = destination.kind == OutputKind::config || destination.kind == OutputKind::extracted;
        if (!may_be_config && folded_name(destination.path) == "atlasbake.json")
            return "this output would replace the config; choose another name for it";
        const std::string real = base::real_path(base::through_links(destination.path));
        if (!taken.insert(real).second) return "this output would replace another output; choose another name for it";
        const Occupant occupant = occupant_of(destination);
        // A search of a pack comes across the manifest that we left in it. Only an image of ours is of use to a bake.
        const bool is_stray = occupant == Occupant::ours && destination.kind != OutputKind::image;
        if (named.contains(real) || (found.contains(real) && !is_stray))
            return "this output would replace an input; choose another name for it";
        if (occupant != Occupant::foreign || (destination.is_dispensable && destination.is_dispensable()))
            return nullptr;
        return refusal_of_foreign(destination.kind);
    };
    base::Diagnostics refusals;
    for (const Destination& destination : destinations) {
        if (const char* const objection = objection_to(destination))
            refusals.add(base::Code::would_overwrite, base::place_of_file(destination.path), objection);
    }
    return refusals;
}

void refuse_escapes(const std::vector<Destination>& destinations, const std::string& folder) {
    const auto refuse = [](const std::string& path, const char* message) {
        base::fail(base::Code::would_overwrite, base::place_of_file(path), message);
    };
    const auto real_folder = [](const std::string& path) {
        const std::string real = base::with_forward_slashes(base::real_path(path));
        return real.ends_with('/') ? real : real + '/';
    };
    const std::string root = real_folder(folder);
    std::set<std::string> parents;
    for (const Destination& destination : destinations) {
        const std::string parent = base::parent_of(destination.path);
        if (parents.insert(parent).second && !real_folder(parent).starts_with(root))
            refuse(parent, "this link leads out of the output folder; remove it, or choose another folder");
        if (base::is_folder(destination.path))
            refuse(destination.path, "this folder is in the way of a file; move it, or choose another folder");
    }
}

void refuse_overwrites(const std::vector<Destination>& destinations, const Inputs& inputs) {
    const base::Diagnostics refusals = find_overwrites(destinations, inputs);
    if (!refusals.empty()) throw base::Failure(refusals[0]);
}

}  // namespace atlasbake::formats
