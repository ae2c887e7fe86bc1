file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
    set(gl_libraries OpenGL::OpenGL OpenGL::EGL)
    add_subdirectory(runtime)
    add_subdirectory(bench)
    add_subdirectory(fuzz)
else()
    message(STATUS "Skipping the GL tests: they need EGL, on Linux")
    list(FILTER sources EXCLUDE REGEX "/gl_[a-z]+\\.cpp$")
endif()

add_executable(atlasbake_tests ${sources})
set_target_properties(atlasbake_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    UNITY_BUILD ${ATLASBAKE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
# These set macros for the headers that they include.
set_source_files_properties(unit/support.cpp unit/image.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(atlasbake_tests PRIVATE atlasbake_bake atlasbake_doctest ${gl_libraries})
target_compile_definitions(atlasbake_tests PRIVATE ATLASBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Tests take longer to optimise than to run.
target_compile_options(atlasbake_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0 -Wno-unused-function>)
add_test(NAME unit COMMAND atlasbake_tests)
