name: atlasbake check
description: Checks a mod's or a pack's textures and models, and annotates the pull request. For Ubuntu runners.
inputs:
  arguments:
    description: What follows `atlasbake check`, split at spaces. Without a pack, atlasbake.json is read.
    default: --strict
runs:
  using: composite
  steps:
    - name: Name the version
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../../.."
        echo "hash=$(find CMakeLists.txt cmd src -type f | sort | xargs cat | sha256sum | cut -c-16)" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/atlasbake/atlasbake
        key: atlasbake-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - name: Build
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cmake -S "$GITHUB_ACTION_PATH/../../.." -B "$RUNNER_TEMP/atlasbake" -DATLASBAKE_TESTS=OFF -DATLASBAKE_ASTC=OFF
        cmake --build "$RUNNER_TEMP/atlasbake" --target atlasbake -j "$(nproc)"
    - name: Check
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        read -ra arguments <<< "$ARGUMENTS"
        "$RUNNER_TEMP/atlasbake/atlasbake" check --report github "${arguments[@]}"
