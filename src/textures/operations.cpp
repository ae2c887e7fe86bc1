#include "textures/operations.hpp"

#include <unordered_map>

#include "base/strings.hpp"
#include "image/cells.hpp"
#include "image/decode.hpp"
#include "image/material.hpp"
#include "image/recolor.hpp"

namespace atlasbake::textures {
namespace {

using base::Size;
using base::u32;
using image::alpha_of;
using image::channel;
using image::Image;
using image::recolored;
using image::Texel;
using image::with_alpha;
using Node = const content::Recipe&;
using Numbers = std::span<const int>;
using Sizes = std::span<const Size>;

/// Returns the colour given as red, green, blue and an optional alpha.
Texel color_in(Numbers n) {
    return image::texel(n[0], n[1], n[2], n.size() > 3 ? n[3] : 255);
}

Size first_size(Node, Sizes inputs) {
    return inputs[0];
}

Size larger_size(Node, Sizes inputs) {
    return inputs[1].area() > inputs[0].area() ? inputs[1] : inputs[0];
}

Size given_size(Node node, Sizes) {
    return {u32(node.numbers[0]), u32(node.numbers[1])};
}

// One texel at a time

template <Texel (*change)(Texel, Numbers)>
void each(Node node, Inputs inputs, Image& out) {
    std::ranges::transform(inputs[0]->texels(), out.data(), [&](Texel value) { return change(value, node.numbers); });
}

Texel make_alpha(Texel value, Numbers n) {
    return with_alpha(value, 255) == color_in(n) ? with_alpha(value, 0) : value;
}
Texel no_alpha(Texel value, Numbers) {
    return with_alpha(value, 255);
}
Texel opacity(Texel value, Numbers n) {
    return with_alpha(value, alpha_of(value) * n[0] / 255);
}
Texel tint(Texel value, Numbers n) {
    return recolored(value, [&](std::size_t c) { return (channel(value, c) * n[c] + 127) / 255; });
}
Texel multiply(Texel value, Numbers n) {
    return recolored(value, [&](std::size_t c) { return channel(value, c) * n[c] / 255; });
}
Texel screen(Texel value, Numbers n) {
    return recolored(value, [&](std::size_t c) { return 255 - (255 - channel(value, c)) * (255 - n[c]) / 255; });
}
Texel brighten(Texel value, Numbers) {
    return recolored(value, [&](std::size_t c) { return (255 + channel(value, c)) / 2; });
}
Texel invert(Texel value, Numbers n) {
    return value ^ color_in(n);
}
Texel colorize(Texel value, Numbers n) {
    return image::colorize(value, color_in(n), n[4]);
}
Texel paint(Texel value, Numbers n) {
    return alpha_of(value) != 0 ? with_alpha(color_in(n), alpha_of(value)) : value;
}
Texel hsl(Texel value, Numbers n) {
    return image::adjust_hsl(value, {n[0], n[1], n[2]});
}
Texel colorize_hsl(Texel value, Numbers n) {
    return image::colorize_hsl(value, {n[0], n[1], n[2]});
}

/// Tints a texel by as much as its alpha says, and makes it opaque.
Texel masked_tint(Texel value, Numbers n) {
    return recolored(with_alpha(value, 255), [&](std::size_t c) {
        return (channel(value, c) * (255 * (255 - alpha_of(value)) + n[c] * alpha_of(value)) + 255 * 255 / 2) /
               (255 * 255);
    });
}
Texel flat_normal(Texel value, Numbers) {
    return image::texel(channel(value, 0), channel(value, 1), 255, 255);
}

/// Converts Bedrock's metalness, emissive and roughness image. The node's number says whether alpha is subsurface
/// scattering. Many images that promise it have no alpha at all, so a wholly opaque one has none, unless it is a single
/// texel.
void specular_from_mer(Node node, Inputs inputs, Image& out) {
    const auto texels = inputs[0]->texels();
    const bool scatters =
        node.numbers[0] != 0 &&
        (texels.size() == 1 || std::ranges::any_of(texels, [](Texel value) { return alpha_of(value) != 255; }));
    std::ranges::transform(texels, out.data(), [&](Texel value) {
        return image::specular_from_mer(scatters ? value : with_alpha(value, 0));
    });
}

void contrast(Node node, Inputs inputs, Image& out) {
    const auto curve = image::contrast_curve(node.numbers[0], node.numbers[1]);
    std::ranges::transform(inputs[0]->texels(), out.data(), [&](Texel value) {
        return recolored(value, [&](std::size_t c) { return curve[channel(value, c)]; });
    });
}

// Two images, the smaller scaled to the larger

template <Texel (*mix)(Texel, Texel)>
void matched(Node, Inputs inputs, Image& out) {
    Image spare;  // at most one of them is scaled
    std::ranges::transform(image::scaled(*inputs[0], out.size(), spare).texels(),
                           image::scaled(*inputs[1], out.size(), spare).texels(), out.data(), mix);
}

Texel mask(Texel base, Texel top) {
    return base & top;
}
Texel hard_light(Texel under, Texel over) {
    return image::overlay(over, under);
}

// Laid at places

/// Lays each later input on the first, at the x and y that the node's numbers give for it.
void combine(Node node, Inputs inputs, Image& out) {
    out.assign(out.size(), inputs[0]->data());
    for (std::size_t index = 1; index < inputs.size(); ++index)
        image::lay(*inputs[index], node.numbers[2 * index - 2], node.numbers[2 * index - 1], out);
}

Size fill_size(Node node, Sizes inputs) {
    if (u32(node.numbers[0]) < inputs[0].width && u32(node.numbers[1]) < inputs[0].height) return inputs[0];
    throw UnsuitableInput(base::format("this corner lies outside the {} image; move it", base::dimensions(inputs[0])));
}

/// Lays the lowest rows of the last input on the first, or on nothing if there is only one.
void low_part(Node node, Inputs inputs, Image& out) {
    std::ranges::fill(out.texels(), 0);
    if (inputs.size() > 1) out.assign(out.size(), inputs[0]->data());
    const Image& top = *inputs.back();
    const std::uint32_t first = top.height() * (100 - node.numbers[0]) / 100;
    Image rows;
    image::crop(top, 0, first, {top.width(), std::min(top.height() * node.numbers[0] / 100 + 1, top.height() - first)},
                rows);
    image::lay(rows, 0, static_cast<int>(first), out);
}

/// Lays a stage of cracks on the image. The numbers are the repeats across a frame, the frames, the stage, and whether
/// only opaque texels crack.
void crack(Node node, Inputs inputs, Image& out) {
    out.assign(out.size(), inputs[0]->data());
    const Image& strip = *inputs[1];
    const std::uint32_t repeats = node.numbers[0], frames = std::min(u32(node.numbers[1]), out.height());
    const Size square{strip.width(), std::min(strip.width(), strip.height())};
    Image stage, piece({out.width() / repeats, out.height() / frames / repeats});
    if (node.numbers[2] < 0 || piece.size().area() == 0) return;
    image::crop(strip, 0, std::min(u32(node.numbers[2]), strip.height() / square.height - 1) * square.height, square,
                stage);
    image::scale(stage, piece);
    const auto on_opaque = [](Texel under, Texel over) {
        return alpha_of(under) == 255 ? image::blend(under, over) : under;
    };
    for (std::uint32_t row = 0; row < frames * repeats; ++row) {
        const std::uint32_t y = row / repeats * (out.height() / frames) + row % repeats * piece.height();
        for (std::uint32_t column = 0; column < repeats; ++column) {
            image::lay(piece, static_cast<int>(column * piece.width()), static_cast<int>(y), out,
                       node.numbers[3] != 0 ? +on_opaque : image::blend);
        }
    }
}

// Cut out. The numbers are columns, rows, and the cell's column and row.

Size cell_size(Node node, Sizes inputs) {
    const Size grid = given_size(node, inputs);
    const Size cell{inputs[0].width / grid.width, inputs[0].height / grid.height};
    if (cell.area() != 0) return cell;
    throw UnsuitableInput(base::format("a {} image cannot be cut into {} cells; use fewer", base::dimensions(inputs[0]),
                                       base::dimensions(grid)));
}

void cut_cell(Node node, Inputs inputs, Image& out) {
    image::crop(*inputs[0], node.numbers[2] * out.width(), node.numbers[3] * out.height(), out.size(), out);
}

/// Returns a region's x, y, width and height in texels. The node gives those four, and then the values that stand for
/// the whole width and the whole height.
std::array<std::uint32_t, 4> region_in(Node node, Size whole) {
    std::array<std::uint32_t, 4> region{};
    for (std::size_t at = 0; at < region.size(); ++at) {
        const std::int64_t texels =
            std::int64_t{node.numbers[at]} * (at % 2 == 0 ? whole.width : whole.height) / node.numbers[4 + at % 2];
        region[at] = u32(std::min<std::int64_t>(texels, INT32_MAX));
    }
    return region;
}

Size region_size(Node node, Sizes inputs) {
    const auto [x, y, width, height] = region_in(node, inputs[0]);
    if (width != 0 && height != 0 && x + width <= inputs[0].width && y + height <= inputs[0].height)
        return {width, height};
    throw UnsuitableInput(
        base::format("this region is {} at {}, {}, which is empty or leaves the {} image; correct it or its divisors",
                     base::dimensions(width, height), x, y, base::dimensions(inputs[0])));
}

void cut_region(Node node, Inputs inputs, Image& out) {
    const auto region = region_in(node, inputs[0]->size());
    image::crop(*inputs[0], region[0], region[1], out.size(), out);
}

Size top_square(Node, Sizes inputs) {
    return {inputs[0].width, std::min(inputs[0].width, inputs[0].height)};
}

// Repainted. The inputs are the image, the colours to find, and the colours to put in their place.

Size palette_size(Node, Sizes inputs) {
    if (inputs[1].area() == inputs[2].area()) return inputs[0];
    throw UnsuitableInput(base::format("this palette has {} colours and its key has {}; make them equal",
                                       inputs[2].area(), inputs[1].area()));
}

void palette(Node, Inputs inputs, Image& out) {
    std::unordered_map<Texel, Texel> colors;
    for (std::size_t at = 0; at < inputs[1]->size().area(); ++at) {
        if (const Texel key = inputs[1]->data()[at]; alpha_of(key) != 0)
            colors[with_alpha(key, 0)] = inputs[2]->data()[at];
    }
    std::ranges::transform(inputs[0]->texels(), out.data(), [&](Texel value) {
        const auto found = colors.find(with_alpha(value, 0));
        if (alpha_of(value) == 0 || found == colors.end()) return value;
        return with_alpha(found->second, alpha_of(value) * alpha_of(found->second) / 255);
    });
}

// From nothing

void solid(Node node, Inputs, Image& out) {
    std::ranges::fill(out.texels(), color_in(Numbers(node.numbers).subspan(2)));
}

Size embedded_size(Node node, Sizes) {
    constexpr std::size_t most_texels = 1 << 20;
    try {
        if (image::read_header(base::as_bytes(node.text)).size.area() > most_texels)
            throw UnsuitableInput("this image is over 1024x1024; put it in a file");
        return image::decode(base::as_bytes(node.text)).size();
    } catch (const image::BadImage& error) {
        throw UnsuitableInput(error.what());
    }
}

void embedded_png(Node node, Inputs, Image& out) {
    out = image::decode(base::as_bytes(node.text));
}

constexpr Operation operations[] = {
    {"makealpha", Geometry::keeps, first_size, each<make_alpha>},
    {"noalpha", Geometry::keeps, first_size, each<no_alpha>},
    {"opacity", Geometry::keeps, first_size, each<opacity>},
    {"tint", Geometry::keeps, first_size, each<tint>},
    {"multiply", Geometry::keeps, first_size, each<multiply>},
    {"screen", Geometry::keeps, first_size, each<screen>},
    {"brighten", Geometry::keeps, first_size, each<brighten>},
    {"invert", Geometry::keeps, first_size, each<invert>},
    {"colorize", Geometry::keeps, first_size, each<colorize>},
    {"paint", Geometry::keeps, first_size, each<paint>},
    {"hsl", Geometry::keeps, first_size, each<hsl>},
    {"colorizehsl", Geometry::keeps, first_size, each<colorize_hsl>},
    {"contrast", Geometry::keeps, first_size, contrast},
    {"crack", Geometry::keeps, first_size, crack},
    {"mask", Geometry::keeps, larger_size, matched<mask>},
    {"overlay", Geometry::keeps, larger_size, matched<image::overlay>},
    {"hardlight", Geometry::keeps, larger_size, matched<hard_light>},
    {"blend", Geometry::covers, larger_size, matched<image::blend>},
    {"combine", Geometry::covers, first_size, combine},
    {"fill", Geometry::covers, fill_size, combine},
    {"lowpart", Geometry::covers, first_size, low_part},
    {"sheet", Geometry::crops, cell_size, cut_cell},
    {"region", Geometry::crops, region_size, cut_region},
    {"square", Geometry::crops, top_square,
     [](Node, Inputs inputs, Image& out) { image::crop(*inputs[0], 0, 0, out.size(), out); }},
    {"palette", Geometry::keeps, palette_size, palette},
    {"masktint", Geometry::keeps, first_size, each<masked_tint>},
    {"mer", Geometry::keeps, first_size, specular_from_mer},
    {"normal", Geometry::keeps, first_size, each<flat_normal>},
    {"heightmap", Geometry::keeps, first_size,
     [](Node, Inputs inputs, Image& out) { image::normal_from_heights(*inputs[0], out); }},
    {"resize", Geometry::moves, given_size, [](Node, Inputs inputs, Image& out) { image::scale(*inputs[0], out); }},
    {"transform", Geometry::moves, [](Node node, Sizes inputs) { return turn_of(node).of(inputs[0]); },
     [](Node node, Inputs inputs, Image& out) { image::turn(*inputs[0], turn_of(node), out); }},
    {"solid", Geometry::keeps, given_size, solid},
    {"png", Geometry::keeps, embedded_size, embedded_png},
};

}  // namespace

const Operation& operation_of(const content::Recipe& node) {
    return *std::ranges::find(operations, node.operation, &Operation::name);
}

}  // namespace atlasbake::textures
