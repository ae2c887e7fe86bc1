find_package(Vulkan QUIET)
find_program(GLSLANG glslangValidator)
if(NOT Vulkan_FOUND OR NOT GLSLANG)
    message(STATUS "Skipping the Vulkan example: it needs Vulkan's headers and glslangValidator")
    return()
endif()

# Each shader becomes a header with an array of SPIR-V words.
set(functions ${PROJECT_SOURCE_DIR}/src/runtime)
foreach(stage vert frag)
    add_custom_command(OUTPUT floor_${stage}.inc DEPENDS floor.${stage} ${functions}/atlasbake.glsl
        COMMAND ${GLSLANG} --quiet -V -I${functions} --vn floor_${stage} -o floor_${stage}.inc
            ${CMAKE_CURRENT_SOURCE_DIR}/floor.${stage})
endforeach()
add_custom_target(atlasbake_vulkan_shaders DEPENDS floor_vert.inc floor_frag.inc)

add_executable(atlasbake_vulkan main.cpp)
add_dependencies(atlasbake_vulkan atlasbake_vulkan_shaders)
set_target_properties(atlasbake_vulkan PROPERTIES OUTPUT_NAME floor CXX_STANDARD 20)
target_include_directories(atlasbake_vulkan PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(atlasbake_vulkan PRIVATE atlasbake::runtime atlasbake_warnings Vulkan::Vulkan)
