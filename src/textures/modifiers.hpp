// Between an expression's grammar and its modifiers, whose arguments may be expressions again.
#pragma once

#include "base/recipe.hpp"

namespace atlasbake::textures {

/// Every string_view here is a piece of its text, from which it knows the place.
class ExpressionReader {
public:
    struct Shared {
        std::shared_ptr<const base::Text> source;
        base::Diagnostics& diagnostics;
        std::size_t depth = 0, parts = 0;
    };

    /// `offsets` gives each byte's place in the file, and one past the end.
    ExpressionReader(std::string_view text, std::vector<std::size_t> offsets, Shared& shared)
        : text_(text), offsets_(std::move(offsets)), shared_(shared) {}

    base::Recipe read(std::string_view text) const;
    /// An argument first loses one level of backslashes.
    base::Recipe read_escaped(std::string_view argument) const;
    /// Removes and returns what stands before the separator, or everything.
    static std::string_view take(std::string_view& rest, char separator);

    std::size_t offset_of(std::string_view at) const { return offsets_[base::u32(at.data() - text_.data())]; }
    [[noreturn]] void refuse(std::string_view at, const std::string& message) const;
    void warn(std::string_view at, const std::string& message) const;

private:
    void add_part(std::string_view part, std::optional<base::Recipe>& image) const;

    std::string_view text_;
    std::vector<std::size_t> offsets_;
    Shared& shared_;
};

/// `top` becomes the image if there is none yet.
void lay_over(std::optional<base::Recipe>& image, base::Recipe top, std::string operation,
              std::vector<int> numbers = {});

/// `written` starts at its bracket.
void apply_modifier(const ExpressionReader& reader, std::string_view written, std::optional<base::Recipe>& image);

}  // namespace atlasbake::textures
