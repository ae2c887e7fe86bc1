// Draws a small voxel scene from a bake of examples/game, or a file of block states from any bake.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "bakes.hpp"
#include "hotbar.hpp"
#include "renderer.hpp"
#include "screenshot.hpp"

namespace viewer {
namespace {

constexpr int window_width = 1280, window_height = 720;

constexpr const char* usage =
    R"(usage: viewer [MANIFEST...] [--world FILE | --all] [--far] [--generate-mipmap] [--screenshot FILE]

  MANIFEST           a bake of examples/game, reloaded whenever it changes
                     (default: blocks.atlas and autumn.atlas, beside this program)
  --world FILE       show the blocks of this file, a line of "x y z state" for each, with any bake
  --all              show every block of the bake, which may be any bake
  --far              start far away, where the mips show
  --generate-mipmap  start with glGenerateMipmap's mips in place of the baked ones
  --screenshot FILE  write the first frame as a PNG, and exit
)";

constexpr const char* keys = R"(P next pack   F next filter   M baked mips or glGenerateMipmap   V near or far
Space stop or start the orbit   arrows turn   wheel zoom   Esc quit
)";

/// The flags set these, and the keys change them.
struct Controls {
    Choice choice;
    Camera camera;
    bool orbiting = true;
};

struct Arguments {
    std::vector<std::string> manifests;
    std::optional<std::string> world, screenshot;
    Controls controls;
    bool all_blocks = false;
};

std::optional<Arguments> parse(int argc, char** argv) {
    Arguments arguments;
    for (int index = 1; index < argc; ++index) {
        const std::string_view word = argv[index];
        if (word == "--all") {
            arguments.all_blocks = true;
        } else if (word == "--world" && index + 1 < argc) {
            arguments.world = argv[++index];
        } else if (word == "--far") {
            arguments.controls.camera.distance = Camera::far_distance;
        } else if (word == "--generate-mipmap") {
            arguments.controls.choice.generate_mipmap = true;
        } else if (word == "--screenshot" && index + 1 < argc) {
            arguments.screenshot = argv[++index];
        } else if (word.substr(0, 1) == "-") {
            return std::nullopt;
        } else {
            arguments.manifests.emplace_back(word);
        }
    }
    if (arguments.manifests.empty()) {
        const std::filesystem::path folder = std::filesystem::path(argv[0]).parent_path();
        arguments.manifests = {(folder / "blocks.atlas").string(), (folder / "autumn.atlas").string()};
    }
    return arguments;
}

GLFWwindow* open_window(bool visible) {
    glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "%s\n", message); });
    if (glfwInit() == GLFW_FALSE)
        throw std::runtime_error("there is no display; run this on a desktop, or under xvfb-run");
    std::atexit(glfwTerminate);  // after the atlas has deleted its textures
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, visible);
    GLFWwindow* window = glfwCreateWindow(window_width, window_height, "atlasbake viewer", nullptr, nullptr);
    if (window == nullptr) throw std::runtime_error("cannot open a window; install a driver with OpenGL 3.3");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window;
}

Controls& controls_of(GLFWwindow* window) {
    return *static_cast<Controls*>(glfwGetWindowUserPointer(window));
}

void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    if (action != GLFW_PRESS) return;
    auto& [choice, camera, orbiting] = controls_of(window);
    if (key == GLFW_KEY_P) ++choice.bake;
    if (key == GLFW_KEY_F) ++choice.filter;
    if (key == GLFW_KEY_M) choice.generate_mipmap = !choice.generate_mipmap;
    if (key == GLFW_KEY_V)
        camera.distance = camera.distance < Camera::far_distance ? Camera::far_distance : Camera::near_distance;
    if (key == GLFW_KEY_SPACE) orbiting = !orbiting;
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
}

void on_scroll(GLFWwindow* window, double /*sideways*/, double forward) {
    float& distance = controls_of(window).camera.distance;
    distance = std::clamp(distance * std::pow(0.9F, float(forward)), 10.F, 600.F);
}

