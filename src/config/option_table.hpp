// Every option of a bake. A row makes the member of Options, the flag, the config's key (the member in camelCase), the
// help, the man page, the completions and a row of docs/reference/options.md.
// The member's type is what its parser returns.
#pragma once

#include <cstdint>

// X(member, parser, default, flag, letter, value, traits, group, help)
// LIST is the same for an option that can be repeated.
// clang-format off
#define ATLASBAKE_OPTIONS(X, LIST) \
    LIST(definitions, parse_path, {}, "", 0, "DEFINITION", is_path | about_atlas, "Inputs", \
      "Block definition files. With none, every texture is baked.") \
    LIST(packs, parse_path, {}, "pack", 'p', "PACK", is_path, "Inputs", \
      "Read this folder, .zip, .jar, .mcpack or .mcaddon. Repeat it; a later pack wins.") \
    LIST(fallback, parse_path, {}, "fallback", 0, "PACK", is_path, "Inputs", \
      "Take from this pack only what the others refer to and lack. Give the game's jar, and repeat it for other mods.") \
    X(models, parse_switch, false, "models", 0, "", 0, "Inputs", \
      "Also bake the packs' blocks with their shapes, from Java's blockstates and models or Bedrock's block files.") \
    X(items, parse_switch, false, "items", 0, "", 0, "Inputs", \
      "Also bake the packs' items with their shapes and textures. It implies --models.") \
    X(no_base_pack, parse_switch, false, "no-base-pack", 0, "", 0, "Inputs", \
      "Do not read the folder assets/textures or textures that lies near the first definition file.") \
    LIST(include, parse_glob, {}, "include", 0, "GLOB", 0, "Inputs", "Also bake the textures whose names match, even if no block uses them.") \
    LIST(exclude, parse_glob, {}, "exclude", 0, "GLOB", 0, "Inputs", "Leave out the textures whose names match.") \
    LIST(sheets, parse_sheet, {}, "sheet", 0, "NAME=CxR", 0, "Inputs", \
      "Cut this texture into C columns and R rows, named NAME/0, NAME/1 and so on.") \
    LIST(slots, parse_slot, {}, "slot", 0, "NAME", 0, "Inputs", \
      "Read texture.NAME in a definition as an extra texture of the block, such as its glow.") \
    X(pack_format, parse_version, {}, "pack-format", 0, "VERSION", 0, "Inputs", \
      "Follow this Minecraft Java version (1.21.4) or pack format (46). By default it is found from the packs.") \
    X(subpack, parse_text, {}, "subpack", 0, "NAME", 0, "Inputs", \
      "Choose a Bedrock pack's subpack. The default is the one for the most capable devices.") \
    X(config, parse_path, {}, "config", 0, "FILE", is_path | flag_only, "Inputs", \
      "Read the settings from this file instead of ./atlasbake.json.") \
    X(no_config, parse_switch, false, "no-config", 0, "", flag_only, "Inputs", "Ignore ./atlasbake.json.") \
    \
    X(layout, parse_layout, {}, "layout", 0, "auto|layers|grid|packed", about_atlas, "Layout", \
      "Give each tile its own array layer, put equal tiles in a grid, or pack tiles at their own sizes. Auto shrinks nothing.") \
    X(tile_size, parse_tile_size, {}, "tile-size", 0, "SIZE", about_atlas, "Layout", \
      "Resize every texture to N or WxH pixels.") \
    X(levels, (parse_optional<1, 16>), {}, "levels", 0, "N", about_atlas, "Layout", "Make this many mip levels, counting the full size. The default depends on the layout.") \
    X(origin, parse_word<Origin>, Origin::bottom_left, "origin", 0, "bottom-left|top-left", about_atlas, "Layout", \
      "Store the bottom row of each page first, as OpenGL expects, or the top row.") \
    X(gutter, (parse_optional<0, detail::max_tile_side>), {}, "gutter", 0, "PIXELS", about_atlas, "Layout", \
      "Put a border of this width around each tile. The default is an eighth of a tile in a grid, and none when packed.") \
    X(edge, parse_word<Edge>, Edge::clamp, "edge", 0, "clamp|wrap", about_atlas, "Layout", \
      "Fill a tile's gutter with its nearest edge, or with its opposite side.") \
    X(dedupe, parse_text, "pixels", "dedupe", 0, "pixels|names", about_atlas, "Layout", \
      "Let equal textures share a tile, or give every name its own, so that its tile number is its id.") \
    \
    X(alpha_cutoff, parse_cutoff, 0.5, "alpha-cutoff", 0, "SHARE", 0, "Pixels", \
      "Make the mips for a shader that discards texels below this alpha. The default is 0.5.") \
    X(filter, parse_word<MipFilter>, MipFilter::nearest_mipmap_linear, "filter", 0, \
      "nearest-mipmap-linear|nearest-mipmap-nearest|linear-mipmap-linear", 0, "Pixels", \
      "Make the mips of cutouts, such as leaves, for this minification filter. Give the one that your engine sets.") \
    X(binary_cutouts, parse_switch, false, "binary-cutouts", 0, "", 0, "Pixels", \
      "Give cutouts only the alphas 0 and 255. Use it if your engine blends them, or discards only at alpha 0.") \
    X(color_key, parse_color, {}, "color-key", 0, "RRGGBB", 0, "Pixels", "Make this colour transparent.") \
    X(maps, parse_switch, false, "maps", 0, "", 0, "Pixels", "Also bake normal and specular maps, from LabPBR's _n and _s images or Bedrock's texture sets.") \
    X(encoding, parse_word<Encoding>, Encoding::rgba8, "encoding", 0, "rgba8|bc7|bc3|astc", about_atlas, "Pixels", \
      "Store the colours in this GPU format. All but rgba8 are compressed, and lose some detail.") \
    X(quality, parse_text, "fast", "quality", 0, "fast|best", 0, "Pixels", "Compress quickly, or slowly with a little less loss.") \
    \
    X(output, parse_path, {}, "output", 'o', "STEM", is_path | about_atlas, "Outputs", \
      "Write STEM.atlas, STEM.json and the images.") \
    LIST(images, parse_word<Container>, {}, "image", 0, "ktx2|png|dds", about_atlas, "Outputs", \
      "Write the images in this file format. Repeat it for several.") \
    X(zstd, (parse_optional<0, 22>), {}, "zstd", 0, "LEVEL", about_atlas, "Outputs", \
      "Compress the KTX2 on disk, at a level from 1 to 22.") \
    X(icons, (parse_optional<1, max_icon_side>), {}, "icons", 0, "N", about_atlas, "Outputs", \
      "Also write STEM.icons.atlas, which holds an icon of N x N pixels for every item and block. N is at most 1024.") \
    X(size, (parse_number<1, max_icon_side>), 64, "size", 0, "N", icons_only, "Outputs", \
      "Draw icons of N x N pixels. The default is 64, and the most is 1024.") \
    LIST(only, parse_text, {}, "only", 0, "KEY", icons_only, "Outputs", \
      "Draw only this key, glob or state, such as 'mod:*' or 'furnace[lit=true]'. Repeat it for more.") \
    X(animation_map, parse_switch, false, "animation-map", 0, "", about_atlas, "Outputs", \
      "Also write STEM.animation.png, a table of the animations for a shader that knows tiles and not texture ids.") \
    X(lookup, parse_switch, false, "lookup", 0, "", about_atlas, "Outputs", \
      "Also write STEM.lookup, the table that atlasbake's shader functions read. Only a loader of your own needs it.") \
    X(preview, parse_switch, false, "preview", 0, "", bake_only | about_atlas, "Outputs", \
      "Also write STEM.html, a web page that shows the result.") \
    X(header, parse_path, {}, "header", 0, "FILE", is_path | about_atlas, "Outputs", \
      "Write texture and block ids as C++ constants.") \
    X(embed, parse_path, {}, "embed", 0, "FILE", is_path | about_atlas, "Outputs", "Write the atlas as a C++ source file.") \
    X(lock, parse_path, {}, "lock", 0, "FILE", is_path | about_atlas, "Outputs", \
      "Keep texture ids in this file, so that they never change.") \
    X(depfile, parse_path, {}, "depfile", 0, "FILE", is_path | about_atlas, "Outputs", "List the inputs for Make or Ninja.") \
    X(stamp, parse_path, {}, "stamp", 0, "FILE", is_path | about_atlas, "Outputs", \
      "Touch this file after every bake, and make it the depfile's target.") \
    \
    X(max_extent, (parse_number<1, detail::max_page_side>), 8192, "max-extent", 0, "PIXELS", about_atlas, "Limits", \
      "Keep the sides of every page within this size. The default is 8192.") \
    X(max_tile_size, (parse_optional<1, detail::max_page_side>), {}, "max-tile-size", 0, "PIXELS", about_atlas, "Limits", \
      "Halve the tile size until it is at most this.") \
    X(memory_budget, parse_byte_size, {}, "memory-budget", 0, "SIZE", about_atlas, "Limits", \
      "Halve the tile size until the GPU memory fits, such as 64MiB.") \
    X(max_layers, (parse_number<1, detail::max_tiles>), 2048, "max-layers", 0, "N", about_atlas, "Limits", \
      "Fail if the texture array needs more layers than this. The default is 2048.") \
    X(max_textures, (parse_optional<1, INT32_MAX>), {}, "max-textures", 0, "N", about_atlas, "Limits", \
      "Fail if there are more textures than this, counting the magenta placeholder.") \
    \
    X(strict, parse_switch, false, "strict", 0, "", 0, "Running", "Fail on warnings.") \
    X(lenient, parse_switch, false, "lenient", 0, "", 0, "Running", \
      "Only warn of a missing or broken texture, and take it from a lower pack or show the placeholder.") \
    X(baseline, parse_path, {}, "baseline", 0, "FILE", is_path, "Running", "Ignore the problems that --write-baseline listed in this file.") \
    X(write_baseline, parse_path, {}, "write-baseline", 0, "FILE", is_path | check_only | flag_only, "Running", \
      "List the current problems in this file, for --baseline.") \
    X(report, parse_text, "text", "report", 0, "text|json|sarif|github", 0, "Running", \
      "Print the messages in this form. Text goes to standard error, and the others to standard output.") \
    X(watch, parse_switch, false, "watch", 0, "", bake_only | flag_only, "Running", \
      "Bake again whenever an input changes.") \
    X(cache, parse_path, {}, "cache", 0, "DIR", is_path, "Running", \
      "Keep compressed tiles in this folder, and reuse them in later bakes.") \
    X(list_images, parse_switch, false, "list-images", 0, "", bake_only | flag_only, "Running", \
      "Only print the image files that a bake is sure to write.") \
    X(jobs, (parse_optional<0, 1024>), {}, "jobs", 'j', "N", 0, "Running", "Use this many threads. The default is one for each core.") \
    X(quiet, parse_switch, false, "quiet", 'q', "", flag_only, "Running", "Print errors only.") \
    X(verbose, parse_switch, false, "verbose", 'v', "", flag_only, "Running", \
      "Print every warning, the time of each stage, and encoding quality.")
// clang-format on
