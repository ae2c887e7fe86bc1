#include "base/animation.hpp"

#include <array>
#include <cmath>

#include "base/strings.hpp"

namespace atlasbake::base {
namespace {

constexpr std::size_t most_fractions_reported = 8;
constexpr std::array<std::string_view, 5> timing_keys{"frametime", "frames", "interpolate", "width", "height"};

class SectionReader {
public:
    SectionReader(const Text& text, Code code, Diagnostics& diagnostics)
        : text_(text), code_(code), diagnostics_(diagnostics) {}

    [[noreturn]] void refuse(const Json& at, const std::string& message) const {
        fail(code_, text_.place(at.offset), message);
    }

    const Json* member(const Json& object, std::string_view key) const {
        const Json* const found = object.find(key);
        if (found != nullptr && found->key != key && code_ == Code::bad_metadata) {
            diagnostics_.emplace_back(Code::loose_json, text_.place(found->key_offset),
                                      base::format("the game ignores {}; write {}", quote(found->key), quote(key)));
        }
        for (const Json& item : object.items) {
            if (item.key != key || !item.is(Json::Kind::null) || code_ != Code::bad_metadata) continue;
            diagnostics_.emplace_back(
                Code::loose_json, text_.place(item.offset),
                base::format("the game refuses null for {}, and the default is used; give a value, or delete it",
                             quote(key)));
        }
        return found;
    }

    /// The game skips a key that it does not know, and so do we, but the first near miss is worth a word.
    void warn_of_near_miss(const Json& object, std::span<const std::string_view> known, std::string_view cure) const {
        for (const Json& item : object.items) {
            if (cure.empty() && std::find(known.begin(), known.end(), item.key) != known.end()) continue;
            Speller speller(item.key);
            const bool exact = speller.among(known).best() == ascii_lower(trim(item.key));
            if (speller.best().empty() || (exact && cure.empty())) continue;
            diagnostics_.emplace_back(
                Code::loose_json, text_.place(item.key_offset),
                base::format("{} is ignored here; {}", quote(item.key), cure.empty() ? speller.advice("") : cure));
            return;
        }
    }

    std::uint32_t whole(const Json& json, std::string_view what, std::uint32_t least, std::uint32_t most) const {
        const auto value = json.number();
        if (!value || std::trunc(*value) < least || *value > most) {
            refuse(json, base::format("{}{}; write a whole number from {} to {}", what,
                                      json.text.empty() ? " is not a number" : " is " + quote(json.text), least, most));
        }
        const auto cut = static_cast<std::uint32_t>(std::trunc(*value));
        if (cut != *value && ++fractions_ <= most_fractions_reported) {
            diagnostics_.emplace_back(
                Code::fractional_time, text_.place(json.offset),
                base::format("{} {} is cut to {}, as in the game; write a whole number", what, json.text, cut));
        }
        return cut;
    }

    std::optional<std::uint32_t> optional_whole(const Json& object, std::string_view key, std::uint32_t most) const {
        const Json* const json = member(object, key);
        if (json == nullptr) return std::nullopt;
        return whole(*json, key, 1, most);
    }

