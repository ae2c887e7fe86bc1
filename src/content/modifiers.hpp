// The part of the expression parser that modifiers share with the grammar, since their arguments may be expressions.
#pragma once

#include "content/recipe.hpp"

namespace atlasbake::content {

/// Every string_view given to it must point into its text, which is how it finds the place for a message.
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

    Recipe read(std::string_view text) const;
    /// Reads a modifier's argument, after removing one level of backslashes.
    Recipe read_escaped(std::string_view argument) const;
    /// Removes and returns what stands before the separator, or everything.
    static std::string_view take(std::string_view& rest, char separator);

    std::size_t offset_of(std::string_view at) const { return offsets_[base::u32(at.data() - text_.data())]; }
    [[noreturn]] void refuse(std::string_view at, const std::string& message) const;
    void warn(std::string_view at, const std::string& message) const;

private:
    void add_part(std::string_view part, std::optional<Recipe>& image) const;

    std::string_view text_;
    std::vector<std::size_t> offsets_;
    Shared& shared_;
};

/// Combines `top` with the image by an operation. If there is no image yet, `top` becomes it.
void lay_over(std::optional<Recipe>& image, Recipe top, std::string operation, std::vector<int> numbers = {});

/// Applies one modifier, such as "[colorize:red", to the image.
void apply_modifier(const ExpressionReader& reader, std::string_view written, std::optional<Recipe>& image);

}  // namespace atlasbake::content
