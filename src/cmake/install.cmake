# Lists what `cmake --install` lays out, and how CPack packages it. The result works from any prefix.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(staged ${PROJECT_BINARY_DIR}/package)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/atlasbake)

install(TARGETS atlasbake_runtime atlasbake_c EXPORT atlasbake INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src/runtime/include/ TYPE INCLUDE)
install(FILES src/runtime/atlasbake.glsl src/runtime/atlasbake.wgsl DESTINATION ${CMAKE_INSTALL_DATADIR}/atlasbake)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/atlasbake)
set(pkg_config_modules atlasbake)

if(ATLASBAKE_EXTRAS)
    install(TARGETS atlasbake_runtime_extras EXPORT atlasbake INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY src/runtime_extras/include/ TYPE INCLUDE)
    list(APPEND pkg_config_modules atlasbake-extras)
    # The static library needs zstd at link time, so a downloaded one goes along.
    get_target_property(zstd_kind atlasbake_zstd TYPE)
    if(zstd_kind STREQUAL "STATIC_LIBRARY")
        install(FILES $<TARGET_FILE:atlasbake_zstd> TYPE LIB)
        set(zstd_library atlasbake_zstd)
    else()
        set(zstd_library zstd)
    endif()
endif()

# The program prints its own manuals, so they cannot fall behind its flags.
function(atlasbake_install_document kind name folder)
    install(CODE "
        execute_process(COMMAND [==[$<TARGET_FILE:atlasbake>]==] docs ${kind}
                        OUTPUT_FILE [==[${staged}/${name}]==] COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${staged}/${name} DESTINATION ${folder})
endfunction()

if(NOT ATLASBAKE_RUNTIME_ONLY)
    install(TARGETS atlasbake EXPORT atlasbake)
    if(NOT CMAKE_CROSSCOMPILING)
        atlasbake_install_document(man atlasbake.1 ${CMAKE_INSTALL_MANDIR}/man1)
        atlasbake_install_document(bash atlasbake ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
        atlasbake_install_document(zsh _atlasbake ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
    endif()
endif()

install(EXPORT atlasbake NAMESPACE atlasbake:: FILE atlasbake-targets.cmake DESTINATION ${package_folder})
configure_file(${CMAKE_CURRENT_LIST_DIR}/atlasbake-config.cmake.in ${staged}/atlasbake-config.cmake @ONLY)
write_basic_package_version_file(${staged}/atlasbake-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${staged}/atlasbake-config.cmake ${staged}/atlasbake-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/atlasbake_add_atlas.cmake ${CMAKE_CURRENT_LIST_DIR}/after_bake.cmake
        DESTINATION ${package_folder})

foreach(folder BINDIR INCLUDEDIR)
    file(RELATIVE_PATH lib_to_${folder} ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_${folder}})
endforeach()
foreach(module IN LISTS pkg_config_modules)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${module}.pc.in ${staged}/${module}.pc @ONLY)
    install(FILES ${staged}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(CPACK_PACKAGE_VENDOR atlasbake)
    set(CPACK_PACKAGE_CONTACT "The atlasbake project" CACHE STRING "The maintainer that the .deb names")
    set(CPACK_PACKAGE_DESCRIPTION
        "Bakes block definitions and texture packs into GPU-ready texture arrays,\nand loads them into OpenGL.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    if(zstd_library STREQUAL "zstd")
        set(CPACK_DEBIAN_PACKAGE_SUGGESTS libzstd-dev)
    endif()
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
