# A game for the web, which takes the runtime as a subdirectory.
cmake_minimum_required(VERSION 3.21)
project(web_game CXX)

set(ATLASBAKE_RUNTIME_ONLY ON)
set(ATLASBAKE_WERROR ON)
add_subdirectory(../.. atlasbake)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE atlasbake::runtime)
target_link_options(game PRIVATE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORT_ES6 -sENVIRONMENT=web
    -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=FS,GL,ccall)
