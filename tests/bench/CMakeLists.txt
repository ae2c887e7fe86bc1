add_executable(atlasbake_bench bench.cpp bakes.cpp content.cpp harness.cpp meshing.cpp rebakes.cpp)
set_target_properties(atlasbake_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    UNITY_BUILD ${ATLASBAKE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
# The peers are compiled alone, so that our code cannot change their speed.
set_source_files_properties(harness.cpp meshing.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(atlasbake_bench PRIVATE atlasbake_bake atlasbake_report OpenGL::OpenGL OpenGL::EGL ${CMAKE_DL_LIBS})
target_compile_definitions(atlasbake_bench PRIVATE ATLASBAKE_PROGRAM="$<TARGET_FILE:atlasbake>")
target_compile_options(atlasbake_bench PRIVATE -Wno-unused-function)
# It is run by hand: cmake --build build --target atlasbake_bench
set_target_properties(atlasbake_bench PROPERTIES EXCLUDE_FROM_ALL ON)
