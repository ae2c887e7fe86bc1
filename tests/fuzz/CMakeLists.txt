# Needs Clang, and the whole build instrumented. docs/reference/development.md has the commands.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(atlasbake_fuzz fuzz.cpp)
    set_target_properties(atlasbake_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(atlasbake_fuzz PRIVATE atlasbake_bake atlasbake_runtime_extras -fsanitize=fuzzer)
else()
    # Still compiled, so that it cannot rot.
    add_library(atlasbake_fuzz OBJECT fuzz.cpp)
    target_link_libraries(atlasbake_fuzz PRIVATE atlasbake_bake atlasbake_runtime_extras)
    target_compile_options(atlasbake_fuzz PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
endif()
