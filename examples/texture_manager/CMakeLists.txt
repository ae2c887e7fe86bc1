# A TextureManager game after the switch. docs/texture-manager.md goes through it.
cmake_minimum_required(VERSION 3.21)
project(texture_manager_game LANGUAGES CXX)

if(NOT TARGET atlasbake::runtime)
    find_package(atlasbake 1 REQUIRED)
endif()
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(texture_manager_game main.cpp)
set_target_properties(texture_manager_game PROPERTIES CXX_STANDARD 17)
target_link_libraries(texture_manager_game PRIVATE OpenGL::OpenGL OpenGL::EGL)

atlasbake_add_atlas(game_textures
    DEFINITION ../game/blocks.mccpp
    OUTPUT assets/blocks
    OPTIONS --layout layers --dedupe names --max-textures 256)
target_link_libraries(texture_manager_game PRIVATE game_textures atlasbake::runtime)
