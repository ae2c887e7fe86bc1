#include "content/expression.hpp"

#include <utility>

#include "base/strings.hpp"
#include "content/modifiers.hpp"
#include "content/names.hpp"

namespace atlasbake::content {
namespace {

/// True unless the character follows a backslash. As in Luanti, it makes no difference if that backslash is itself
/// escaped.
bool is_unescaped(std::string_view text, std::size_t at) {
    return at == 0 || text[at - 1] != '\\';
}

std::size_t height_of(const Recipe& recipe) {
    std::size_t below = 0;
    for (const Recipe& input : recipe.inputs) below = std::max(below, height_of(input));
    return below + 1;
}

/// Returns the offset in the file of each byte of an expression, allowing for the quotes around it and the escapes in
/// it.
std::vector<std::size_t> offsets_in_file(const Expression& expression) {
    const std::string_view file = expression.position.text ? expression.position.text->content() : "";
    std::size_t at = std::min(file.find(expression.text.substr(0, 1), expression.position.offset), file.size());
    if (at > expression.position.offset + 4) at = expression.position.offset;
    std::vector<std::size_t> offsets;
    for (const char letter : expression.text) {
        offsets.push_back(at);
        const bool escaped = at + 1 < file.size() && file[at] == '\\' && file[at + 1] == letter;
        at = std::min(at + (escaped ? 2 : 1), file.size());
    }
    offsets.push_back(at);
    return offsets;
}

}  // namespace

void ExpressionReader::refuse(std::string_view at, const std::string& message) const {
    base::fail(base::Code::bad_expression, base::TextPosition{shared_.source, offset_of(at)}.place(), message);
}

void ExpressionReader::warn(std::string_view at, const std::string& message) const {
    shared_.diagnostics.add(base::Code::loose_expression, base::TextPosition{shared_.source, offset_of(at)}.place(),
                            message);
}

std::string_view ExpressionReader::take(std::string_view& rest, char separator) {
    std::size_t end = 0;
    while (end < rest.size() && (rest[end] != separator || !is_unescaped(rest, end))) ++end;
    return std::exchange(rest, rest.substr(std::min(end + 1, rest.size()))).substr(0, end);
}

Recipe ExpressionReader::read_escaped(std::string_view argument) const {
    std::string text;
    std::vector<std::size_t> offsets;
    for (std::size_t at = 0; at < argument.size(); ++at) {
        offsets.push_back(offset_of(argument.substr(at)));
        if (argument[at] == '\\' && at + 1 < argument.size()) ++at;
        text += argument[at];
    }
    offsets.push_back(offset_of(argument.substr(argument.size())));
    return ExpressionReader{text, std::move(offsets), shared_}.read(text);
}

Recipe ExpressionReader::read(std::string_view text) const {
    if (++shared_.depth > max_expression_depth)
        refuse(text, base::format("this is nested over {} deep; flatten it", max_expression_depth));
    std::optional<Recipe> image;
    std::vector<std::size_t> open;
    for (std::size_t at = 0, start = 0; at <= text.size(); ++at) {
        const char mark = at == text.size() ? '^' : is_unescaped(text, at) ? text[at] : ' ';
        if (mark == '(') open.push_back(at);
        if (mark == ')' && open.empty())
            refuse(text.substr(at), "this ) closes nothing; delete it, or add a ( before it");
        if (mark == ')') open.pop_back();
        if (mark == '^' && open.empty()) {
            add_part(text.substr(start, at - start), image);
            start = at + 1;
        }
    }
    if (!open.empty()) {
        refuse(text.substr(open.back()),
               "this ( is not closed; add a ), or inside an argument put a backslash before each :");
    }
    if (!image) refuse(text, "an image is missing here; name one, such as stone");
    --shared_.depth;
    return std::move(*image);
}

void ExpressionReader::add_part(std::string_view part, std::optional<Recipe>& image) const {
    if (base::trim(part).empty()) return;
    part = base::trim(part);
    if (++shared_.parts > max_recipe_nodes)
        refuse(part, base::format("this expression has over {} parts; shorten it", max_recipe_nodes));
    if (part.starts_with('[')) {
        apply_modifier(*this, part, image);
    } else if (part.starts_with('(') && part.ends_with(')')) {
        lay_over(image, read(part.substr(1, part.size() - 2)), "combine", {0, 0});
    } else {
        lay_over(image, Recipe::file(canonical_name(part), offset_of(part)), "blend");
    }
    if (image && image->text.empty()) image->offset = offset_of(part);  // a name or a PNG keeps its own place
    if (image && height_of(*image) > max_recipe_height)
        refuse(part,
               base::format("this expression has over {} steps on top of one another; lay its parts out with [combine",
                            max_recipe_height));
}

Formula parse_expression(const Expression& expression, base::Diagnostics& diagnostics) {
    if (expression.text.size() > max_expression_length) {
        base::fail(base::Code::bad_expression, expression.position.place(),
                   base::format("this expression has over {} bytes; shorten it", max_expression_length));
    }
    ExpressionReader::Shared shared{expression.position.text, diagnostics};
    const ExpressionReader reader(expression.text, offsets_in_file(expression), shared);
    return {reader.read(expression.text), expression.position, expression.text};
}

}  // namespace atlasbake::content
