#include "image/recolor.hpp"

#include <cmath>
#include <numbers>

namespace atlasbake::image {
namespace {

double share_of(Texel value, std::size_t index) {
    return channel(value, index) / 255.0;
}

double moved_lightness(double lightness, int percent) {
    return lightness + (percent < 0 ? lightness : 1 - lightness) * percent / 100;
}

Texel from_hsl(double degrees, double saturation, double lightness, std::uint32_t alpha) {
    const double reach = saturation * std::min(lightness, 1 - lightness);
    return recolored(with_alpha(0, alpha), [&](std::size_t c) {
        const double hour = std::fmod(degrees / 30 + 24 - 4.0 * static_cast<double>(c), 12);
        return base::u32(std::lround(255 * (lightness - reach * std::clamp(std::min(hour - 3, 9 - hour), -1.0, 1.0))));
    });
}

}  // namespace

Texel colorize(Texel value, Texel color, std::uint32_t ratio) {
    const auto mixed = [&](std::size_t c) {
        return (channel(value, c) * (255 - ratio) + channel(color, c) * ratio + 127) / 255;
    };
    return alpha_of(value) == 0 ? value : texel(mixed(0), mixed(1), mixed(2), mixed(3));
}

Texel overlay(Texel base, Texel top) {
    return recolored(base, [&](std::size_t c) {
        const std::uint32_t x = channel(base, c), y = channel(top, c);
        return (x < 128 ? 2 * x * y : 255 * 255 - 2 * (255 - x) * (255 - y)) / 255;
    });
}

Texel adjust_hsl(Texel value, HslChange change) {
    const double red = share_of(value, 0), green = share_of(value, 1), blue = share_of(value, 2);
    const double most = std::max({red, green, blue}), least = std::min({red, green, blue});
    const double range = most - least, lightness = (most + least) / 2;
    const double sixths = range == 0      ? 0
                          : most == red   ? (green - blue) / range
                          : most == green ? 2 + (blue - red) / range
                                          : 4 + (red - green) / range;
    const double saturation = range == 0 ? 0 : range / (2 * std::min(lightness, 1 - lightness));
    return from_hsl(60 * sixths + change.hue, std::min(saturation * (100 + change.saturation) / 100, 1.0),
                    moved_lightness(lightness, change.lightness), alpha_of(value));
}

Texel colorize_hsl(Texel value, HslChange change) {
    const double lightness = 0.3 * share_of(value, 0) + 0.59 * share_of(value, 1) + 0.11 * share_of(value, 2);
    return from_hsl(change.hue, change.saturation / 100.0, moved_lightness(lightness, change.lightness), 255);
}

std::array<std::uint8_t, 256> contrast_curve(int contrast, int brightness) {
    const double plain = std::atan(1 - std::abs(brightness) / 127.0);
    const double angle = plain + contrast / 128.0 * (contrast <= 0 ? plain : std::numbers::pi / 2 - plain);
    const double slope = std::round(std::tan(angle) * 65536) / 65536;  // libraries differ in the last digits
    const double lift = brightness * 127.5 / 127 * std::max(slope, 1.0);
    std::array<std::uint8_t, 256> curve{};
    for (std::uint32_t value = 0; value < curve.size(); ++value)
        curve[value] = base::u8(std::lround(std::clamp(slope * (value - 127.5) + 127.5 + lift, 0.0, 255.0)));
    return curve;
}

}  // namespace atlasbake::image