void move_camera(GLFWwindow* window, Controls& controls, float seconds) {
    const auto axis = [&](int less, int more) { return float(glfwGetKey(window, more) - glfwGetKey(window, less)); };
    Camera& camera = controls.camera;
    camera.yaw += seconds * (axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT) + (controls.orbiting ? 0.08F : 0));
    camera.pitch = std::clamp(camera.pitch + seconds * axis(GLFW_KEY_DOWN, GLFW_KEY_UP), 0.05F, 1.5F);
}

void announce(GLFWwindow* window, const Bakes& bakes) {
    glfwSetWindowTitle(window, ("atlasbake viewer: " + bakes.description()).c_str());
    std::printf("showing %s\n", bakes.description().c_str());
    std::fflush(stdout);
}

/// Finds each kind's state once, so that meshing needs no strings.
std::vector<atlasbake::State> states_of(const World& world, const atlasbake::Atlas& atlas) {
    std::vector<atlasbake::State> states(world.kinds().size());
    for (std::size_t index = 1; index < states.size(); ++index) {
        const Kind& kind = world.kinds()[index];
        if (const auto block = kind.state.empty() ? atlas.block(kind.id) : atlas.block(kind.state)) {
            states[index] = atlas.first_state(*block);
        } else if (!kind.state.empty()) {
            states[index] = atlas.state(kind.state);
        }
        if (states[index].kind == atlasbake::StateKind::unknown)
            std::fprintf(stderr, "the bake has no state %s, so it is left out\n", kind.state.c_str());
    }
    return states;
}

void run(Arguments& arguments) {
    Controls& controls = arguments.controls;
    GLFWwindow* window = open_window(!arguments.screenshot);
    Bakes bakes(arguments.manifests, controls.choice);
    Renderer renderer;
    Hotbar hotbar;
    const auto build_scene = [&] {
        const atlasbake::Atlas& atlas = bakes.loaded().atlas();
        std::vector<std::uint32_t> ids;
        for (std::uint32_t index = 0; index < atlas.block_count(); ++index) ids.push_back(atlas.block_at(index).id);
        const World world = arguments.world        ? read_world(*arguments.world)
                            : arguments.all_blocks ? make_gallery(ids)
                                                   : make_village();
        renderer.upload(make_mesh(world, states_of(world, atlas), atlas), world.focus());
        hotbar.fill(bakes.manifest(), atlas);
        return world.side();
    };
    if (const int side = build_scene(); arguments.all_blocks || arguments.world)
        controls.camera.distance = 1.4F * float(side) + 4;

    if (arguments.screenshot) {
        const auto draw = [&] {
            renderer.draw(bakes.loaded(), controls.camera, 0, window_width, window_height);
            hotbar.draw(window_width);
        };
        return save_screenshot(*arguments.screenshot, window_width, window_height, draw);
    }

    glfwSetWindowUserPointer(window, &controls);
    glfwSetKeyCallback(window, on_key);
    glfwSetScrollCallback(window, on_scroll);
    std::fputs(keys, stdout);
    announce(window, bakes);
    for (double before = glfwGetTime(); glfwWindowShouldClose(window) == GLFW_FALSE; glfwPollEvents()) {
        if (bakes.update(controls.choice)) {
            announce(window, bakes);
            build_scene();  // a pack may change shapes too
        }
        const double now = glfwGetTime();
        move_camera(window, controls, float(now - std::exchange(before, now)));
        int width = 0, height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        renderer.draw(bakes.loaded(), controls.camera, now, width, std::max(height, 1));
        hotbar.draw(width);
        glfwSwapBuffers(window);
    }
}

}  // namespace
}  // namespace viewer

int main(int argc, char** argv) try {
    auto arguments = viewer::parse(argc, argv);
    if (!arguments) {
        std::fprintf(stderr, "%s\n%s", viewer::usage, viewer::keys);
        return 2;
    }
    viewer::run(*arguments);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
