find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(atlasbake_tests ${sources})
set_target_properties(atlasbake_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(atlasbake_tests PRIVATE atlasbake_bake atlasbake_report atlasbake_doctest OpenGL::OpenGL OpenGL::EGL)
target_compile_definitions(atlasbake_tests PRIVATE ATLASBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Tests take longer to optimise than to run.
target_compile_options(atlasbake_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0 -Wno-unused-function>)
add_test(NAME unit COMMAND atlasbake_tests)

add_subdirectory(runtime)
add_subdirectory(bench)
add_subdirectory(fuzz)
