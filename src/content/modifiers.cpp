#include "content/modifiers.hpp"

#include <charconv>
#include <system_error>

#include "base/base64.hpp"
#include "base/strings.hpp"
#include "content/colors.hpp"

namespace atlasbake::content {
namespace {

using base::quote;

constexpr int longest_side = 23000;

/// Reads the arguments of one modifier, from left to right.
struct Call {
    const ExpressionReader& reader;
    std::string name;
    std::string_view form, rest;
    std::optional<Recipe>& image;

    [[noreturn]] void refuse(std::string_view at, std::string_view wanted) const {
        reader.refuse(at, base::format("{} should stand here{}; write [{}{}", wanted,
                                       at.empty() ? "" : ", not " + quote(at), name, form));
    }

    std::string_view word(char separator = ':') { return ExpressionReader::take(rest, separator); }

    /// Parses a whole number. As in Luanti, a fraction is cut off.
    int whole(std::string_view text) const {
        std::string_view digits = text.substr(std::min(text.find_first_not_of(" +"), text.size()));
        int value = 0;
        const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        digits.remove_prefix(base::u32(end - digits.data()));
        if (fault != std::errc() || digits.find_first_not_of(" .0123456789") != std::string_view::npos)
            refuse(text, "a number");
        return value;
    }

    int clamped(int least, int most, char separator = ':') { return std::clamp(whole(word(separator)), least, most); }
    int ratio() {
        if (const std::string_view text = rest.substr(0, rest.find(':'));
            text.find('.') != std::string_view::npos && whole(text) == 0)
            reader.warn(text, "this counts as 0; write a whole number up to 255");
        return clamped(0, 255);
    }

    int optional(int least, int most, int absent = 0) { return rest.empty() ? absent : clamped(least, most); }

    int within(int least, int most, char separator) {
        const std::string_view text = word(separator);
        if (whole(text) < least || whole(text) > most)
            refuse(text, base::format("a number from {} to {}", least, most));
        return whole(text);
    }

    std::vector<int> size() { return {within(1, longest_side, 'x'), within(1, longest_side, ':')}; }

    std::vector<int> color() {
        const std::string_view text = word();
        const auto rgba = parse_rgba(base::trim(text));
        if (!rgba) refuse(text, "a colour such as #80c040 or teal");
        return {rgba->begin(), rgba->end()};
    }

