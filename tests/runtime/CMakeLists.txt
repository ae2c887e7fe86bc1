# What cannot share the doctest program: C, a replaced operator new, and headers whose meaning a macro changes.

set(example_game ${PROJECT_SOURCE_DIR}/examples/game/blocks.mccpp)
atlasbake_add_atlas(runtime_named_atlas DEFINITION ${example_game} OUTPUT named OPTIONS --dedupe names -q)
set(autumn ${PROJECT_SOURCE_DIR}/examples/autumn)
atlasbake_add_atlas(runtime_autumn_atlas DEFINITION ${example_game} PACKS ${autumn} OUTPUT named_autumn OPTIONS --dedupe names -q)
atlasbake_add_atlas(runtime_bc7_atlas DEFINITION ${example_game} OUTPUT named_bc7 OPTIONS --dedupe names --encoding bc7 -q)
atlasbake_add_atlas(runtime_pack_atlas PACKS ${autumn} OUTPUT named_pack OPTIONS --dedupe names -q)
atlasbake_add_atlas(runtime_models_atlas CONFIG ${PROJECT_SOURCE_DIR}/examples/game/atlasbake.json OUTPUT models OPTIONS -q)
atlasbake_add_atlas(runtime_grid_atlas DEFINITION ${example_game} OUTPUT grid
    OPTIONS --layout grid --maps --animation-map --zstd 1 --tile-size 32 --max-tile-size 8 -q)

function(runtime_test name source)
    add_executable(runtime_${name} ${source})
    set_target_properties(runtime_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 17)
    target_link_libraries(runtime_${name} PRIVATE atlasbake::runtime atlasbake_warnings ${ARGN})
    target_compile_options(runtime_${name} PRIVATE -pedantic -O0)
    foreach(bake named autumn bc7 pack models grid)
        add_dependencies(runtime_${name} runtime_${bake}_atlas)
    endforeach()
    add_test(NAME runtime_${name} COMMAND runtime_${name})
endfunction()

runtime_test(c_api c_api.c atlasbake::runtime_extras OpenGL::OpenGL OpenGL::EGL)
runtime_test(no_allocation no_allocation.cpp)
runtime_test(world world.cpp)
target_compile_definitions(runtime_world PRIVATE FROZEN="${PROJECT_SOURCE_DIR}/tests/frozen")
runtime_test(texture_manager texture_manager.cpp OpenGL::OpenGL OpenGL::EGL)
runtime_test(texture_manager_unit_test texture_manager.cpp)  # links no GL, so it can make no GL call
target_compile_definitions(runtime_texture_manager_unit_test PRIVATE UNIT_TEST)

add_executable(runtime_answers answers.cpp)
set_target_properties(runtime_answers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} CXX_STANDARD 17)
target_include_directories(runtime_answers PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(runtime_answers PRIVATE atlasbake::runtime atlasbake_warnings)
target_compile_options(runtime_answers PRIVATE -O0)

add_executable(record_tables record_tables.cpp)
set_target_properties(record_tables PROPERTIES CXX_STANDARD 17)
target_include_directories(record_tables PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(record_tables PRIVATE atlasbake::runtime atlasbake_warnings)
target_compile_options(record_tables PRIVATE -O0)
add_test(NAME record_tables_are_current COMMAND record_tables ${PROJECT_SOURCE_DIR}/src/loaders)
add_custom_target(write_record_tables COMMAND record_tables ${PROJECT_SOURCE_DIR}/src/loaders write)

if(NOT TARGET texture_manager_game)
    add_subdirectory(${PROJECT_SOURCE_DIR}/examples/texture_manager example)
endif()
add_test(NAME runtime_texture_manager_example COMMAND texture_manager_game
    WORKING_DIRECTORY $<TARGET_PROPERTY:texture_manager_game,BINARY_DIR>)
add_test(NAME runtime_texture_manager_manual
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/manual_matches.cmake)

# It compiles with flags of its own, so a sanitized build would only repeat it.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_test(NAME runtime_size COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/size.sh ${CMAKE_CXX_COMPILER} ${PROJECT_BINARY_DIR}/src/generated)
endif()

find_package(Vulkan QUIET)
if(Vulkan_FOUND)
    add_executable(runtime_vulkan_levels vulkan_levels.cpp)
    set_target_properties(runtime_vulkan_levels PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} CXX_STANDARD 20)
    target_include_directories(runtime_vulkan_levels PRIVATE ${PROJECT_SOURCE_DIR}/examples)
    target_link_libraries(runtime_vulkan_levels PRIVATE atlasbake::runtime atlasbake_warnings Vulkan::Vulkan)
endif()
