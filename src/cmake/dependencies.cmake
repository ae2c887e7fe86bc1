# Each library becomes a target atlasbake_<name>: the system's copy if there is one, and otherwise a pinned download.
include(FetchContent)

# atlasbake_dependency(<name> HEADER <file> [LIBRARY <names>...] GIT <url> <tag> INCLUDE <folder>
#                      [SOURCES <globs>...] [EXCLUDE <regex>] [COPY <from> <to>...]
#                      [DEFINES <macros>...] [OWN_DEFINES <macros>...] [PRELUDE <header>])
#
# A download is compiled from its SOURCES and not through its own CMake files, so that its options, tests and install
# rules stay out of the project that uses us.
function(atlasbake_dependency name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;INCLUDE;EXCLUDE;PRELUDE" "LIBRARY;GIT;SOURCES;COPY;DEFINES;OWN_DEFINES")
    set(target atlasbake_${name})
    find_path(ATLASBAKE_${name}_INCLUDE ${arg_HEADER} PATH_SUFFIXES ${name})
    if(arg_LIBRARY)
        find_library(ATLASBAKE_${name}_LIBRARY NAMES ${arg_LIBRARY})
    endif()
    mark_as_advanced(ATLASBAKE_${name}_INCLUDE ATLASBAKE_${name}_LIBRARY)
    if(ATLASBAKE_${name}_INCLUDE AND (ATLASBAKE_${name}_LIBRARY OR NOT arg_LIBRARY))
        add_library(${target} INTERFACE)
        target_include_directories(${target} SYSTEM INTERFACE ${ATLASBAKE_${name}_INCLUDE})
        target_link_libraries(${target} INTERFACE ${ATLASBAKE_${name}_LIBRARY})
        return()
    endif()

    list(GET arg_GIT 0 url)
    list(GET arg_GIT 1 tag)
    string(REGEX MATCH "[.]" is_release "${tag}")  # a bare commit cannot be cloned shallowly
    string(COMPARE NOTEQUAL "${is_release}" "" shallow)
    FetchContent_Declare(${target} GIT_REPOSITORY ${url} GIT_TAG ${tag} GIT_SHALLOW ${shallow} GIT_SUBMODULES ""
        GIT_CONFIG advice.detachedHead=false SOURCE_SUBDIR not-configured)
    FetchContent_MakeAvailable(${target})
    set(root ${${target}_SOURCE_DIR})
    while(arg_COPY)
        list(POP_FRONT arg_COPY from to)
        configure_file(${root}/${from} ${root}/${to} COPYONLY)
    endwhile()
    if(arg_SOURCES)
        list(TRANSFORM arg_SOURCES PREPEND ${root}/)
        file(GLOB sources ${arg_SOURCES})
        list(FILTER sources EXCLUDE REGEX "/(${arg_EXCLUDE})$")
        add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_STANDARD 17)
        target_include_directories(${target} SYSTEM PUBLIC ${root}/${arg_INCLUDE})
        target_compile_definitions(${target} PUBLIC ${arg_DEFINES} PRIVATE ${arg_OWN_DEFINES})
        target_compile_options(${target} PRIVATE ${atlasbake_exact_floats})
        target_precompile_headers(${target} PRIVATE ${arg_PRELUDE})
    else()
        add_library(${target} INTERFACE)
        target_include_directories(${target} SYSTEM INTERFACE ${root}/${arg_INCLUDE})
    endif()
endfunction()

