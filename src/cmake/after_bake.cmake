# Run by atlasbake_add_atlas() after each bake, in the target's build folder, to fit the depfile to CMake's Makefiles.
cmake_minimum_required(VERSION 3.21...3.25)

# Only the first rule is kept, since CMake writes the empty ones itself.
file(READ "${DEPFILE}" rule)
string(FIND "${rule}" "\n\n" end)
string(SUBSTRING "${rule}" 0 ${end} rule)

# CMake would pass a colon on to Make unescaped, and stop the build. A file that never exists is safe.
string(REGEX REPLACE "\n  [^\n]*\\\\:([^\n]*[^\n \\\\])?" "\n  atlasbake-always-stale" rule "${rule}")

# Make does not watch byproducts, and deleting one must bake again.
string(REPLACE "|" ";" products "${PRODUCTS}")
foreach(path IN LISTS products)
    string(REPLACE " " "\\ " path "${path}")
    string(REPLACE "$" "$$" path "${path}")
    string(APPEND rule " \\\n  ${path}")
endforeach()
file(WRITE "${DEPFILE}" "${rule}\n")

# CMake only ever adds to this cache of the depfile, so a deleted input would bake for ever.
file(REMOVE "${TARGET_FOLDER}/compiler_depend.internal")
