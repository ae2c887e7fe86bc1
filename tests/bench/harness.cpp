#include "harness.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <stdexcept>

#include "base/files.hpp"
#include "base/inflate.hpp"
#include "base/strings.hpp"

#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>
#include <stb_image_write.h>

namespace atlasbake::bench {

double milliseconds(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

std::vector<double> race(int rounds, const std::vector<std::function<void()>>& runners,
                         const std::function<void()>& tidy) {
    std::vector<std::vector<double>> times(runners.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < runners.size(); ++index) {
            if (tidy) tidy();
            times[index].push_back(milliseconds(runners[index]));
        }
    }
    std::vector<double> medians(times.size());
    std::transform(times.begin(), times.end(), medians.begin(), median);
    return medians;
}

double in_child(const std::function<double()>& measure) {
    int ends[2];
    if (pipe(ends) != 0) throw std::runtime_error("no pipe");
    double result = 0;
    const pid_t child = fork();
    if (child == 0) {
        result = measure();
        _exit(write(ends[1], &result, sizeof result) > 0 ? 0 : 1);
    }
    close(ends[1]);
    const bool answered = read(ends[0], &result, sizeof result) > 0;
    close(ends[0]);
    waitpid(child, nullptr, 0);
    if (!answered) throw std::runtime_error("a measuring process failed");
    return result;
}

void spawn(const Words& command, const std::string& log) {
    std::vector<char*> arguments;
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0644);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0) throw std::runtime_error(base::format("failed: {}", base::join(command, " ").substr(0, 300)));
}

bool on_path(const std::string& program) {
    const auto folders = base::split(std::getenv("PATH") != nullptr ? std::getenv("PATH") : "", ':');
    return std::any_of(folders.begin(), folders.end(),
                       [&](std::string_view folder) { return base::exists(base::join_path(folder, program)); });
}

image::Image stb_decode(const std::string& path, bool keep) {
    int width = 0;
    int height = 0;
    stbi_uc* const pixels = stbi_load(path.c_str(), &width, &height, nullptr, 4);
    if (pixels == nullptr) throw std::runtime_error("stb_image cannot read " + path);
    image::Image picture;
    if (keep) picture.assign({base::u32(width), base::u32(height)}, reinterpret_cast<image::Texel*>(pixels));
    stbi_image_free(pixels);
    return picture;
}

void inflate_only(const std::string& path) {
    static base::ByteBuffer rows(64 << 20);
    static base::Inflater inflater;
    const base::ByteBuffer file = base::read_file(path, base::Code::bad_image);
    std::string packed;
    for (std::size_t at = 8; at + 12 <= file.size(); at += 12 + base::big_endian(file, at)) {
        if (base::as_text(file).substr(at + 4, 4) == "IDAT")
            packed += base::as_text(file).substr(at + 8, base::big_endian(file, at));
    }
    if (inflater.inflate(base::as_bytes(packed).subspan(2), rows).status != base::Inflated::Status::done)
        throw std::runtime_error("cannot inflate " + path);
}

std::size_t stb_png_size(const image::Image& picture) {
    std::size_t size = 0;
    const auto count = [](void* total, void*, int bytes) { *static_cast<std::size_t*>(total) += base::u32(bytes); };
    stbi_write_png_to_func(count, &size, static_cast<int>(picture.width()), static_cast<int>(picture.height()), 4,
                           picture.data(), 0);
    return size;
}

void start_gl() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    const bool ready = eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API);
    EGLContext context = ready ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted) : EGL_NO_CONTEXT;
    if (context == EGL_NO_CONTEXT || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        throw std::runtime_error("no GL context");
}

}  // namespace atlasbake::bench