# A fused multiply-add rounds once where other processors round twice, and would change the bytes of a bake.
set(atlasbake_exact_floats $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

if(ATLASBAKE_EXTRAS)
    atlasbake_dependency(stb HEADER stb_image.h INCLUDE .
        GIT https://github.com/nothings/stb 31c1ad37456438565541f4919958214b6e762fb4)
    atlasbake_dependency(json HEADER nlohmann/json.hpp INCLUDE single_include
        GIT https://github.com/nlohmann/json v3.11.3)
    atlasbake_dependency(zstd HEADER zstd.h LIBRARY zstd INCLUDE lib DEFINES ZSTD_DISABLE_ASM
        GIT https://github.com/facebook/zstd v1.5.6 SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c)
endif()

if(NOT ATLASBAKE_RUNTIME_ONLY)
    find_package(Threads REQUIRED)
    atlasbake_dependency(cli11 HEADER CLI/App.hpp INCLUDE include GIT https://github.com/CLIUtils/CLI11 v2.7.2)
    atlasbake_dependency(fmt HEADER fmt/format.h INCLUDE include GIT https://github.com/fmtlib/fmt 12.2.0)
    atlasbake_dependency(tinyobj HEADER tiny_obj_loader.h INCLUDE . GIT https://github.com/tinyobjloader/tinyobjloader v2.0.0rc13)
    atlasbake_dependency(xxhash HEADER xxhash.h INCLUDE . GIT https://github.com/Cyan4973/xxHash v0.8.2)
    atlasbake_dependency(deflate HEADER libdeflate.h LIBRARY deflate INCLUDE .
        GIT https://github.com/ebiggers/libdeflate v1.25 SOURCES lib/*.c lib/*/*.c)
    atlasbake_dependency(utf8proc HEADER utf8proc.h LIBRARY utf8proc INCLUDE . DEFINES UTF8PROC_STATIC
        GIT https://github.com/JuliaStrings/utf8proc v2.11.3 SOURCES utf8proc.c)
    atlasbake_dependency(pcre2 HEADER pcre2.h LIBRARY pcre2-8 INCLUDE src DEFINES PCRE2_STATIC
        GIT https://github.com/PCRE2Project/pcre2 pcre2-10.47 SOURCES src/pcre2_*.c
        EXCLUDE "pcre2_(dftables|fuzzsupport|jit_test|jit_match|jit_misc|printint|ucptables).c"
        OWN_DEFINES HAVE_CONFIG_H PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE
        COPY src/pcre2.h.generic src/pcre2.h src/config.h.generic src/config.h
             src/pcre2_chartables.c.dist src/pcre2_chartables.c)

    atlasbake_dependency(highway HEADER hwy/highway.h LIBRARY hwy INCLUDE . DEFINES HWY_STATIC_DEFINE
        GIT https://github.com/google/highway 1.4.0 SOURCES hwy/abort.cc hwy/per_target.cc hwy/targets.cc)

    # Its sources differ by system, so a download is built by its own CMake files, which stay out of `all` and `install`.
    find_path(ATLASBAKE_uv_INCLUDE uv.h)
    find_library(ATLASBAKE_uv_LIBRARY NAMES uv_a uv)  # the static one, where there is one, adds nothing to the start
    mark_as_advanced(ATLASBAKE_uv_INCLUDE ATLASBAKE_uv_LIBRARY)
    add_library(atlasbake_uv INTERFACE)
    if(ATLASBAKE_uv_INCLUDE AND ATLASBAKE_uv_LIBRARY)
        target_include_directories(atlasbake_uv SYSTEM INTERFACE ${ATLASBAKE_uv_INCLUDE})
        target_link_libraries(atlasbake_uv INTERFACE ${ATLASBAKE_uv_LIBRARY} ${CMAKE_DL_LIBS})
    else()
        FetchContent_Declare(atlasbake_uv GIT_REPOSITORY https://github.com/libuv/libuv GIT_TAG v1.52.1 GIT_SHALLOW ON
            GIT_CONFIG advice.detachedHead=false SOURCE_SUBDIR not-configured)
        FetchContent_MakeAvailable(atlasbake_uv)
        set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)  # or its option() would ignore the next line, with a warning
        set(LIBUV_BUILD_SHARED OFF)
        add_subdirectory(${atlasbake_uv_SOURCE_DIR} ${atlasbake_uv_BINARY_DIR} EXCLUDE_FROM_ALL)
        target_include_directories(atlasbake_uv SYSTEM INTERFACE ${atlasbake_uv_SOURCE_DIR}/include)
        target_link_libraries(atlasbake_uv INTERFACE uv_a)
    endif()

    if(ATLASBAKE_ASTC)
        find_package(astcenc QUIET)  # Debian's, which knows how its functions are named
        if(TARGET astcenc::astcenc)
            add_library(atlasbake_astcenc INTERFACE)
            target_link_libraries(atlasbake_astcenc INTERFACE astcenc::astcenc)
        else()
            atlasbake_dependency(astcenc HEADER astcenc.h LIBRARY astcenc-static INCLUDE Source
                GIT https://github.com/ARM-software/astc-encoder 5.6.0 SOURCES Source/astcenc_*.cpp
                PRELUDE ${CMAKE_CURRENT_LIST_DIR}/astcenc_math.hpp)
        endif()
    endif()
endif()

if(ATLASBAKE_TESTS)
    atlasbake_dependency(doctest HEADER doctest/doctest.h INCLUDE . GIT https://github.com/doctest/doctest v2.5.2)
endif()
