# atlasbake_add_atlas(<target> [DEFINITION <file>...] [PACKS <pack>...] OUTPUT <stem>
#                     [CONFIG <file>] [OPTIONS <flag>...] [EMBED] [NO_CACHE])
#
# Bakes in the default build, and again whenever an input changes. <target> is a library: linking it orders the bake
# first and supplies <name>_atlas.hpp, where <name> is the last part of <stem>. With EMBED it also holds the atlas, as
# <name>_atlas::embedded(). Finished work is cached in the build folder unless NO_CACHE is given.
# With --icons, <stem>.icons.atlas and its files are baked too, but not embedded.
# Inputs are relative to the current source folder, and outputs to the current build folder.
include_guard(GLOBAL)
cmake_policy(VERSION 3.21...3.25)

set(ATLASBAKE_HOST_BAKER "" CACHE FILEPATH "The atlasbake program that bakes during the build")

function(_atlasbake_find_baker result)
    if(ATLASBAKE_HOST_BAKER)
        set(baker "${ATLASBAKE_HOST_BAKER}")
    elseif(TARGET atlasbake::atlasbake AND NOT CMAKE_CROSSCOMPILING)
        set(baker $<TARGET_FILE:atlasbake::atlasbake>)
    else()
        set(baker baker-NOTFOUND)
        find_program(baker atlasbake NO_CACHE NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_PATH)
    endif()
    if(NOT baker)
        message(FATAL_ERROR "atlasbake_add_atlas: this build has no atlasbake program that runs here; "
                            "put one on the PATH, or set ATLASBAKE_HOST_BAKER")
    endif()
    set(${result} "${baker}" PARENT_SCOPE)
endfunction()

