#include "content/timing.hpp"

#include <array>
#include <cmath>

#include "base/document.hpp"
#include "base/strings.hpp"

namespace atlasbake::content {
namespace {

constexpr std::size_t most_fractions_reported = 8;
constexpr std::array<std::string_view, 5> timing_keys{"frametime", "frames", "interpolate", "width", "height"};

class SectionReader {
public:
    SectionReader(const base::Text& text, base::Code code, base::Diagnostics& diagnostics)
        : text_(text), code_(code), diagnostics_(diagnostics) {}

    [[noreturn]] void refuse(const base::Json& at, const std::string& message) const {
        base::fail(code_, text_.place(at.offset), message);
    }

    const base::Json* member(const base::Json& object, std::string_view key) const {
        const base::Json* const found = object.find(key);
        if (found != nullptr && found->key != key && code_ == base::Code::bad_metadata) {
            diagnostics_.add(base::Code::loose_json, text_.place(found->key_offset),
                             base::format("the game ignores {}; write {}", base::quote(found->key), base::quote(key)));
        }
        for (const base::Json& item : object.items) {
            if (item.key != key || !item.is(base::Json::Kind::null) || code_ != base::Code::bad_metadata) continue;
            diagnostics_.add(
                base::Code::loose_json, text_.place(item.offset),
                base::format("the game refuses null for {}, and the default is used; give a value, or delete it",
                             base::quote(key)));
        }
        return found;
    }

    /// Warns of the first key that resembles one of the `known` ones. Like the game, we skip any key that we do not
    /// know.
    void warn_of_near_miss(const base::Json& object, std::span<const std::string_view> known,
                           std::string_view cure) const {
        for (const base::Json& item : object.items) {
            if (cure.empty() && std::find(known.begin(), known.end(), item.key) != known.end()) continue;
            base::Speller speller(item.key);
            const bool exact = speller.among(known).best() == base::ascii_lower(base::trim(item.key));
            if (speller.best().empty() || (exact && cure.empty())) continue;
            diagnostics_.add(base::Code::loose_json, text_.place(item.key_offset),
                             base::format("{} is ignored here; {}", base::quote(item.key),
                                          cure.empty() ? speller.advice("") : cure));
            return;
        }
    }

    std::uint32_t whole(const base::Json& json, std::string_view what, std::uint32_t least, std::uint32_t most) const {
        const auto value = json.number();
        if (!value || std::trunc(*value) < least || *value > most) {
            refuse(json,
                   base::format("{}{}; write a whole number from {} to {}", what,
                                json.text.empty() ? " is not a number" : " is " + base::quote(json.text), least, most));
        }
        const auto cut = static_cast<std::uint32_t>(std::trunc(*value));
        if (cut != *value && ++fractions_ <= most_fractions_reported) {
            diagnostics_.add(
                base::Code::fractional_time, text_.place(json.offset),
                base::format("{} {} is cut to {}, as in the game; write a whole number", what, json.text, cut));
        }
        return cut;
    }

    std::optional<std::uint32_t> optional_whole(const base::Json& object, std::string_view key,
                                                std::uint32_t most) const {
        const base::Json* const json = member(object, key);
        if (json == nullptr) return std::nullopt;
        return whole(*json, key, 1, most);
    }

