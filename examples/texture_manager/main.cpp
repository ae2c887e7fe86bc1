// The texture code of a TextureManager game. It opens no window, so that it runs anywhere Mesa does.
// Run it from its build folder, where the bake leaves assets/blocks.atlas.
#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <cstdio>

#include "renderer/texture_manager.h"

namespace {

bool open_context() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return false;
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

}  // namespace

int main(int argc, char** argv) {
    if (!open_context()) {
        std::fprintf(stderr, "no GL 3.3 context; install Mesa's EGL\n");
        return 1;
    }

    TextureManager manager(16, 16, 256);
    manager.add_texture("stone");
    manager.add_texture("leaves");
    manager.generate_mipmaps();

    const int leaves = manager.get_texture_index("leaves");
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D_ARRAY, manager.texture_array);

    const double seconds = 1;  // glfwGetTime(), say
    manager.animate(seconds);  // on every frame

    if (argc > 1) manager.reload(argv[1]);  // another pack's bake

    if (!manager.error().empty()) return 1;
    std::printf("leaves is layer %d of %zu, each %dx%d\n", leaves, manager.textures.size(), manager.texture_width,
                manager.texture_height);
    return 0;
}
