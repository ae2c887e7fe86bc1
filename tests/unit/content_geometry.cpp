// Quads and transforms, with laws tried on seeded random boxes.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>
#include <random>

#include "content/simple_shapes.hpp"
#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {
namespace {

using content::Transform, content::Vector;

std::vector<content::Quad> random_box(std::mt19937& random) {
    const auto between = [&](unsigned least, unsigned most) {
        return static_cast<double>(least + random() % (most - least + 1));
    };
    const Vector from{between(0, 7), between(0, 7), between(0, 7)}, to{between(8, 16), between(8, 16), between(8, 16)};
    return content::boxes({{from, to, content::side_names}}).quads;
}

std::vector<content::Quad> moved(std::vector<content::Quad> quads, const Transform& transform) {
    for (content::Quad& quad : quads) quad = content::transformed(quad, transform);
    return quads;
}

std::string finished_bytes(const std::vector<content::Quad>& quads) {
    const std::vector<content::Quad> stored = content::finished(quads);
    return std::string(base::as_text(base::bytes_of(stored.data(), stored.size())));
}

/// It is positive if the quads enclose a space and face outward.
double volume_of(const std::vector<content::Quad>& quads) {
    double volume = 0;
    for (const content::Quad& quad : quads) {
        const auto& [a, b, c, d] = quad.positions;
        volume += (content::dot(a, content::cross(b, c)) + content::dot(a, content::cross(c, d))) / 6;
    }
    return volume;
}

}  // namespace

TEST_CASE("geometry: four quarter turns are none, and fewer are not") {
    std::mt19937 random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const std::vector<content::Quad> box = random_box(random);
        Vector angles{};
        angles[trial % 3] = 90;
        std::vector<content::Quad> turned = box;
        for (int turns = 1; turns <= 4; ++turns) {
            turned = moved(turned, content::rotation(angles).about(content::block_centre));
            CHECK((finished_bytes(turned) == finished_bytes(box)) == (turns == 4));
        }
    }
}

TEST_CASE("geometry: under any transform, mirrors too, a box faces outward and scales by the determinant") {
    std::mt19937 random(2);
    const auto any = [&](double scale) { return scale * (static_cast<double>(random() % 2001) - 1000.5) / 1000; };
    for (int trial = 0; trial < 100; ++trial) {
        const Vector factors{any(3), any(3), any(3)};
        const Transform first = content::scaling(factors).about({any(1), any(1), any(1)});
        const Transform second =
            content::rotation({any(180), any(180), any(180)}).then(content::translation({any(2), any(2), any(2)}));
        const std::vector<content::Quad> box = random_box(random), at_once = moved(box, first.then(second));
        CHECK(volume_of(at_once) == doctest::Approx(volume_of(box) * std::abs(factors[0] * factors[1] * factors[2])));
        CHECK(at_once[0].positions[0][0] == doctest::Approx(moved(moved(box, first), second)[0].positions[0][0]));
    }
}

TEST_CASE("geometry: with locked UVs, a turned box has the default UVs of the place where it lands") {
    std::mt19937 random(3);
    for (int trial = 0; trial < 100; ++trial) {
        const auto quarters = [&] { return 90.0 * static_cast<double>(random() % 4); };
        const Transform turn = content::rotation({quarters(), quarters(), quarters()}).about(content::block_centre);
        for (const content::Quad& quad : random_box(random)) {
            const content::Quad landed =
                content::finished({content::transformed(content::with_locked_uvs(quad, turn), turn)})[0];
            content::Box box{landed.positions[0], landed.positions[2]};
            for (std::size_t axis = 0; axis < 3; ++axis) {
                if (box.from[axis] > box.to[axis]) std::swap(box.from[axis], box.to[axis]);
            }
            CHECK(content::box_side(box, landed.facing).uvs == landed.uvs);
        }
    }
}

TEST_CASE("geometry: a side is covered only by quads that fill it, and a face of no area is dropped") {
    const auto covered = [](const content::Shape& shape) {
        const std::vector<content::Quad> quads = content::finished(shape.quads);
        std::vector<const content::Quad*> all;
        for (const content::Quad& quad : quads) all.push_back(&quad);
        return content::covered_sides(all);
    };
    CHECK(covered(content::slab(16)) == 0b111111);
    CHECK(covered(content::slab(8)) == 0b001000);
    CHECK(covered(content::stairs(content::side_names)) == 0b001001);
    CHECK(content::finished(content::slab(0).quads).size() == 2);
}

}  // namespace atlasbake::test
