# A GitHub Actions workflow for a game's repository: copy it to .github/workflows/.
# It expects an atlasbake.json there. Set ATLASBAKE_DEB below to the address of a package made by cpack. It stands in
# this file because a pull request from a fork cannot read the repository's variables.
name: assets
on: pull_request
permissions:
  contents: read
env:
  ATLASBAKE_DEB: https://example.com/atlasbake_1.0.0_amd64.deb

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install atlasbake
        run: |
          apt-get update && apt-get install -y curl git
          curl -fsSL "$ATLASBAKE_DEB" -o /tmp/atlasbake.deb && apt-get install -y /tmp/atlasbake.deb
      - uses: actions/checkout@v5

      # Annotates the pull request. Add --baseline known.json to fail on new problems only.
      - name: Check
        run: atlasbake check --strict --report github

      - uses: actions/checkout@v5
        with:
          path: .before
          ref: ${{ github.base_ref }}

      # Block-compressed tiles are encoded once, and reused by both bakes below and by later runs.
      - uses: actions/cache@v5
        with:
          path: .bake-cache
          key: atlasbake-${{ github.sha }}
          restore-keys: atlasbake-

      # diff exits with 1 when something changed, which is no failure here.
      - name: Summarise the changes
        run: |
          if [ ! -f .before/atlasbake.json ]; then
            echo "This is the first atlas, so there is nothing to compare." >> "$GITHUB_STEP_SUMMARY"
            exit
          fi
          atlasbake bake -q --cache .bake-cache --config .before/atlasbake.json -o before/blocks
          atlasbake bake -q --cache .bake-cache -o after/blocks
          atlasbake diff before/blocks.atlas after/blocks.atlas --report markdown >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
