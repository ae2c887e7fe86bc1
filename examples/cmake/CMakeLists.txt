# A program with its atlas compiled in. Editing anything in ../game or ../autumn bakes it again.
#
#     cmake -B build -DCMAKE_PREFIX_PATH=<where atlasbake is installed> && cmake --build build && build/game
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

# add_subdirectory or FetchContent_MakeAvailable can stand in for this line.
find_package(atlasbake 1 REQUIRED)

atlasbake_add_atlas(blocks
    DEFINITION ../game/blocks.mccpp
    PACKS ../autumn
    OUTPUT blocks
    OPTIONS --layout layers
    EMBED)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE blocks)
