/* A GL context with no display, through Mesa's surfaceless EGL platform. For C and C++ tests alike. */
#ifndef ATLASBAKE_TESTS_HEADLESS_H
#define ATLASBAKE_TESTS_HEADLESS_H

/* NOLINTBEGIN(modernize-*): this is C */
#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <stdlib.h>

static inline EGLDisplay headless_display(void) {
    return eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
}

/* Makes a GL 3.3 core or GLES 3.0 context current, or returns 0. */
static inline int headless_open(int embedded) {
    const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    /* Mesa would otherwise answer with its newest version, and on whatever GPU there is. */
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    if (!eglInitialize(headless_display(), NULL, NULL)) return 0;
    eglBindAPI(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    EGLContext context = eglCreateContext(headless_display(), EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, embedded ? es : core);
    return context != EGL_NO_CONTEXT && eglMakeCurrent(headless_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static inline void headless_close(void) {
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(headless_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(headless_display(), context);
}
/* NOLINTEND(modernize-*) */

#endif
