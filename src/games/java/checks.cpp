// Reports the files that a bake takes, but that the game would skip or draw badly.
#include <bit>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "games/java/java.hpp"

namespace atlasbake::games::java {
namespace {

using base::Code;
using base::quote;

void check_java_names(const Pack& pack, PackFormat format, base::Diagnostics& diagnostics) {
    std::set<std::string_view> paths;
    for (const PackFile& file : pack.files) paths.insert(std::string_view(file.path).substr(file.prefix));
    for (const PackFile& file : pack.files) {
        if (file.role == PackFile::Role::other_image || file.role == PackFile::Role::misnamed_metadata ||
            file.name.starts_with("other/"))
            continue;
        const std::string path = file.path.substr(file.prefix);
        const bool any_case = has_rule(format, Rule::capitals_in_names);
        std::string correct = any_case ? path : content::with_only_letters(base::ascii_lower(path), "_.-/");
        const bool is_other_format = file.role == PackFile::Role::image && base::extension_of(path) != ".png";
        if (is_other_format) correct = correct.substr(0, correct.rfind('.')) + ".png";
        // Without models of its own, a pack's image counts only where the game's models look.
        if (!pack.has_blocks && !has_rule(format, Rule::old_folders) && correct == path) {
            correct = base::replace_all(path, "minecraft/textures/blocks/", "minecraft/textures/block/");
            if (paths.contains(correct)) continue;
        }
        if (correct == path) continue;
        const std::string cure =
            paths.contains(correct)
                ? base::format("it takes {} instead, so put any changes there", quote(correct))
                : base::format("{} {}", is_other_format ? "convert it to" : "rename it to", quote(correct));
        diagnostics.add(Code::ignored_name, pack.place(file), "the game skips a file with this name; " + cure,
                        file.name);
    }
}

void check_mip_cost(const packs::Checking& checking, const packs::UsedImage& image) {
    constexpr int deepest_level = 4;  // the game's own limit
    const int levels = std::countr_zero(image.frame.width | image.frame.height);
    const std::uint32_t resolution = checking.resolutions[image.file.pack];
    const PackFile& file = checking.stack.file(image.file);
    const auto [space, path] = game_location(checking.stack.packs[image.file.pack], file);
    // A pack that repaints the game at a low resolution means to lose the levels. A mod has no say over the whole
    // atlas.
    const bool is_small_pack =
        space == "minecraft" && std::has_single_bit(resolution) && levels >= std::countr_zero(resolution);
    const bool is_item = path.starts_with("textures/item/") && !has_rule(format_of(checking.stack), Rule::items_atlas);
    if (levels >= deepest_level || is_small_pack || !(file.is_block || is_item) ||
        checking.stack.is_material_map(image.file))
        return;
    checking.diagnostics.add(Code::costs_mips, checking.stack.place(image.file),
                             base::format("{} texture of {} leaves the game's whole atlas {} instead of 4; "
                                          "redraw it at a multiple of 16, or scale it up by a whole factor to one",
                                          is_item ? "an item" : "a block", base::dimensions(image.frame),
                                          base::counted(base::u32(levels), "mip level")),
                             file.name);
}

/// Reports a strip of frames that has no metadata, since the game squeezes all of it onto the face.
void check_bare_strip(const packs::Checking& checking, const packs::UsedImage& image) {
    if (image.has_metadata || !content::looks_like_strip(image.frame.width, image.frame.height)) return;
    const PackFile& file = checking.stack.file(image.file);
    checking.diagnostics.add(
        Code::stretched_frame, checking.stack.place(image.file),
        base::format(
            R"(this {} frame is stretched to a square; if it is an animation, put {{"animation": {{}}}} in {}.mcmeta)",
            base::dimensions(image.frame), base::file_name(file.path)),
        file.name);
}

}  // namespace

void check(const packs::Checking& checking) {
    if (!checking.thorough) return;
    for (std::uint32_t index = 0; index < checking.stack.packs.size(); ++index) {
        const Pack& pack = checking.stack.packs[index];
        if (pack.game != &game || pack.is_fallback) continue;
        check_java_names(pack, format_of(checking.stack), checking.diagnostics);
        check_other_files(checking.stack, index, checking.diagnostics);
    }
    for (const packs::UsedImage& image : checking.images) {
        if (!image.is_whole_texture || checking.stack.packs[image.file.pack].game != &game) continue;
        check_mip_cost(checking, image);
        if (!checking.has_layout && image.is_baked) check_bare_strip(checking, image);
    }
}

}  // namespace atlasbake::games::java