# Makes the paths among the flags absolute, since the bake runs in the build folder. Takes --header out, into `header`.
function(_atlasbake_anchor_flags result header)
    list(TRANSFORM ARGN REPLACE "^(--(pack|fallback|cache|lock|baseline|header|image|output|config|embed|depfile|stamp))=" "\\1;"
         OUTPUT_VARIABLE words)
    set(flags "")
    set(previous "")
    foreach(word IN LISTS words)
        if(previous STREQUAL "--header")
            cmake_path(ABSOLUTE_PATH word BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
            set(${header} "${word}" PARENT_SCOPE)
        elseif(previous MATCHES "^(-p|--pack|--fallback|--cache|--lock|--baseline)$")
            cmake_path(ABSOLUTE_PATH word)
            list(APPEND flags "${word}")
        elseif(word MATCHES "^(-o|--output|--config|--embed|--depfile|--stamp|--watch)$")
            message(FATAL_ERROR "atlasbake_add_atlas: ${word} cannot be among the OPTIONS, as the function decides it; "
                                "use OUTPUT, CONFIG or EMBED")
        elseif(NOT word STREQUAL "--header")
            list(APPEND flags "${word}")
        endif()
        set(previous "${word}")
    endforeach()
    set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# The images that a bake with these flags writes, and its icons' manifests. A baker that is still to be built cannot say,
# so then only the usual image is declared, and only if nothing could choose another. after_bake.cmake tracks the rest.
function(_atlasbake_images result baker stem)
    if(baker MATCHES "^\\$<")
        get_target_property(imported atlasbake::atlasbake IMPORTED)
        set(baker "")
        if(imported)
            get_target_property(baker atlasbake::atlasbake LOCATION)
        endif()
    endif()
    set(images "")
    if(EXISTS "${baker}")
        execute_process(COMMAND "${baker}" bake ${ARGN} --output stem --list-images OUTPUT_VARIABLE names ERROR_QUIET)
        string(REGEX MATCHALL "[.][a-z0-9.]+" images "${names}")
    elseif("--no-config" IN_LIST ARGN AND (NOT "--image" IN_LIST ARGN OR "ktx2" IN_LIST ARGN))
        set(images .ktx2)
        if(ARGN MATCHES "(^|;)--icons[;=][0-9]")
            list(APPEND images .icons.ktx2)
        endif()
    endif()
    if(images MATCHES "[.]icons[.]")
        list(APPEND images .icons.atlas .icons.json)
    endif()
    list(TRANSFORM images PREPEND "${stem}")
    set(${result} "${images}" PARENT_SCOPE)
endfunction()

function(atlasbake_add_atlas target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED;NO_CACHE" "OUTPUT;CONFIG" "DEFINITION;PACKS;OPTIONS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "atlasbake_add_atlas: \"${arg_UNPARSED_ARGUMENTS}\" belongs to no keyword; "
                            "use DEFINITION, PACKS, OUTPUT, CONFIG, OPTIONS, EMBED or NO_CACHE")
    elseif("${arg_OUTPUT}" STREQUAL "")
        message(FATAL_ERROR "atlasbake_add_atlas: the outputs have no name; add one, as in OUTPUT assets/blocks")
    endif()
    _atlasbake_find_baker(baker)

    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE OUTPUT_VARIABLE stem)
    cmake_path(GET stem FILENAME name)
    set(work "${CMAKE_BINARY_DIR}/CMakeFiles/atlasbake/${target}")
    set(header "${work}/include/${name}_atlas.hpp")
    _atlasbake_anchor_flags(flags header ${arg_OPTIONS})
    set(products "${header}" "${stem}.atlas" "${stem}.json")
    if(NOT arg_NO_CACHE AND NOT "--cache" IN_LIST flags)
        list(APPEND flags --cache "${CMAKE_BINARY_DIR}/CMakeFiles/atlasbake-cache")
    endif()
    if(arg_EMBED)
        list(APPEND flags --embed "${work}/embedded.cpp")
        list(APPEND products "${work}/embedded.cpp")
    endif()

    set(inputs "")
    set(input_flags "")
    set(flag_DEFINITION "")
    set(flag_PACKS --pack)
    set(flag_CONFIG --config)
    foreach(keyword DEFINITION PACKS CONFIG)
        foreach(path IN LISTS arg_${keyword})
            cmake_path(ABSOLUTE_PATH path)
            list(APPEND inputs "${path}")
            list(APPEND input_flags ${flag_${keyword}} "${path}")
        endforeach()
    endforeach()
    if(NOT DEFINED arg_CONFIG)
        list(APPEND input_flags --no-config)
    else()
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${arg_CONFIG}")
    endif()
    _atlasbake_images(images "${baker}" "${stem}" ${input_flags} ${flags})
    list(APPEND products ${images})

    # The depfile must name the stamp as its reader does.
    if(CMAKE_GENERATOR MATCHES "Ninja" AND NOT POLICY CMP0218)
        # Ninja reads our depfile itself, since the copy that an older CMake writes loses the escapes of # and $.
        # From CMP0218 on, this would draw a warning that cannot be silenced here.
        set(CMAKE_WARN_DEPRECATED OFF)
        cmake_policy(SET CMP0116 OLD)
        set(base "${CMAKE_BINARY_DIR}")
    else()
        set(base "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    cmake_path(RELATIVE_PATH work BASE_DIRECTORY "${base}" OUTPUT_VARIABLE short_work)

    string(REPLACE ";" "|" product_list "${products}")
    add_custom_command(
        OUTPUT "${work}/stamp"
        BYPRODUCTS ${products}
        COMMAND "${baker}" bake ${input_flags} ${flags} --output "${stem}" --header "${header}"
                --stamp "${short_work}/stamp" --depfile "${short_work}/inputs.d"
        COMMAND "${CMAKE_COMMAND}" "-DDEPFILE=${work}/inputs.d" "-DPRODUCTS=${product_list}" "-DSTEM=${stem}"
                "-DGENERATOR=${CMAKE_GENERATOR}" "-DTARGET_FOLDER=CMakeFiles/${target}_bake.dir"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/after_bake.cmake"
        DEPENDS "${baker}" ${inputs}
        DEPFILE "${short_work}/inputs.d"
        WORKING_DIRECTORY "${base}"
        COMMENT "Baking ${target}"
        VERBATIM)
    add_custom_target(${target}_bake ALL DEPENDS "${work}/stamp")

    cmake_path(GET header PARENT_PATH header_folder)
    if(arg_EMBED)
        add_library(${target} STATIC "${work}/embedded.cpp")
        set_source_files_properties("${work}/embedded.cpp" PROPERTIES GENERATED ON)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        target_link_libraries(${target} PUBLIC atlasbake::runtime)
    else()
        # An interface library can be built by name only if it has a source.
        add_library(${target} INTERFACE "${CMAKE_CURRENT_LIST_FILE}")
    endif()
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${header_folder}>")
    add_dependencies(${target} ${target}_bake)
endfunction()
