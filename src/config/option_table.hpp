// Every option of a bake. A row makes the member of Options, the flag, the config's key (the member in camelCase), the
// help, the man page and the completions. The member's type is what its parser returns.
#pragma once

#include <cstdint>

// X(member, parser, default, flag, letter, value, traits, group, help)
// LIST is the same for an option that can be repeated.
// clang-format off
#define ATLASBAKE_OPTIONS(X, LIST) \
    LIST(definitions, parse_path, {}, "", 0, "DEFINITION", is_path | about_atlas, "Inputs", \
      "Block definition files. With none, every texture is baked.") \
    LIST(packs, parse_path, {}, "pack", 'p', "PACK", is_path, "Inputs", \
      "A folder, .zip, .jar, .mcpack or .mcaddon. Repeat it; a later pack wins.") \
    LIST(fallback, parse_path, {}, "fallback", 0, "PACK", is_path, "Inputs", \
      "A pack beneath all others, such as the game's, which supplies only what they refer to. Repeat it for other mods.") \
    X(models, parse_switch, false, "models", 0, "", 0, "Inputs", \
      "Also take blocks from the packs: Java's blockstates and models, or Bedrock's blocks.") \
    X(items, parse_switch, false, "items", 0, "", 0, "Inputs", \
      "Also take items from the packs, with their quads and textures. It implies --models.") \
    X(no_base_pack, parse_switch, false, "no-base-pack", 0, "", 0, "Inputs", \
      "Leave out the game's own assets/textures.") \
    LIST(include, parse_glob, {}, "include", 0, "GLOB", 0, "Inputs", "Add textures that no block uses.") \
    LIST(exclude, parse_glob, {}, "exclude", 0, "GLOB", 0, "Inputs", "Drop textures.") \
    LIST(sheets, parse_sheet, {}, "sheet", 0, "NAME=CxR", 0, "Inputs", \
      "Cut this texture into C columns and R rows, named NAME/0, NAME/1 and so on.") \
    LIST(slots, parse_slot, {}, "slot", 0, "NAME", 0, "Inputs", \
      "Take texture.NAME in a definition as one more texture of the block.") \
    X(pack_format, parse_version, {}, "pack-format", 0, "VERSION", 0, "Inputs", \
      "The Minecraft Java version (1.21.4) or pack format (46). By default, the packs tell.") \
    X(subpack, parse_text, {}, "subpack", 0, "NAME", 0, "Inputs", \
      "Choose a Bedrock pack's subpack. By default, the one for the best devices.") \
    X(config, parse_path, {}, "config", 0, "FILE", is_path | flag_only, "Inputs", \
      "Read this instead of ./atlasbake.json.") \
    X(no_config, parse_switch, false, "no-config", 0, "", flag_only, "Inputs", "Ignore ./atlasbake.json.") \
    \
    X(layout, parse_layout, {}, "layout", 0, "auto|layers|grid|packed", about_atlas, "Layout", \
      "A tile to each layer, pages of equal cells, or pages of tiles at their own sizes. Auto loses no texel.") \
    X(tile_size, parse_tile_size, {}, "tile-size", 0, "SIZE", about_atlas, "Layout", \
      "Resize every tile to N or WxH.") \
    X(levels, (parse_optional<1, 16>), {}, "levels", 0, "N", about_atlas, "Layout", "Mip levels. By default, as many as hold.") \
    X(origin, parse_word<Origin>, Origin::bottom_left, "origin", 0, "bottom-left|top-left", about_atlas, "Layout", \
      "Where the first stored row lies.") \
    X(gutter, (parse_optional<0, detail::max_tile_side>), {}, "gutter", 0, "PIXELS", about_atlas, "Layout", \
      "The border around each tile of a page. By default, an eighth of a tile in a grid, and none if packed.") \
    X(edge, parse_word<Edge>, Edge::clamp, "edge", 0, "clamp|wrap", about_atlas, "Layout", \
      "What a gutter repeats: the tile's edge, or its far side.") \
    X(dedupe, parse_text, "pixels", "dedupe", 0, "pixels|names", about_atlas, "Layout", \
      "With names, a texture's first tile is its id.") \
    \
    X(alpha_cutoff, parse_cutoff, 0.5, "alpha-cutoff", 0, "SHARE", 0, "Pixels", \
      "The alpha below which your shader discards. Default 0.5.") \
    X(filter, parse_word<MipFilter>, MipFilter::nearest_mipmap_linear, "filter", 0, \
      "nearest-mipmap-linear|nearest-mipmap-nearest|linear-mipmap-linear", 0, "Pixels", \
      "The minification filter that cutouts' mips are made for.") \
    X(binary_cutouts, parse_switch, false, "binary-cutouts", 0, "", 0, "Pixels", \
      "Give cutouts only alphas 0 and 255, for an engine that blends or discards only at 0.") \
    X(color_key, parse_color, {}, "color-key", 0, "RRGGBB", 0, "Pixels", "Make this colour transparent.") \
    X(maps, parse_switch, false, "maps", 0, "", 0, "Pixels", "Also bake the LabPBR _n and _s companions.") \
    X(encoding, parse_word<Encoding>, Encoding::rgba8, "encoding", 0, "rgba8|bc7|bc3|astc", about_atlas, "Pixels", \
      "The colour map's GPU format.") \
    X(quality, parse_text, "fast", "quality", 0, "fast|best", 0, "Pixels", "How hard a block encoder tries.") \
    \
    X(output, parse_path, {}, "output", 'o', "STEM", is_path | about_atlas, "Outputs", \
      "Write STEM.atlas, STEM.json and the images.") \
    LIST(images, parse_word<Container>, {}, "image", 0, "ktx2|png|dds", about_atlas, "Outputs", \
      "The image container. Repeat it for several.") \
    X(zstd, (parse_optional<0, 22>), {}, "zstd", 0, "LEVEL", about_atlas, "Outputs", \
      "Compress the KTX2 on disk, at a level from 1 to 22.") \
    X(icons, (parse_optional<1, max_icon_side>), {}, "icons", 0, "N", about_atlas, "Outputs", \
      "Also write STEM.icons.atlas, a bake of N x N icons of the items and blocks. N is at most 1024.") \
    X(size, (parse_number<1, max_icon_side>), 64, "size", 0, "N", icons_only, "Outputs", \
      "The side of each icon in pixels. Default 64, and at most 1024.") \
    LIST(only, parse_text, {}, "only", 0, "KEY", icons_only, "Outputs", \
      "Draw only this key, glob or state, such as 'mod:*' or 'furnace[lit=true]'. Repeat it for more.") \
    X(animation_map, parse_switch, false, "animation-map", 0, "", about_atlas, "Outputs", \
      "Also write STEM.animation.png, a texel per cell.") \
    X(lookup, parse_switch, false, "lookup", 0, "", about_atlas, "Outputs", \
      "Also write STEM.lookup, the shader's table, for an engine with its own loader.") \
    X(preview, parse_switch, false, "preview", 0, "", bake_only | about_atlas, "Outputs", \
      "Also write STEM.html, to look at the result.") \
    X(header, parse_path, {}, "header", 0, "FILE", is_path | about_atlas, "Outputs", \
      "Write texture and block ids as C++ constants.") \
    X(embed, parse_path, {}, "embed", 0, "FILE", is_path | about_atlas, "Outputs", "Write the atlas as a C++ source file.") \
    X(lock, parse_path, {}, "lock", 0, "FILE", is_path | about_atlas, "Outputs", \
      "Keep texture ids in this file, so that they never change.") \
    X(depfile, parse_path, {}, "depfile", 0, "FILE", is_path | about_atlas, "Outputs", "List the inputs for Make or Ninja.") \
    X(stamp, parse_path, {}, "stamp", 0, "FILE", is_path | about_atlas, "Outputs", \
      "Touch this after every bake, and make it the depfile's target.") \
    \
    X(max_extent, (parse_number<1, detail::max_page_side>), 8192, "max-extent", 0, "PIXELS", about_atlas, "Limits", \
      "The longest side of a page. Default 8192.") \
    X(max_tile_size, (parse_optional<1, detail::max_page_side>), {}, "max-tile-size", 0, "PIXELS", about_atlas, "Limits", \
      "Halve the tile size until it is at most this.") \
    X(memory_budget, parse_byte_size, {}, "memory-budget", 0, "SIZE", about_atlas, "Limits", \
      "Halve the tile size until the GPU memory fits, such as 64MiB.") \
    X(max_layers, (parse_number<1, detail::max_tiles>), 2048, "max-layers", 0, "N", about_atlas, "Limits", \
      "Fail above this many layers. Default 2048.") \
    X(max_textures, (parse_optional<1, INT32_MAX>), {}, "max-textures", 0, "N", about_atlas, "Limits", \
      "Fail above this many textures, the placeholder included.") \
    \
    X(strict, parse_switch, false, "strict", 0, "", 0, "Running", "Fail on warnings.") \
    X(lenient, parse_switch, false, "lenient", 0, "", 0, "Running", \
      "Let a missing or broken texture fall to the next pack, with a warning.") \
    X(baseline, parse_path, {}, "baseline", 0, "FILE", is_path, "Running", "Ignore the problems listed in this file.") \
    X(write_baseline, parse_path, {}, "write-baseline", 0, "FILE", is_path | check_only | flag_only, "Running", \
      "List today's problems in this file.") \
    X(report, parse_text, "text", "report", 0, "text|json|sarif|github", 0, "Running", \
      "The form of diagnostics. All but text go to standard output.") \
    X(watch, parse_switch, false, "watch", 0, "", bake_only | flag_only, "Running", \
      "Bake again whenever an input changes.") \
    X(cache, parse_path, {}, "cache", 0, "DIR", is_path, "Running", \
      "Keep finished work in this folder, and reuse it.") \
    X(list_images, parse_switch, false, "list-images", 0, "", bake_only | flag_only, "Running", \
      "Only print the image files that a bake is sure to write.") \
    X(jobs, (parse_optional<0, 1024>), {}, "jobs", 'j', "N", 0, "Running", "Threads. By default, one per core.") \
    X(quiet, parse_switch, false, "quiet", 'q', "", flag_only, "Running", "Print errors only.") \
    X(verbose, parse_switch, false, "verbose", 'v', "", flag_only, "Running", \
      "Print every warning, the time of each stage, and encoding quality.")
// clang-format on
