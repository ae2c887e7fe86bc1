# One library per folder. What each may use is what it links here.

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The runtime's libraries are public, and C++17.
function(atlasbake_public_library target kind folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(atlasbake_${target} ${kind} ${sources})
    add_library(atlasbake::${target} ALIAS atlasbake_${target})
    set_target_properties(atlasbake_${target} PROPERTIES EXPORT_NAME ${target} CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
    target_include_directories(atlasbake_${target}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${folder}/include>
        PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${generated})
    target_compile_options(atlasbake_${target} PRIVATE $<TARGET_PROPERTY:atlasbake_warnings,INTERFACE_COMPILE_OPTIONS>)
    target_compile_definitions(atlasbake_${target} PRIVATE $<$<PLATFORM_ID:Windows>:NOMINMAX>)
endfunction()

file(READ runtime/atlasbake.glsl glsl)
string(REGEX REPLACE " *//[^\n]*" "" glsl "${glsl}")  # every engine would carry the comments and the spaces
string(REGEX REPLACE "\n[ \n]+" "\n" glsl "${glsl}")
string(REGEX REPLACE " *([-+*/%<>=!&|^,;{}?:]) *" "\\1" glsl "${glsl}")
file(CONFIGURE OUTPUT ${generated}/atlasbake.glsl.inc CONTENT "R\"glsl(${glsl})glsl\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/atlasbake.glsl)

atlasbake_public_library(runtime STATIC runtime)
target_compile_features(atlasbake_runtime PUBLIC cxx_std_17)

# The same runtime as a shared library that exports only the C interface, for other languages.
atlasbake_public_library(c SHARED runtime)
target_compile_definitions(atlasbake_c PRIVATE ATLASBAKE_EXPORT)
set_target_properties(atlasbake_c PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON SOVERSION 1)
if(NOT ATLASBAKE_INSTALL)
    set_target_properties(atlasbake_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(ATLASBAKE_EXTRAS)
    atlasbake_public_library(runtime_extras STATIC runtime_extras)
    target_link_libraries(atlasbake_runtime_extras PUBLIC atlasbake_runtime
        PRIVATE $<BUILD_INTERFACE:atlasbake_stb> $<BUILD_INTERFACE:atlasbake_json> $<BUILD_INTERFACE:atlasbake_zstd>)
    # stb defines static functions that we do not call.
    target_compile_options(atlasbake_runtime_extras PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-unused-function>)
endif()

if(ATLASBAKE_RUNTIME_ONLY)
    return()
endif()

# The baker's libraries are private, and C++20.
function(atlasbake_library folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/platform_[a-z]+\\.cpp$")
    string(REPLACE "/" "_" target atlasbake_${folder})
    add_library(${target} STATIC ${sources})
    target_link_libraries(${target} PUBLIC ${ARGN})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${ATLASBAKE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

atlasbake_library(base atlasbake_warnings Threads::Threads atlasbake_deflate atlasbake_xxhash atlasbake_utf8proc
    atlasbake_fmt atlasbake_json)
target_sources(atlasbake_base PRIVATE base/platform_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp)
if(NOT WIN32)
    find_package(Iconv REQUIRED)
    target_link_libraries(atlasbake_base PRIVATE Iconv::Iconv)
endif()
target_compile_features(atlasbake_base PUBLIC cxx_std_20)
target_include_directories(atlasbake_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(atlasbake_base PUBLIC $<$<PLATFORM_ID:Windows>:NOMINMAX>)
target_compile_options(atlasbake_base PUBLIC ${atlasbake_exact_floats})

atlasbake_library(content atlasbake_base)
atlasbake_library(config atlasbake_content atlasbake_runtime)
atlasbake_library(packs atlasbake_content)
atlasbake_library(catalog atlasbake_packs)

file(GLOB game_folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS games/*)
foreach(folder IN LISTS game_folders)
    atlasbake_library(${folder} atlasbake_packs)
endforeach()
list(TRANSFORM game_folders REPLACE "/" "_" OUTPUT_VARIABLE games)
list(TRANSFORM games PREPEND atlasbake_ OUTPUT_VARIABLE game_libraries)
target_link_libraries(atlasbake_games_java PRIVATE atlasbake_pcre2 atlasbake_tinyobj)
atlasbake_library(layout atlasbake_base atlasbake_runtime atlasbake_stb)
target_compile_options(atlasbake_layout PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-unused-function>)

atlasbake_library(image atlasbake_base atlasbake_stb atlasbake_highway)
target_compile_options(atlasbake_image PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-unused-function>)
# Unoptimised vector kernels are too slow to bake with, even in a game's debug build.
target_compile_options(atlasbake_image PRIVATE $<$<AND:$<CONFIG:Debug>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-Og>)
# Highway 1.0 marks its NEON functions +crypto, and GCC then cannot inline them into an implicit constructor. The kernels
# use none of those instructions.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(image/kernels.cpp PROPERTIES COMPILE_OPTIONS -march=armv8-a+crypto)
endif()
if(ATLASBAKE_ASTC)
    target_compile_definitions(atlasbake_image PUBLIC ATLASBAKE_HAVE_ASTC)
    target_link_libraries(atlasbake_image PRIVATE atlasbake_astcenc)
endif()

atlasbake_library(textures atlasbake_config atlasbake_packs atlasbake_image)
atlasbake_library(formats atlasbake_runtime atlasbake_image atlasbake_zstd)
atlasbake_library(checks atlasbake_catalog atlasbake_textures atlasbake_layout atlasbake_formats)
atlasbake_library(report atlasbake_runtime_extras atlasbake_formats)
atlasbake_library(bake atlasbake_checks atlasbake_report ${game_libraries})
target_link_libraries(atlasbake_bake PRIVATE atlasbake_uv)

# A cache holds good only for the release and the image decoder that filled it.
get_target_property(stb_folder atlasbake_stb INTERFACE_INCLUDE_DIRECTORIES)
file(MD5 ${stb_folder}/stb_image.h stb_digest)
target_compile_definitions(atlasbake_textures PRIVATE ATLASBAKE_MAKER="${PROJECT_VERSION}-${stb_digest}")

# -O3 takes twice as long to compile, and only pixels repay it. What runs for each file gets -O2.
set(gnu_release $<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>)
foreach(folder base content packs catalog textures layout formats bake ${games})
    target_compile_options(atlasbake_${folder} PRIVATE $<${gnu_release}:-O2>)
endforeach()
foreach(folder config checks report runtime_extras)
    target_compile_options(atlasbake_${folder} PRIVATE $<${gnu_release}:-O1>)
endforeach()

# These set macros for the headers that they include.
set_source_files_properties(base/strings.cpp base/platform_windows.cpp image/kernels.cpp bake/watch.cpp layout/packed.cpp
    games/java/obj.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_include_directories(atlasbake_report PRIVATE ${generated})
file(GLOB page_files CONFIGURE_DEPENDS report/page/*.js report/page/*.css report/page/*.html loaders/js/selection.js)
set(page_table "")
foreach(path IN LISTS page_files)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    string(APPEND page_table "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${generated}/page_files.inc CONTENT "@page_table@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
