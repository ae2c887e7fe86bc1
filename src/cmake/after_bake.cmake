# Run by atlasbake_add_atlas() after each bake, in the target's build folder, so that deleting an output bakes again.
cmake_minimum_required(VERSION 3.21...3.25)

# Only the first rule is kept, since the build tools need no empty ones from us.
file(READ "${DEPFILE}" rule)
string(FIND "${rule}" "\n\n" end)
string(SUBSTRING "${rule}" 0 ${end} rule)

# A manifest starts with the images that the bake really wrote.
function(list_images result stem)
    file(READ "${stem}.json" manifest LIMIT 65536)
    string(REGEX REPLACE "\n  \"packs\":.*" "" manifest "${manifest}")
    string(REGEX MATCHALL "\n    {\"map\":\"[a-z]+\",\"container\":\"[a-z0-9]+" images "${manifest}")
    list(TRANSFORM images REPLACE ".*:\"([a-z]+)\",.*:\"([a-z0-9]+)" ".\\1.\\2")
    list(TRANSFORM images REPLACE "^[.]color" "")
    list(TRANSFORM images REPLACE "png" "mip0.png")
    list(TRANSFORM images PREPEND "${stem}")
    set(${result} "${images}" PARENT_SCOPE)
endfunction()

list_images(images "${STEM}")
if(EXISTS "${STEM}.icons.json")
    list_images(icon_files "${STEM}.icons")
    foreach(path IN LISTS icon_files ITEMS "${STEM}.icons.atlas" "${STEM}.icons.json")
        # What is missing was left by a bake that had --icons, and would make every build bake again.
        if(EXISTS "${path}")
            list(APPEND images "${path}")
        endif()
    endforeach()
endif()

string(REPLACE "|" ";" products "${PRODUCTS}")
list(REMOVE_ITEM images ${products})
if(GENERATOR MATCHES "Make")
    list(APPEND images ${products})  # Make does not watch byproducts

    # CMake would pass a colon on to Make unescaped, and stop the build. A file that never exists is safe.
    string(REGEX REPLACE "\n  [^\n]*\\\\:([^\n]*[^\n \\\\])?" "\n  atlasbake-always-stale" rule "${rule}")
    # CMake only ever adds to this cache of the depfile, so a deleted input would bake for ever.
    file(REMOVE "${TARGET_FOLDER}/compiler_depend.internal")
endif()
foreach(path IN LISTS images)
    string(REPLACE " " "\\ " path "${path}")
    string(REPLACE "$" "$$" path "${path}")
    string(APPEND rule " \\\n  ${path}")
endforeach()
file(WRITE "${DEPFILE}" "${rule}\n")