    Timing::Listed step(const base::Json& json, std::uint32_t default_ticks) const {
        const base::Json* const index = json.is(base::Json::Kind::object) ? member(json, "index") : &json;
        if (index == nullptr) refuse(json, "this step has no \"index\"; add one");
        return {whole(*index, "the frame index", 0, INT32_MAX),
                optional_whole(json, "time", max_ticks).value_or(default_ticks), index->offset};
    }

private:
    const base::Text& text_;
    base::Code code_;
    base::Diagnostics& diagnostics_;
    mutable std::size_t fractions_ = 0;
};

}  // namespace

Timing parse_timing(const base::Json& section, std::shared_ptr<const base::Text> text, base::Code code,
                    base::Diagnostics& diagnostics) {
    const SectionReader reader(*text, code, diagnostics);
    if (!section.is(base::Json::Kind::object))
        reader.refuse(section, "\"animation\" is not an object; write {} for the defaults");
    Timing timing;
    timing.width = reader.optional_whole(section, "width", INT32_MAX);
    timing.height = reader.optional_whole(section, "height", INT32_MAX);
    timing.ticks = reader.optional_whole(section, "frametime", max_ticks).value_or(1);
    if (const base::Json* interpolate = reader.member(section, "interpolate")) {
        if (!interpolate->boolean())
            reader.refuse(*interpolate, "interpolate is neither true nor false; write one of them");
        timing.interpolate = interpolate->boolean() == true;
    }
    if (const base::Json* frames = reader.member(section, "frames")) {
        if (!frames->is(base::Json::Kind::array))
            reader.refuse(*frames, "frames is not a list; write one such as [0, 1, 2]");
        if (frames->items.size() > max_steps)
            base::stop_bake(code, text->place(frames->offset),
                            base::format("this list has {} steps and the limit is {}; shorten it", frames->items.size(),
                                         max_steps));
        for (const base::Json& item : frames->items) timing.listed.push_back(reader.step(item, timing.ticks));
    }
    timing.text = std::move(text);
    return timing;
}

std::optional<Timing> parse_metadata(const std::shared_ptr<const base::Text>& text, base::Diagnostics& diagnostics) {
    const base::Json root = base::parse_strict_json(*text, base::Code::bad_metadata, diagnostics);
    const SectionReader reader(*text, base::Code::bad_metadata, diagnostics);
    reader.warn_of_near_miss(root, std::array<std::string_view, 1>{"animation"}, "");
    reader.warn_of_near_miss(root, timing_keys, R"(put it inside "animation": { })");
    for (const char* key : {"mipmap_strategy", "alpha_cutoff_bias"}) {
        const base::Json* const hint = root.find("texture") != nullptr ? root.find("texture")->find(key) : nullptr;
        if (hint == nullptr) continue;
        diagnostics.add(
            base::Code::mip_hint, text->place(hint->offset),
            "mipmap_strategy and alpha_cutoff_bias are ignored, here and in other files, since every cutout keeps its "
            "coverage under --filter; for plain means, give it a rule with \"coverage\": false");
    }
    const base::Json* const section = reader.member(root, "animation");
    if (section == nullptr) return std::nullopt;
    reader.warn_of_near_miss(*section, timing_keys, "");
    return parse_timing(*section, text, base::Code::bad_metadata, diagnostics);
}

Playback play(const Timing& timing, std::uint32_t width, std::uint32_t height, const base::Place& image,
              base::Diagnostics& diagnostics) {
    const bool square = !timing.width && !timing.height;
    Playback playback;
    playback.frame_width = square ? std::min(width, height) : timing.width.value_or(width);
    playback.frame_height = square ? playback.frame_width : timing.height.value_or(height);
    const std::string frame_size = base::dimensions(playback.frame_width, playback.frame_height);
    if (width % playback.frame_width != 0 || height % playback.frame_height != 0) {
        base::fail(
            base::Code::frame_size, image,
            base::format("this image is {}, which is no multiple of its frame size {}; resize it, or set width and "
                         "height in its metadata",
                         base::dimensions(width, height), frame_size));
    }
    playback.columns = width / playback.frame_width;
    playback.frames = playback.columns * (height / playback.frame_height);
    if (playback.frames > max_frames) {
        base::stop_bake(
            base::Code::frame_size, image,
            base::format("this image has {} frames of {} and the limit is {}; shorten it, or correct the frame size",
                         playback.frames, frame_size, max_frames));
    }

    std::vector<Playback::Step> steps;
    const Timing::Listed* first_dropped = nullptr;
    for (std::uint32_t frame = 0; timing.listed.empty() && frame < playback.frames; ++frame)
        steps.push_back({frame, timing.ticks});
    for (const Timing::Listed& listed : timing.listed) {
        if (listed.index < playback.frames) steps.push_back({listed.index, listed.ticks});
        if (listed.index >= playback.frames && first_dropped == nullptr) first_dropped = &listed;
    }
    if (first_dropped != nullptr) {
        diagnostics.add(base::Code::frame_index, timing.text->place(first_dropped->offset),
                        base::format("frame {} is past the image's {}, which drops {}; use indices up to {}",
                                     first_dropped->index, base::counted(playback.frames, "frame"),
                                     base::counted(timing.listed.size() - steps.size(), "step"), playback.frames - 1));
    }
    // With one step left the game shows frame 0, even if that step names another.
    if (steps.size() > 1) {
        playback.steps = std::move(steps);
        playback.interpolate = timing.interpolate;
    }
    return playback;
}

std::vector<std::uint32_t> frames_at_steps(const Playback& playback, std::span<const std::uint32_t> ticks) {
    std::vector<std::uint64_t> ends;
    for (const Playback::Step& step : playback.steps)
        ends.push_back((ends.empty() ? 0 : ends.back()) + std::max(step.ticks, 1U));
    std::vector<std::uint32_t> frames;
    std::uint64_t time = 0;
    for (const std::uint32_t length : ticks) {
        frames.push_back(playback.steps[std::ranges::upper_bound(ends, time % ends.back()) - ends.begin()].frame);
        time += length;
    }
    return frames;
}

bool looks_like_strip(std::uint32_t width, std::uint32_t height) {
    return width >= 8 && height % width == 0 && height / width >= 3;
}

}  // namespace atlasbake::content
