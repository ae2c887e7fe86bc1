// Reads the poses that model files and item definitions write.
#include <algorithm>
#include <cmath>

#include "games/java/model.hpp"

namespace atlasbake::games::java {
namespace {

using base::Json;
using content::Transform, content::Vector;

content::Display parse_display(const JavaFile& file, const Json& json) {
    content::Display display;
    const auto read = [&](const char* key, Vector& numbers, double most) {
        if (const Json* list = json.get(key)) numbers = numbers_in<3>(file, *list);
        for (double& number : numbers) number = std::clamp(number, -most, most);
    };
    read("rotation", display.rotation, far_away);
    read("translation", display.translation, 80);
    read("scale", display.scale, 4);
    return display;
}

Transform quaternion_turn(std::array<double, 4> quaternion) {
    const auto [x, y, z, w] = quaternion;
    const double norm = x * x + y * y + z * z + w * w, s = norm > 0 ? 2 / norm : 0;
    return {{{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
              {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
              {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}}};
}

Transform parse_rotation(const JavaFile& file, const Json& json) {
    if (json.get("axis") != nullptr) {
        const Vector axis = numbers_in<3>(file, *json.get("axis"));
        const double half = file.number(file.need(json, "angle"), -far_away, far_away) / 2, sine = std::sin(half);
        return quaternion_turn(
            {axis[0] * sine, axis[1] * sine, axis[2] * sine, std::cos(half) * std::sqrt(content::dot(axis, axis))});
    }
    const bool has_numbers = json.is(Json::Kind::array) && !json.items.empty() && json.items[0].number();
    if (has_numbers && json.items.size() != 3) return quaternion_turn(numbers_in<4>(file, json));
    // What is left is three angles, {"y": 90}, or a list of those. The last turn is done first.
    Transform turn;
    for (const Json& item : json.items) {
        const std::size_t axis =
            has_numbers ? base::u32(&item - json.items.data()) : std::string_view("xyz").find(item.key);
        if (axis > 2) file.refuse(item, "this is no axis; write x, y or z");
        Vector angles{};
        if (item.is(Json::Kind::object)) {
            turn = parse_rotation(file, item).then(turn);
        } else {
            angles[axis] = file.number(item, -far_away, far_away);
            turn = content::rotation(angles).then(turn);
        }
    }
    return turn;
}

/// Reads a matrix that is written as three or four rows of four numbers, or as one list of 16.
Transform parse_matrix(const JavaFile& file, const Json& json) {
    const auto items = file.list(&json);
    if (items.size() < 3) file.refuse(json, "this matrix is too short; give three rows of four numbers");
    Transform matrix;
    for (std::size_t row = 0; row < 3; ++row) {
        std::array<double, 4> numbers{};
        if (items.size() == 16) {
            std::copy_n(&numbers_in<16>(file, json)[4 * row], 4, numbers.begin());
        } else {
            numbers = numbers_in<4>(file, items[row]);
        }
        matrix.rows[row] = {numbers[0], numbers[1], numbers[2]};
        matrix.offset[row] = numbers[3];
    }
    return matrix;
}

}  // namespace

Displays parse_displays(const JavaFile& file, const Json& json) {
    Displays displays;
    for (std::size_t index = 0; index < displays.size(); ++index) {
        const std::string_view context = content::display_contexts[index];
        const bool is_left = context.ends_with("lefthand");
        const Json* written = json.get(context);
        if (written == nullptr && is_left) written = json.get(content::display_contexts[index - 1]);
        if (written == nullptr) continue;
        content::Display& display = displays[index].emplace(parse_display(file, *written));
        if (!is_left) continue;
        for (double* number : {&display.translation[0], &display.rotation[1], &display.rotation[2]})
            *number = 0 - *number;
    }
    return displays;
}

Transform parse_transform(const JavaFile& file, const Json& json, const Vector& default_origin) {
    if (json.is(Json::Kind::array)) return parse_matrix(file, json);
    if (const Json* matrix = json.get("matrix")) return parse_matrix(file, *matrix);
    Transform whole;
    for (const char* key : {"right_rotation", "post_rotation", "post-rotation"}) {
        if (const Json* turn = json.get(key)) whole = parse_rotation(file, *turn);
    }
    if (const Json* scale = json.get("scale")) {
        const double uniform = scale->items.empty() ? file.number(*scale, -far_away, far_away) : 0;
        whole = whole.then(
            content::scaling(scale->items.empty() ? Vector{uniform, uniform, uniform} : numbers_in<3>(file, *scale)));
    }
    for (const char* key : {"rotation", "left_rotation"}) {
        if (const Json* turn = json.get(key)) whole = whole.then(parse_rotation(file, *turn));
    }
    if (const Json* offset = json.get("translation"))
        whole = whole.then(content::translation(numbers_in<3>(file, *offset)));
    const Json* const origin = json.get("origin");
    if (origin == nullptr) return whole.about(default_origin);
    if (origin->is(Json::Kind::array)) return whole.about(numbers_in<3>(file, *origin));
    return whole.about(origin->text == "center"   ? content::block_centre
                       : origin->text == "corner" ? Vector{}
                                                  : Vector{1, 1, 1});
}

}  // namespace atlasbake::games::java
