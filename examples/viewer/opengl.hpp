// Includes GLFW with the GL 3.3 core functions, which the system's library exports everywhere but on Windows.
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
