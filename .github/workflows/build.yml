name: build
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  # The tests on real packs skip here, since those packs are not part of the project.
  linux:
    strategy:
      fail-fast: false
      matrix:
        stage: [release, address, thread]
    runs-on: ubuntu-latest
    container: debian:13
    steps:
      - run: apt-get update && apt-get install -y git
      - uses: actions/checkout@v5
      - run: env -u CI tests/run ${{ matrix.stage }}

  # These download every library.
  other:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: cmake -B build -DATLASBAKE_EXAMPLES=OFF
      - run: cmake --build build --config Release --parallel 3
      - run: env -u CI ctest --test-dir build --build-config Release --output-on-failure
      - name: Bake the example game
        run: |
          cmake --install build --config Release --prefix installed
          installed/bin/atlasbake bake examples/game/blocks.mccpp -o out/blocks --encoding bc7 --preview