    Recipe expression() { return reader.read_escaped(word()); }
    void then(std::vector<int> numbers = {}) { image->then(name, std::move(numbers)); }
};

Recipe solid_image(std::vector<int> size, const std::vector<int>& color, std::size_t offset) {
    size.insert(size.end(), color.begin(), color.end());
    return {"solid", std::move(size), {}, {}, offset};
}

void read_transform(Call& call) {
    // In the order of their digits. No word stands for 5 or 7 alone.
    constexpr std::array<std::string_view, 8> words{"i", "r90", "r180", "r270", "fx", "5", "fy", "7"};
    bool mirrored = false;
    int quarters = 0;
    for (const std::size_t length = call.rest.size(); !call.rest.empty();) {
        const std::string ahead = base::ascii_lower(call.rest.substr(0, 4));
        int number = 0;
        while (number < 8 && ahead[0] != '0' + number && !ahead.starts_with(words[number])) ++number;
        if (number == 8 && call.rest.size() == length && ahead[0] != ':') call.refuse(call.rest, "a turn");
        if (number == 8) break;
        // A mirror reverses the turns before it.
        quarters = (number + (number >= 4 ? 4 - quarters : quarters)) % 4;
        mirrored ^= number >= 4;
        call.rest.remove_prefix(ahead[0] == '0' + number ? 1 : words[number].size());
    }
    call.then({quarters + (mirrored ? 4 : 0)});
}

void read_combine(Call& call) {
    const std::size_t offset = call.reader.offset_of(call.rest);
    std::vector<int> size = call.size();
    if (!call.image) call.image = solid_image(std::move(size), {0, 0, 0, 0}, offset);
    call.then();
    while (!call.rest.empty()) {
        for (const char separator : {',', '='})
            call.image->numbers.push_back(call.clamped(-(1 << 20), 1 << 20, separator));
        call.image->inputs.push_back(call.expression());
    }
}

void read_fill(Call& call) {
    const std::size_t offset = call.reader.offset_of(call.rest);
    std::vector<int> size = call.size(), corner{0, 0};
    if (call.rest.find(',') != std::string_view::npos)
        corner = {call.within(0, longest_side, ','), call.within(0, longest_side, ':')};
    lay_over(call.image, solid_image(std::move(size), call.color(), offset), "fill", corner);
}

void read_colorize(Call& call) {
    std::vector<int> color = call.color();
    const std::string_view ratio = call.word();
    if (ratio == "alpha" && color[3] == 255) return call.image->then("paint", color);
    const auto given = base::parse_whole(ratio);
    if (!given && !ratio.empty() && ratio != "alpha")
        call.reader.warn(
            ratio, base::format("{} is no whole number, so the colour's alpha is the ratio; write one from 0 to 255",
                                quote(ratio)));
    color.push_back(given ? static_cast<int>(std::min<std::uint64_t>(*given, 255)) : color[3]);
    call.then(color);
}

void read_invert(Call& call) {
    const std::string_view channels = call.word();
    if (channels.empty() || channels.find_first_not_of("rgba") != std::string_view::npos)
        call.refuse(channels, "some of r, g, b and a");
    call.then();
    for (const char channel : {'r', 'g', 'b', 'a'})
        call.image->numbers.push_back(channels.find(channel) != std::string_view::npos ? 255 : 0);
}

void read_sheet(Call& call) {
    const std::vector<int> grid = call.size();
    call.then({grid[0], grid[1], call.within(0, grid[0] - 1, ','), call.within(0, grid[1] - 1, ':')});
}

void read_vertical_frame(Call& call) {
    const int frames = call.clamped(1, INT32_MAX), index = call.whole(call.word());
    call.image->then("sheet", {1, frames, 0, index >= 0 && index < frames ? index : frames - 1});
}

void read_low_part(Call& call) {
    const int percent = call.clamped(0, 100);
    const bool is_first = !call.image;
    lay_over(call.image, call.expression(), call.name, {percent});
    if (is_first) call.then({percent});
}

void read_crack(Call& call) {
    const Recipe strip = Recipe::file("crack_anylength", call.reader.offset_of(call.rest));
    const int repeats = std::ranges::count(call.rest, ':') > 1 ? call.clamped(1, 255) : 1;
    lay_over(call.image, strip, "crack",
             {repeats, call.clamped(1, INT32_MAX), call.whole(call.word()), call.name == "cracko" ? 1 : 0});
}

void read_png(Call& call) {
    const std::string_view digits = call.word();
    lay_over(call.image, {"png", {}, {}, base::from_base64(digits), call.reader.offset_of(digits)}, "blend");
}

void read_image(Call& call) {
    lay_over(call.image, call.expression(), call.name);
}

struct Modifier {
    std::string_view name, form;
    void (*read)(Call&);
    bool can_come_first = false;
};

constexpr Modifier modifiers[] = {
    {"transform", "R90, with I, R90, R180, R270, FX, FY or 0 to 7", read_transform},
    {"resize", ":WxH", [](Call& call) { call.then(call.size()); }},
    {"sheet", ":COLUMNSxROWS:X,Y", read_sheet},
    {"verticalframe", ":FRAMES:INDEX", read_vertical_frame},
    {"combine", ":WxH:X,Y=IMAGE", read_combine, true},
    {"fill", ":WxH:X,Y:COLOUR", read_fill, true},
    {"lowpart", ":PERCENT:IMAGE", read_low_part, true},
    {"png", ":BASE64", read_png, true},
    {"crack", ":FRAMES:STAGE", read_crack},
    {"cracko", ":FRAMES:STAGE", read_crack},
    {"mask", ":IMAGE", read_image},
    {"overlay", ":IMAGE", read_image},
    {"hardlight", ":IMAGE", read_image},
    {"multiply", ":COLOUR", [](Call& call) { call.then(call.color()); }},
    {"screen", ":COLOUR", [](Call& call) { call.then(call.color()); }},
    {"colorize", ":COLOUR:RATIO", read_colorize},
    {"hsl", ":HUE:SATURATION:LIGHTNESS",
     [](Call& call) {
         call.then({call.optional(-180, 360), call.optional(-100, 1000), call.optional(-100, 100)});
     }},
    {"colorizehsl", ":HUE:SATURATION:LIGHTNESS",
     [](Call& call) {
         call.then({call.optional(-180, 360), call.optional(0, 100, 50), call.optional(-100, 100)});
     }},
    {"contrast", ":CONTRAST:BRIGHTNESS",
     [](Call& call) {
         call.then({call.optional(-127, 127), call.optional(-127, 127)});
     }},
    {"invert", ":rgba", read_invert},
    {"brighten", "", [](Call& call) { call.then(); }},
    {"noalpha", "", [](Call& call) { call.then(); }},
    {"opacity", ":RATIO", [](Call& call) { call.then({call.ratio()}); }},
    {"makealpha", ":R,G,B",
     [](Call& call) {
         call.then({call.clamped(0, 255, ','), call.clamped(0, 255, ','), call.clamped(0, 255)});
     }},
};

}  // namespace

void lay_over(std::optional<Recipe>& image, Recipe top, std::string operation, std::vector<int> numbers) {
    if (!image) {
        image = std::move(top);
        return;
    }
    image->then(std::move(operation), std::move(numbers));
    image->inputs.push_back(std::move(top));
}

void apply_modifier(const ExpressionReader& reader, std::string_view written, std::optional<Recipe>& image) {
    std::string_view rest = written.substr(1);
    if (rest.starts_with("inventorycube"))
        reader.refuse(written,
                      "[inventorycube draws an icon, which no block face shows; name one of its sides instead");
    if (rest.ends_with(']')) {
        // Published mods have it, and Luanti skips it.
        rest = rest.substr(0, rest.find_last_not_of(']') + 1);
    }
    constexpr std::string_view transform = "transform";  // the one that takes no colon
    const std::string_view name = rest.starts_with(transform) ? transform : ExpressionReader::take(rest, ':');
    if (name == transform) rest.remove_prefix(transform.size());

    const Modifier* const modifier = std::ranges::find(modifiers, name, &Modifier::name);
    if (modifier == std::end(modifiers)) {
        base::Speller speller(name);
        for (const Modifier& known : modifiers) speller.offer(known.name);
        reader.refuse(written, base::format("there is no modifier {}; {}", quote(name),
                                            speller.advice("use one such as [colorize, [mask or [transform")));
    }
    if (!image && !modifier->can_come_first)
        reader.refuse(written, base::format("[{0} has no image to change; put one before it, as in stone^[{0}", name));
    Call call{reader, std::string(name), modifier->form, rest, image};
    modifier->read(call);
    if (!call.rest.empty())
        reader.warn(call.rest,
                    base::format("{} is skipped, as in Luanti; write [{}{}", quote(call.rest), name, modifier->form));
}

}  // namespace atlasbake::content
