// What only the game's code knows about its blocks and items. It is derived from names, which serves mods too.
#pragma once

#include "content/content.hpp"

namespace atlasbake::games::java {

/// Returns a property's default. If it `has_untested_values`, the default may be a value that no file mentions.
std::string default_value(std::string_view block, std::string_view property,
                          const std::vector<std::string_view>& values, bool has_untested_values);

/// Sets whether the block stands in water, and whether it joins with its like.
void set_traits(content::Block& block);

/// True for the blocks that the game draws as nothing.
bool is_invisible(std::string_view block);

/// A property that changes how a block looks although its files need not test it.
struct HiddenProperty {
    std::string key;
    std::vector<std::string> values;
};
std::optional<HiddenProperty> hidden_property(std::string_view block);

/// Returns the colour of a block's tint index. `value` is that of the block's hidden property, if it has one.
content::Tint block_tint(std::string_view block, std::int32_t index, std::string_view value);
/// Returns an item's tint as it was before 1.21.4, since when an item's definition gives it.
content::Tint item_tint(std::string_view item, std::int32_t index, bool is_flat);

/// Returns the colour of a dye such as "light_blue".
std::optional<content::Rgba> dye_color(std::string_view name);

}  // namespace atlasbake::games::java
