# Run by atlasbake_add_atlas() after each bake, to fit the depfile to the generator.
cmake_minimum_required(VERSION 3.21...3.25)

# Deleting an output must bake again. Only the manifest knows the images' names, so they join the depfile.
file(READ "${STEM}.json" manifest)
string(JSON images GET "${manifest}" images)
cmake_path(GET STEM FILENAME name)
string(LENGTH "${name}" name_length)
set(outputs "")
string(JSON image_count LENGTH "${images}")
math(EXPR last_image "${image_count} - 1")
foreach(image RANGE ${last_image})
    string(JSON file_count LENGTH "${images}" ${image} files)
    math(EXPR last_file "${file_count} - 1")
    foreach(index RANGE ${last_file})
        string(JSON file GET "${images}" ${image} files ${index})
        string(SUBSTRING "${file}" ${name_length} -1 ending)
        list(APPEND outputs "${STEM}${ending}")
    endforeach()
endforeach()
set(optional "${STEM}.animation.png" "${STEM}.html")
if(NOT GENERATOR MATCHES "Ninja")  # Ninja watches the byproducts itself, and would see a cycle
    list(APPEND outputs "${STEM}.atlas" "${STEM}.json" "${HEADER}")
    list(APPEND optional "${WORK}/embedded.cpp")
endif()
foreach(path IN LISTS optional)
    if(EXISTS "${path}")
        list(APPEND outputs "${path}")
    endif()
endforeach()

set(lines "")
foreach(path IN LISTS outputs)
    # The script runs in the folder that the depfile's paths are relative to.
    file(RELATIVE_PATH path "${CMAKE_CURRENT_BINARY_DIR}" "${path}")
    string(REGEX REPLACE "([ #])" "\\\\\\1" path "${path}")
    string(REPLACE "$" "$$" path "${path}")
    string(APPEND lines " \\\n  ${path}")
endforeach()

# Only the first rule is kept: Ninja and CMake need no empty ones to survive a deleted input.
file(READ "${WORK}/inputs.d" rule)
string(FIND "${rule}" "\n\n" end)
string(SUBSTRING "${rule}" 0 ${end} rule)

if(GENERATOR MATCHES "Make")
    # CMake would pass a colon on to Make unescaped, and stop the build. A file that never exists is safe.
    string(REGEX REPLACE "\n  [^\n]*\\\\:([^\n]*[^\n \\\\])?" "\n  atlasbake-always-stale" rule "${rule}")
    # CMake only ever adds to this cache of the depfile, so a deleted input would bake for ever.
    file(REMOVE "${TARGET_FOLDER}/compiler_depend.internal")
endif()
file(WRITE "${WORK}/inputs.d" "${rule}${lines}\n")
