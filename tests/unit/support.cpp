#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "support.hpp"

#include <cstdlib>
#include <filesystem>
#include <random>

#include "bake/bake.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "image/png_encoder.hpp"

namespace atlasbake::test {

Scratch::Scratch()
    : folder_(base::format("{}/atlasbake-test-{}", std::filesystem::temp_directory_path().string(),
                           std::random_device()())) {
    std::filesystem::create_directories(folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::path(const std::string& relative) const {
    return base::join_path(folder_, relative);
}

std::string Scratch::write(const std::string& relative, std::string_view content) const {
    return base::write_file(path(relative), content).path;
}

std::string Scratch::write_png(const std::string& relative, const image::Image& picture) const {
    return write(relative, image::encode_png(picture.size(), picture.data()));
}

std::string bake(const Scratch& scratch, const std::string& stem, atlasbake::config::Arguments arguments) {
    arguments["output"] = {scratch.path(stem)};
    arguments["no-config"] = {"true"};
    base::Diagnostics found;
    const auto options = atlasbake::config::load_options(arguments, found);
    for (const base::Diagnostic& diagnostic :
         atlasbake::bake::run(options, atlasbake::bake::Goal::bake, found).diagnostics) {
        if (diagnostic.severity == base::Severity::error) throw base::Failure(diagnostic);
    }
    return scratch.path(stem + ".atlas");
}

image::Image flat(image::Size size, image::Texel color) {
    image::Image picture(size);
    std::fill_n(picture.data(), size.area(), color);
    return picture;
}

image::Image noise(image::Size size, std::uint32_t seed) {
    image::Image picture(size);
    std::generate_n(picture.data(), size.area(), std::mt19937(seed));
    return picture;
}

std::string source_dir() {
    return ATLASBAKE_SOURCE_DIR;
}

std::string shared(const std::string& relative) {
    const char* const chosen = std::getenv("ATLASBAKE_SHARED");
    return base::join_path(chosen != nullptr ? chosen : source_dir() + "/../shared", relative);
}

bool no_shared() {
    return std::getenv("CI") == nullptr && !base::is_folder(shared("data"));
}

}  // namespace atlasbake::test
