# tests/run adds this to the sanitized builds, whose time otherwise goes mostly to reading the same standard headers.
# The release build does without, so that it still finds a missing include.
function(atlasbake_precompile)
    set(headers algorithm array chrono deque functional map memory mutex optional set span string thread unordered_map vector)
    list(TRANSFORM headers REPLACE ".+" "<\\0>")
    foreach(target atlasbake atlasbake_tests atlasbake_bake atlasbake_base atlasbake_formats atlasbake_image
                   atlasbake_packs atlasbake_report)
        target_precompile_headers(${target} PRIVATE ${headers})
    endforeach()
endfunction()
cmake_language(DEFER CALL atlasbake_precompile)