    Timing::Listed step(const Json& json, std::uint32_t default_ticks) const {
        const Json* const index = json.is(Json::Kind::object) ? member(json, "index") : &json;
        if (index == nullptr) refuse(json, "this step has no \"index\"; add one");
        return {whole(*index, "the frame index", 0, INT32_MAX),
                optional_whole(json, "time", max_ticks).value_or(default_ticks), index->offset};
    }

private:
    const Text& text_;
    Code code_;
    Diagnostics& diagnostics_;
    mutable std::size_t fractions_ = 0;
};

}  // namespace

Json parse_game_json(const Text& text, Code code, Diagnostics& diagnostics) {
    JsonDocument document = parse_json(text, code);
    if (!document.root.is(Json::Kind::object))
        fail(code, text.place(document.root.offset), "this is not a JSON object; put the settings in { }");
    if (const auto& deviation = document.first_deviation) {
        diagnostics.emplace_back(
            Code::loose_json, text.place(deviation->offset),
            base::format("the game refuses {} in this file; save it as strict JSON in UTF-8", deviation->what));
    }
    if (document.unread)
        diagnostics.emplace_back(
            Code::loose_json, text.place(*document.unread),
            "this follows the file's closing brace, so it is ignored; delete the extra brace before it");
    return std::move(document.root);
}

Timing parse_timing(const Json& section, std::shared_ptr<const Text> text, Code code, Diagnostics& diagnostics) {
    const SectionReader reader(*text, code, diagnostics);
    if (!section.is(Json::Kind::object))
        reader.refuse(section, "\"animation\" is not an object; write {} for the defaults");
    Timing timing;
    timing.width = reader.optional_whole(section, "width", INT32_MAX);
    timing.height = reader.optional_whole(section, "height", INT32_MAX);
    timing.ticks = reader.optional_whole(section, "frametime", max_ticks).value_or(1);
    if (const Json* interpolate = reader.member(section, "interpolate")) {
        if (!interpolate->boolean())
            reader.refuse(*interpolate, "interpolate is neither true nor false; write one of them");
        timing.interpolate = interpolate->boolean() == true;
    }
    if (const Json* frames = reader.member(section, "frames")) {
        if (!frames->is(Json::Kind::array)) reader.refuse(*frames, "frames is not a list; write one such as [0, 1, 2]");
        if (frames->items.size() > max_steps)
            stop_bake(code, text->place(frames->offset),
                      base::format("this list has {} steps and the limit is {}; shorten it", frames->items.size(),
                                   max_steps));
        for (const Json& item : frames->items) timing.listed.push_back(reader.step(item, timing.ticks));
    }
    timing.text = std::move(text);
    return timing;
}

std::optional<Timing> parse_metadata(const std::shared_ptr<const Text>& text, Diagnostics& diagnostics) {
    const Json root = parse_game_json(*text, Code::bad_metadata, diagnostics);
    const SectionReader reader(*text, Code::bad_metadata, diagnostics);
    reader.warn_of_near_miss(root, std::array<std::string_view, 1>{"animation"}, "");
    reader.warn_of_near_miss(root, timing_keys, R"(put it inside "animation": { })");
    for (const char* key : {"mipmap_strategy", "alpha_cutoff_bias"}) {
        const Json* const hint = root.find("texture") != nullptr ? root.find("texture")->find(key) : nullptr;
        if (hint == nullptr) continue;
        diagnostics.emplace_back(
            Code::mip_hint, text->place(hint->offset),
            "mipmap_strategy and alpha_cutoff_bias are ignored, here and in other files, since every cutout keeps its "
            "coverage under --filter; for plain means, give it a rule with \"coverage\": false");
    }
    const Json* const section = reader.member(root, "animation");
    if (section == nullptr) return std::nullopt;
    reader.warn_of_near_miss(*section, timing_keys, "");
    return parse_timing(*section, text, Code::bad_metadata, diagnostics);
}

Playback play(const Timing& timing, std::uint32_t width, std::uint32_t height, const Place& image,
              Diagnostics& diagnostics) {
    const bool square = !timing.width && !timing.height;
    Playback playback;
    playback.frame_width = square ? std::min(width, height) : timing.width.value_or(width);
    playback.frame_height = square ? playback.frame_width : timing.height.value_or(height);
    const std::string frame_size = dimensions(playback.frame_width, playback.frame_height);
    if (width % playback.frame_width != 0 || height % playback.frame_height != 0) {
        fail(Code::frame_size, image,
             base::format("this image is {}, which is no multiple of its frame size {}; resize it, or set width and "
                          "height in its metadata",
                          dimensions(width, height), frame_size));
    }
    playback.columns = width / playback.frame_width;
    playback.frames = playback.columns * (height / playback.frame_height);
    if (playback.frames > max_frames) {
        stop_bake(
            Code::frame_size, image,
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
        diagnostics.emplace_back(
            Code::frame_index, timing.text->place(first_dropped->offset),
            base::format("frame {} is past the image's {}, which drops {}; use indices up to {}", first_dropped->index,
                         counted(playback.frames, "frame"), counted(timing.listed.size() - steps.size(), "step"),
                         playback.frames - 1));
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

}  // namespace atlasbake::base
