// This table lists every diagnostic that atlasbake can give. A code, once released, keeps its meaning.
// docs/reference/diagnostics.md is this table, printed by `atlasbake docs diagnostics`.
#pragma once

#include <span>
#include <string_view>

namespace atlasbake::base {

enum class Severity { off, note, warning, error };

enum class ExitStatus { done = 0, asset_errors = 1, wrong_usage = 2, system_failed = 3, interrupted = 130 };

/// Says whose fault a diagnostic is, which decides the exit status. No option can excuse a `fatal_asset` error.
enum class Blame { asset, fatal_asset, usage, system };

// clang-format off
#define ATLASBAKE_CATALOGUE(X) \
    X(definition_syntax, "definition-syntax", error, fatal_asset, \
      "A line of a definition file cannot be understood, or a quote is not closed.", \
      "Write `1: name \"Stone\", texture.all stone` or `1 stone \"Stone\" cube stone`.") \
    X(block_id, "block-id", error, fatal_asset, \
      "A block id is negative, fractional or above 16,777,215.", "Use a whole number in that range.") \
    X(unknown_sameas, "unknown-sameas", error, fatal_asset, \
      "`sameas` names a block that no earlier line defines.", "Move that block up, or correct the id.") \
    X(duplicate_block, "duplicate-block", warning, asset, \
      "One file defines an id twice; the later line wins.", "Renumber or delete one of them.") \
    X(no_effect, "no-effect", warning, asset, \
      "A property changes nothing, because a later or more specific one sets all of its faces.", "Delete it, or name the faces themselves.") \
    X(misspelt_property, "misspelt-property", warning, asset, \
      "A property looks like a misspelling, or names an unknown face. It is passed on to the engine as text.", \
      "Correct it; if it is meant, turn this code off.") \
    X(unset_face, "unset-face", warning, asset, \
      "A block leaves a face without a texture, so it shows `unknown`.", "Add `texture.all`, or that face.") \
    X(short_face_list, "short-face-list", warning, asset, \
      "A block that is written in columns has 2 to 5 textures, so the last one is used for the remaining faces.", "Give one texture or all six.") \
    X(no_blocks, "no-blocks", warning, asset, \
      "A definition file defines no block.", "Check that it is the right file and was saved.") \
    X(unreadable_input, "unreadable-input", error, fatal_asset, \
      "A definition, pack, folder or lock file cannot be opened.", "Check the path and its permissions.") \
    X(bad_zip, "bad-zip", error, fatal_asset, \
      "A pack is not a zip, or is cut off or damaged.", "Download it again, or unpack it and give the folder.") \
    X(limit_exceeded, "limit-exceeded", error, fatal_asset, \
      "A line, a pack or the whole output is past one of the fixed limits.", "Split or shrink it.") \
    X(unsafe_path, "unsafe-path", warning, asset, \
      "A zip entry or overlay leads out of its pack, or is a link inside a zip. It is skipped.", \
      "Zip the real files, with paths inside the pack.") \
    X(empty_pack, "empty-pack", warning, asset, \
      "A pack supplies no texture, map or metadata to this atlas.", "Check its names, or add aliases for them.") \
    X(bad_pack_metadata, "bad-pack-metadata", warning, asset, \
      "Part of `pack.mcmeta`, an atlas file or a manifest cannot be understood, and is ignored.", "Correct the file.") \
    X(inactive_overlays, "inactive-overlays", note, asset, \
      "This code is never reported, since overlays follow the game's version. A config may still name it.", "None is needed.") \
    X(duplicate_name, "duplicate-name", warning, asset, \
      "Two files of a Luanti pack have one name and different pixels.", "Keep the one that is meant, under the same name.") \
    X(case_collision, "case-collision", warning, asset, \
      "`check` only: two paths differ only in case, so one is lost on Windows and macOS.", "Rename one, and whatever refers to it.") \
    X(orphan_metadata, "orphan-metadata", warning, asset, \
      "`check` only: a `.mcmeta` file has no image, in its own pack or in a lower one.", "Name it after its image. If it retimes a texture of another pack, add that pack beneath.") \
    X(misnamed_metadata, "misnamed-metadata", warning, asset, \
      "`check` only: `X.mcmeta` is ignored, because the game looks for `X.png.mcmeta`.", "Rename it.") \
    X(metadata_below, "metadata-below", warning, asset, \
      "A strip of frames replaces an animated texture, but has no `.mcmeta` file. The lower pack's file does not apply to it.", \
      "Copy the `.mcmeta` file beside the strip.") \
    X(unused_texture, "unused-texture", note, asset, \
      "`check` only: no block or model uses this texture.", "If code loads it, `--include` it. Otherwise delete it, or `--exclude` it.") \
    X(missing_texture, "missing-texture", error, asset, \
      "No pack has a texture that a block names.", "Correct the name, add the file or an alias, or use `--lenient`.") \
    X(name_case, "name-case", error, asset, \
      "A texture's name and its file differ in upper and lower case, so the texture is missing on every system.", \
      "Spell both alike.") \
    X(excluded_texture, "excluded-texture", warning, asset, \
      "`--exclude` drops a texture that a block uses, so those faces show the placeholder.", "Narrow the glob.") \
    X(unmatched_include, "unmatched-include", warning, asset, \
      "An `--include` glob matches no texture.", "Match texture names, such as `item/*`, and not file paths.") \
    X(bad_image, "bad-image", error, asset, \
      "An image is empty, cut off, damaged, too large, encrypted or in a format that is not read.", \
      "Save it again as PNG, or use `--lenient`.") \
    X(wrong_format, "wrong-format", warning, asset, \
      "An image's extension does not match its format. The image is read anyway.", "Save it again in the format of its name.") \
    X(bad_checksum, "bad-checksum", warning, asset, \
      "A PNG checksum is wrong although the pixels decode, so they may be damaged.", "Look at it, then save it again.") \
    X(image_flaw, "image-flaw", warning, asset, \
      "An image breaks its format in a way that viewers put up with, or has colours past its palette.", "Save it again.") \
    X(bad_metadata, "bad-metadata", error, asset, \
      "Animation metadata is not JSON, has a value that the game refuses, or is past a limit.", "Correct the file.") \
    X(loose_json, "loose-json", warning, asset, \
      "Metadata was understood, but the game would refuse or ignore it.", "Save it as strict JSON in UTF-8.") \
    X(frame_size, "frame-size", error, asset, \
      "An animated image does not divide into whole frames, or has too many.", "Resize it, or set `width` and `height`.") \
    X(frame_index, "frame-index", warning, asset, \
      "An animation lists a frame that the image lacks. That entry is skipped.", "Frames count from 0; correct the list.") \
    X(fractional_time, "fractional-time", warning, asset, \
      "A time or size in metadata has a fraction, which is cut off.", "Use whole numbers.") \
    X(bare_strip, "bare-strip", note, asset, \
      "A tall image has no animation metadata, so it is played as a strip of frames, at 10 frames a second.", \
      "Give it a rule with `animation`, or in a plain pack a `.mcmeta` file.") \
    X(stretched_frame, "stretched-frame", warning, asset, \
      "An image has other proportions than the atlas's tiles, and is stretched to fit.", "Use `--layout packed`. If it is an animation, give it a `.mcmeta` file.") \
    X(see_through_cube, "see-through-cube", warning, asset, \
      "A plain cube has a face that is not opaque, which shows as a hole in the world.", \
      "Alias the name to the right texture, change the model, or add a rule with `\"alpha\": \"opaque\"`.") \
    X(inflated_atlas, "inflated-atlas", warning, asset, \
      "A pack that supplies few textures raises the size of every tile.", "Set `--tile-size`.") \
    X(animation_map_overflow, "animation-map-overflow", warning, asset, \
      "An animation has over 127 frames, over 255 ticks a frame or a tile past 65535, so `--animation-map` shows it as still.", \
      "Simplify its timing, or animate through the lookup texture.") \
    X(tile_size_reduced, "tile-size-reduced", warning, asset, \
      "The tile size was halved to meet `--max-tile-size` or `--max-extent`.", "Raise the limit, or set `--tile-size`.") \
    X(over_budget, "over-budget", warning, asset, \
      "The tile size was halved to meet `--memory-budget`.", "Raise the budget, exclude the largest textures, or compress with `--encoding`.") \
    X(many_layers, "many-layers", note, asset, \
      "The atlas has more than the 256 layers that GL 3.3 and GLES 3.0 guarantee.", "Use `--layout grid` for old devices.") \
    X(small_tiles_compressed, "small-tiles-compressed", note, asset, \
      "Tiles of 32 px or less are compressed, and the loss is easy to see in pixel art.", "Keep `--encoding rgba8`.") \
    X(empty_atlas, "empty-atlas", error, fatal_asset, \
      "There is no texture to bake.", "Check the packs, the definition and `--exclude`.") \
    X(too_many_layers, "too-many-layers", error, fatal_asset, \
      "The atlas needs more layers than `--max-layers`.", "Use `--layout grid`, raise the limit, or exclude textures.") \
    X(too_many_textures, "too-many-textures", error, fatal_asset, \
      "The atlas has more textures than `--max-textures`.", "Raise the limit, or exclude textures.") \
    X(bad_lock, "bad-lock", error, fatal_asset, \
      "The lock file has a line that is not an id and a name, or is from a later release.", \
      "After a merge conflict, keep both sides and delete the markers.") \
    X(lock_clash, "lock-clash", warning, asset, \
      "Two branches gave one id to two names. The later name gets a new id.", "Commit the updated lock file.") \
    X(lock_outdated, "lock-outdated", error, asset, \
      "`check` only: the lock file lacks a texture.", "Bake, and commit the lock file.") \
    X(untracked_dependency, "untracked-dependency", note, asset, \
      "A depfile cannot spell one of the input paths, so the build tool will bake every time.", "Rename the file.") \
    X(bad_manifest, "bad-manifest", error, fatal_asset, \
      "A manifest or one of its images is missing, damaged or from another bake.", "Bake again.") \
    X(bad_usage, "bad-usage", error, usage, \
      "A flag, value or name on the command line is wrong.", "See `atlasbake COMMAND --help`.") \
    X(bad_config, "bad-config", error, usage, \
      "`atlasbake.json` or the baseline has an unknown key or a wrong value.", "Follow the suggestion, or the schema.") \
    X(impossible_layout, "impossible-layout", error, usage, \
      "`--levels`, `--gutter` or a limit cannot be met with this tile size and encoding.", "Loosen it, or leave it out.") \
    X(would_overwrite, "would-overwrite", error, usage, \
      "An output would replace an input, another output, or a file that atlasbake did not write. Nothing is written.", \
      "Choose another path, or delete the file.") \
    X(cannot_write, "cannot-write", error, system, \
      "An output cannot be written or replaced. The earlier outputs stay.", \
      "Free some space, check permissions, or close the program that holds the file.") \
    X(out_of_memory, "out-of-memory", error, system, \
      "The system refused more memory.", "Lower `--max-tile-size` or `-j`.") \
    X(partial_blocks, "partial-blocks", note, asset, \
      "The sides of a BC7 or BC3 page are not multiples of 4, so WebGL2 refuses it.", "Give a `--tile-size` that is a multiple of 4.") \
    X(turned_image, "turned-image", warning, asset, \
      "A JPEG asks viewers to turn or mirror it. Games ignore that, and so does the bake.", \
      "If it looks wrong, save it upright as PNG.") \
    X(missed_override, "missed-override", warning, asset, \
      "A file's name differs only in case from a texture of a lower pack, so it replaces nothing.", \
      "If it should replace that texture, spell both alike.") \
    X(unknown_version, "unknown-version", note, asset, \
      "`--pack-format` names a game version that this release does not know, so the nearest earlier one is taken.", \
      "Check it, or give the pack format itself.") \
    X(mip_hint, "mip-hint", note, asset, \
      "Metadata has `mipmap_strategy` or `alpha_cutoff_bias`, which only Minecraft's own mips follow. The bake ignores them.", \
      "For mips that are plain averages, give the texture a rule that turns `coverage` off.") \
    X(missing_overlay, "missing-overlay", note, asset, \
      "A pack lists an overlay for this game version, or a subpack, but has no folder of that name.", \
      "Spell both alike, or delete the entry.") \
    X(bad_expression, "bad-expression", error, asset, \
      "An expression has an unknown modifier, a bad argument or an open bracket, refers to itself, or is past a limit.", \
      "Correct it at the column given.") \
    X(loose_expression, "loose-expression", warning, asset, \
      "Part of an expression means nothing, and is skipped as Luanti skips it.", \
      "Correct or delete that part.") \
    X(uneven_sheet, "uneven-sheet", error, asset, \
      "A sheet does not divide evenly into the given columns and rows.", \
      "Correct its columns and rows, or resize it.") \
    X(likely_sheet, "likely-sheet", note, asset, \
      "A pack's only image looks like a sheet of cells, and is baked as one tile.", \
      "Pass `--sheet`.") \
    X(idle_setting, "idle-setting", warning, asset, \
      "A sheet, a list of variants or `--subpack` names nothing in this bake.", \
      "Correct the name.") \
    X(idle_override, "idle-override", note, asset, \
      "A line of `override.txt` cannot be read, or names a node that no block has as its key.", \
      "Give a block that key.") \
    X(bad_model, "bad-model", error, asset, \
      "A blockstate, model or block file is not JSON, has a value that the game refuses, leaves a texture variable undefined, inherits from itself, or is past a limit.", \
      "Correct it, or use `--lenient`.") \
    X(missing_model, "missing-model", error, asset, \
      "No pack has a model that a blockstate, an item or another model names.", \
      "Correct the name, or add the file.") \
    X(unknown_shape, "unknown-shape", warning, asset, \
      "A mod's code makes this model, so the block is drawn as a magenta cube.", \
      "Put a pack with a plain model above it.") \
    X(needs_game, "needs-game", warning, asset, \
      "The packs refer to models or textures of the game or of another mod, which was not given. This is only a note if no baked block needs them.", \
      "Add that jar or pack with `--fallback`.") \
    X(not_in_atlas, "not-in-atlas", warning, asset, \
      "A model names a texture that exists, but that no atlas source adds, so the game shows it as missing.", \
      "Move it below `textures/block/`, or add a source to `assets/minecraft/atlases/blocks.json`.") \
    X(many_loaders, "many-loaders", note, asset, \
      "A mod's source tree has resources for several loaders, and only the first loader's are read.", \
      "For another loader, give each shared module and that loader's folder, each with `-p`.") \
    X(custom_geometry, "custom-geometry", note, asset, \
      "This code is never reported, since Bedrock's geometry is drawn. A config may still name it.", \
      "None is needed.") \
    X(bad_pack_table, "bad-pack-table", error, asset, \
      "A Bedrock pack's table of textures, flipbooks or blocks is not JSON, or has a wrong value.", \
      "Correct it, or use `--lenient`.") \
    X(idle_flipbook, "idle-flipbook", warning, asset, \
      "A flipbook animates nothing, because its texture key or index does not exist, or a later flipbook replaces it.", \
      "Correct its `atlas_tile`, or keep one of the two.") \
    X(bad_texture_set, "bad-texture-set", warning, asset, \
      "A Bedrock texture set lacks its colour or an image, has two layers that exclude each other, or has a layer with the wrong number of channels, so the game ignores it.", \
      "Correct the file.") \
    X(unused_model, "unused-model", note, asset, \
      "`check` only: no blockstate or item leads to this model.", \
      "Keep it if code loads it.") \
    X(ignored_name, "ignored-name", warning, asset, \
      "`check` only: the game skips a file with such a name.", \
      "Rename it as the message says, and save any other image as PNG.") \
    X(no_pack_format, "no-pack-format", warning, asset, \
      "`check` only: a resource pack has no `pack.mcmeta`, or one whose formats its game version refuses, so the game does not list it.", \
      "Write it as the message says.") \
    X(costs_mips, "costs-mips", warning, asset, \
      "`check` only: a block or item texture's size cannot be halved as often as the pack's others, which lowers the mip levels of the game's whole atlas.", \
      "Redraw or pad it to a multiple of 16.") \
    X(overrides_nothing, "overrides-nothing", note, asset, \
      "`check` only: a file of a pack above a Luanti game has a name that the game lacks. This is a warning if the name looks misspelt.", \
      "Correct the name; keep it if it is for the engine or another mod.") \
    X(taken_as_map, "taken-as-map", note, asset, \
      "Images that end in `_n` or `_s` count as material maps, and are not baked as textures.", \
      "Add `--maps` if they are maps. If not, name them in a definition or under `textures`.") \
    X(emissive_overlay, "emissive-overlay", note, asset, \
      "Images that end in `_e` look like OptiFine's glow overlays, and are baked as textures of their own.", \
      "If they are not wanted, add `--exclude '*_e'`.") \
    X(short_chain, "short-chain", note, asset, \
      "The default gutter leaves so few mip levels that distant blocks shimmer.", \
      "Use `--gutter 0` and sample with atlasbake's shader functions, or ask for more `--levels`.") \
    X(tall_png, "tall-png", warning, asset, \
      "A PNG level is over 16,384 px tall, which many browsers and GPUs do not open.", \
      "Use `--layout grid` or `packed`, or KTX2.") \
    X(textures_shrunk, "textures-shrunk", warning, asset, \
      "`--tile-size`, `--layout` or another option that needs equal tiles makes some textures smaller than they are.", \
      "Leave that option out, or raise `--tile-size`.") \
    X(no_icon, "no-icon", warning, asset, \
      "An icon is left out or has magenta parts, because a mod's code draws it or its textures are missing. This is only a note for a block that has no item, and for an icon that comes out clear.", \
      "Add what is missing with `--fallback`, or put a pack with a plain model above it.") \
    X(not_drawn, "not-drawn", warning, asset, \
      "A Bedrock block's look depends on Molang, a mesh or a setting that is not read. That part is left out of its shape, and its states have the kind `code`.", \
      "Write it as the message says, or let the engine draw the block.") \
    X(repeated_uuid, "repeated-uuid", warning, asset, \
      "`check` only: two Bedrock packs or modules have one UUID, so the game takes one for the other.", \
      "Give one of them a new UUID.") \
    X(bad_variants, "bad-variants", warning, asset, \
      "`check` only: a blockstate's variants overlap, leave a state uncovered, repeat a key or misspell a value.", \
      "Give every combination of the properties exactly one variant.") \
    X(model_flaw, "model-flaw", warning, asset, \
      "`check` only: the game loads a model, but ignores part of it or draws it wrongly.", \
      "Correct it as the message says.") \
    X(dead_item, "dead-item", warning, asset, \
      "`check` only: since 1.21.4 the game takes an item's model from `items/`, and ignores `overrides`.", \
      "Add the item's definition, as the message says.") \
    X(broken_json, "broken-json", warning, asset, \
      "`check` only: a JSON file that a bake does not need, such as a language file, does not parse.", \
      "Correct it at the place given.")
// clang-format on

enum class Code {
#define ATLASBAKE_ENUMERATE(identifier, ...) identifier,
    ATLASBAKE_CATALOGUE(ATLASBAKE_ENUMERATE)
#undef ATLASBAKE_ENUMERATE
};

struct CodeInfo {
    std::string_view name;
    Severity severity;
    Blame blame;
    std::string_view cause, cure;
};

/// Returns one row for each Code, in the enum's order.
std::span<const CodeInfo> catalogue();

inline const CodeInfo& info(Code code) {
    return catalogue()[static_cast<std::size_t>(code)];
}

std::string_view name_of(Severity severity);

}  // namespace atlasbake::base
