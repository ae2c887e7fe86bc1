name: atlasbake check
description: Checks a mod's or a pack's textures and models, and annotates the pull request. For Ubuntu runners.
inputs:
  arguments:
    description: What follows `atlasbake check`, split at spaces and line ends. Without a pack, atlasbake.json is read.
    default: --strict
runs:
  using: composite
  steps:
    - name: Take the release
      id: release
      shell: bash
      env:
        REPOSITORY: ${{ github.server_url }}/${{ github.action_repository || github.repository }}
      run: |
        if python3 -B "$GITHUB_ACTION_PATH/../../../src/packaging/released.py" "$REPOSITORY" "$RUNNER_TEMP/atlasbake"; then
          echo "taken=true" >> "$GITHUB_OUTPUT"
        fi
    - name: Name the version
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../../.."
        echo "hash=$(find CMakeLists.txt cmd src -type f | sort | xargs cat | sha256sum | cut -c-16)" >> "$GITHUB_OUTPUT"
    - name: Restore the build
      id: cache
      if: steps.release.outputs.taken != 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/atlasbake/atlasbake
        key: atlasbake-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - name: Build
      id: build
      if: steps.release.outputs.taken != 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cmake -S "$GITHUB_ACTION_PATH/../../.." -B "$RUNNER_TEMP/atlasbake" -DATLASBAKE_TESTS=OFF -DATLASBAKE_ASTC=OFF
        cmake --build "$RUNNER_TEMP/atlasbake" --target atlasbake -j "$(nproc)"
    # It comes before the check, so that a project whose check fails does not compile again.
    - name: Save the build
      if: steps.build.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/atlasbake/atlasbake
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - name: Check
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        read -ra arguments <<< "${ARGUMENTS//$'\n'/ }"
        "$RUNNER_TEMP/atlasbake/atlasbake" check --report github "${arguments[@]}"
