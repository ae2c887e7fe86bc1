#include "packs/animation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/strings.hpp"

namespace atlasbake::packs {
namespace {

using base::cat;
using base::Code;
using base::Json;
using base::quote;

constexpr std::size_t most_fractions_reported = 8;
constexpr std::array<std::string_view, 5> timing_keys{"frametime", "frames", "interpolate", "width", "height"};

class SectionReader {
public:
    SectionReader(const base::Text& text, Code code, base::Diagnostics& diagnostics)
        : text_(text), code_(code), diagnostics_(diagnostics) {}

    [[noreturn]] void refuse(const Json& at, const std::string& message) const {
        base::fail(code_, text_.place(at.offset), message);
    }

    const Json* member(const Json& object, std::string_view key) const {
        const Json* const found = object.find(key);
        if (found != nullptr && found->key != key && code_ == Code::bad_metadata) {
            diagnostics_.emplace_back(Code::loose_json, text_.place(found->key_offset),
                                      cat("the game ignores ", quote(found->key), "; write ", quote(key)));
        }
        for (const Json& item : object.items) {
            if (item.key != key || !item.is(Json::Kind::null) || code_ != Code::bad_metadata) continue;
            diagnostics_.emplace_back(
                Code::loose_json, text_.place(item.offset),
                cat("the game refuses null for ", quote(key), ", and the default is used; give a value, or delete it"));
        }
        return found;
    }

    /// The game skips a key that it does not know, and so do we, but the first near miss is worth a word.
    void warn_of_near_miss(const Json& object, std::span<const std::string_view> known, std::string_view cure) const {
        for (const Json& item : object.items) {
            if (cure.empty() && std::find(known.begin(), known.end(), item.key) != known.end()) continue;
            base::Speller speller(item.key);
            const bool exact = speller.among(known).best() == base::ascii_lower(base::trim(item.key));
            if (speller.best().empty() || (exact && cure.empty())) continue;
            diagnostics_.emplace_back(
                Code::loose_json, text_.place(item.key_offset),
                cat(quote(item.key), " is ignored here; ", cure.empty() ? speller.advice("") : cure));
            return;
        }
    }

    std::uint32_t whole(const Json& json, std::string_view what, std::uint32_t least, std::uint32_t most) const {
        const auto value = json.number();
        if (!value || std::trunc(*value) < least || *value > most) {
            refuse(json, cat(what, json.text.empty() ? " is not a number" : " is " + quote(json.text),
                             "; write a whole number from ", least, " to ", most));
        }
        const auto cut = static_cast<std::uint32_t>(std::trunc(*value));
        if (cut != *value && ++fractions_ <= most_fractions_reported) {
            diagnostics_.emplace_back(
                Code::fractional_time, text_.place(json.offset),
                cat(what, ' ', json.text, " is cut to ", cut, ", as in the game; write a whole number"));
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
    const base::Text& text_;
    Code code_;
    base::Diagnostics& diagnostics_;
    mutable std::size_t fractions_ = 0;
};

}  // namespace

Json parse_game_json(const base::Text& text, Code code, base::Diagnostics& diagnostics) {
    base::JsonDocument document = base::parse_json(text, code);
    if (!document.root.is(Json::Kind::object))
        base::fail(code, text.place(document.root.offset), "this is not a JSON object; put the settings in { }");
    if (const auto& liberty = document.first_liberty) {
        diagnostics.emplace_back(
            Code::loose_json, text.place(liberty->offset),
            cat("the game refuses ", liberty->what, " in this file; save it as strict JSON in UTF-8"));
    }
    return std::move(document.root);
}

Timing parse_timing(const Json& section, std::shared_ptr<const base::Text> text, Code code,
                    base::Diagnostics& diagnostics) {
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
            reader.refuse(*frames, cat("this list has ", frames->items.size(), " steps and the limit is ", max_steps,
                                       "; shorten it"));
        for (const Json& item : frames->items) timing.listed.push_back(reader.step(item, timing.ticks));
    }
    timing.text = std::move(text);
    return timing;
}

std::optional<Timing> parse_metadata(const std::shared_ptr<const base::Text>& text, base::Diagnostics& diagnostics) {
    const Json root = parse_game_json(*text, Code::bad_metadata, diagnostics);
    const SectionReader reader(*text, Code::bad_metadata, diagnostics);
    reader.warn_of_near_miss(root, std::array<std::string_view, 1>{"animation"}, "");
    reader.warn_of_near_miss(root, timing_keys, R"(put it inside "animation": { })");
    const Json* const section = reader.member(root, "animation");
    if (section == nullptr) return std::nullopt;
    reader.warn_of_near_miss(*section, timing_keys, "");
    return parse_timing(*section, text, Code::bad_metadata, diagnostics);
}

Playback play(const Timing& timing, std::uint32_t width, std::uint32_t height, const base::Place& image,
              base::Diagnostics& diagnostics) {
    const bool square = !timing.width && !timing.height;
    Playback playback;
    playback.frame_width = square ? std::min(width, height) : timing.width.value_or(width);
    playback.frame_height = square ? playback.frame_width : timing.height.value_or(height);
    const std::string frame_size = base::dimensions(playback.frame_width, playback.frame_height);
    if (width % playback.frame_width != 0 || height % playback.frame_height != 0) {
        base::fail(Code::frame_size, image,
                   cat("this image is ", base::dimensions(width, height), ", which is no multiple of its frame size ",
                       frame_size, "; resize it, or set width and height in its metadata"));
    }
    playback.columns = width / playback.frame_width;
    playback.frames = playback.columns * (height / playback.frame_height);
    if (playback.frames > max_frames) {
        base::fail(Code::frame_size, image,
                   cat("this image has ", playback.frames, " frames of ", frame_size, " and the limit is ", max_frames,
                       "; shorten it, or correct the frame size"));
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
            cat("frame ", first_dropped->index, " is past the image's ", base::counted(playback.frames, "frame"),
                ", which drops ", base::counted(timing.listed.size() - steps.size(), "step"), "; use indices up to ",
                playback.frames - 1));
    }
    // With one step left the game shows frame 0, even if that step names another.
    if (steps.size() > 1) {
        playback.steps = std::move(steps);
        playback.interpolate = timing.interpolate;
    }
    return playback;
}

bool looks_like_strip(std::uint32_t width, std::uint32_t height) {
    return width >= 8 && height % width == 0 && height / width >= 3;
}

}  // namespace atlasbake::packs
