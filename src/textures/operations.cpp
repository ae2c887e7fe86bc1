#include "textures/operations.hpp"

#include "image/alpha.hpp"

namespace atlasbake::textures {
namespace {

using Numbers = std::span<const int>;
using Images = std::span<image::Image>;

image::Texel rgb(Numbers numbers) {
    return image::texel(numbers[0], numbers[1], numbers[2], 255);
}

constexpr Operation operations[] = {
    {"makealpha", [](Numbers numbers, Images images) { image::apply_color_key(images[0], rgb(numbers)); }},
    {"tint", [](Numbers numbers, Images images) { image::apply_tint(images[0], rgb(numbers)); }},
    {"noalpha", [](Numbers, Images images) { image::make_opaque(images[0]); }},
};

}  // namespace

const Operation* find_operation(std::string_view name) {
    const Operation* const found = std::ranges::find(operations, name, &Operation::name);
    return found != std::end(operations) ? found : nullptr;
}

}  // namespace atlasbake::textures
