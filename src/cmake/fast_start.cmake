# Loading the shared C++ library takes a fifth of a small bake, so the program does without it where it can. This sets
#   fast_start_flags    the program's link options
#   astc_on_demand      the library to load at run time, if astcenc is not to be linked
set(fast_start_flags "")
set(astc_on_demand "")

# Sanitizers intercept the shared library's functions.
string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
if(NOT ATLASBAKE_FAST_START OR ATLASBAKE_RUNTIME_ONLY OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
   OR "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}} ${CMAKE_EXE_LINKER_FLAGS}" MATCHES "-fsanitize")
    return()
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ ATLASBAKE_HAVE_STATIC_CXX)
if(NOT ATLASBAKE_HAVE_STATIC_CXX)
    return()
endif()
# libgcc stays shared: an exception from astcenc cannot pass from one unwinder to another.
set(fast_start_flags -static-libstdc++ LINKER:--gc-sections)

# Linking a shared astcenc would bring the C++ library back. It can be left for later if its functions have C names and
# the system's loader will find it.
if(TARGET astcenc::astcenc)
    get_target_property(astc_definitions astcenc::astcenc INTERFACE_COMPILE_DEFINITIONS)
    get_target_property(astc_file astcenc::astcenc LOCATION)
    get_filename_component(astc_folder ${astc_file} DIRECTORY)
    if(ASTCENC_DYNAMIC_LIBRARY IN_LIST astc_definitions AND astc_file MATCHES "\\.so\\."
       AND astc_folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
        set(astc_on_demand ${astc_file})
    endif()
endif()
