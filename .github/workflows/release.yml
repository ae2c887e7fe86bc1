name: release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git gh curl bzip2
      - run: curl -fsSL https://micro.mamba.pm/api/micromamba/linux-64/latest | tar -xj -C /usr/local bin/micromamba
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The action and the hook look for a release under the version in CMakeLists.txt.
      - name: Hold the tag to the version
        run: grep -F "project(atlasbake VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - run: src/packaging/build
      # The tests on real packs skip here, since those packs are not part of the project.
      - run: env -u CI tests/run archives
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          gh release create "$GITHUB_REF_NAME" build/dist/* --repo "$GITHUB_REPOSITORY" --title "atlasbake $GITHUB_REF_NAME"
          --notes "See docs/changelog.md for the changes, and docs/install.md for how to install."
