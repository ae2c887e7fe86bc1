file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(atlasbake ${sources})
add_executable(atlasbake::atlasbake ALIAS atlasbake)
set_target_properties(atlasbake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    UNITY_BUILD ${ATLASBAKE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(parse.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # CLI11 is half of the work
target_compile_options(atlasbake PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)
target_link_libraries(atlasbake PRIVATE atlasbake_bake atlasbake_report atlasbake_cli11)
target_compile_definitions(atlasbake PRIVATE ATLASBAKE_VERSION="${PROJECT_VERSION}")
