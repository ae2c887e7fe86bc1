add_subdirectory(vulkan)

# The two GLFW programs and the bakes that they show. The other examples are projects of their own.
find_package(glfw3 QUIET)
find_package(OpenGL QUIET)
if(NOT TARGET glfw OR NOT TARGET OpenGL::GL OR WIN32)
    message(STATUS "Skipping the examples: they need GLFW 3 and OpenGL, on Linux or macOS")
    return()
endif()

atlasbake_add_atlas(atlasbake_example_blocks CONFIG game/atlasbake.json OUTPUT blocks OPTIONS --icons 48)
atlasbake_add_atlas(atlasbake_example_autumn CONFIG game/atlasbake.json PACKS game/cottage autumn OUTPUT autumn
                    OPTIONS --icons 48)

foreach(name minimal viewer)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_executable(atlasbake_${name} ${sources})
    set_target_properties(atlasbake_${name} PROPERTIES OUTPUT_NAME ${name} CXX_STANDARD 17)
    target_link_libraries(atlasbake_${name} PRIVATE atlasbake::runtime atlasbake_warnings glfw OpenGL::GL)
    target_compile_definitions(atlasbake_${name} PRIVATE GL_SILENCE_DEPRECATION)
endforeach()
target_link_libraries(atlasbake_viewer PRIVATE atlasbake_stb)
add_dependencies(atlasbake_viewer atlasbake_example_blocks atlasbake_example_autumn)
