# shellcheck shell=bash disable=SC2034
# What the scripts in this folder share.

build_packages=(g++ cmake make libcli11-dev nlohmann-json3-dev libstb-dev libdeflate-dev libxxhash-dev libhwy-dev
    libzstd-dev libutf8proc-dev libastcenc-dev libfmt-dev libpcre2-dev libuv1-dev libtinyobjloader-dev)
unit_test_packages=(ninja-build doctest-dev libegl1-mesa-dev libgl-dev libgles-dev libgl1-mesa-dri)
test_packages=("${unit_test_packages[@]}" libglfw3-dev xvfb chromium python3-pytest python3-pytest-xdist python3-numpy
    python3-pil python3-jsonschema python3-yaml python3-zstandard git pkg-config dpkg-dev file zip zsh groff-base
    ca-certificates time python3-pyglet python3-opengl python3-moderngl python3-pip python3-setuptools python3-wheel
    libvulkan-dev glslang-tools mesa-vulkan-drivers vulkan-validationlayers)
libcxx_packages=(clang-19 libc++-19-dev libc++abi-19-dev)

need_packages() {
    local missing=() package sudo=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so install the equivalents of these yourself: $*" >&2
        return
    fi
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_node_modules() {
    command -v npm >/dev/null || need_packages nodejs npm
    [ tests/node_modules -nt tests/package-lock.json ] || npm --prefix tests ci --no-audit --no-fund --loglevel error
}

# need_gnu_iconv <conda platform>, which sets the CMake options `gnu_iconv`
# glibc's iconv loads each encoding from a shared library, which neither a static program nor a cross compiler has.
need_gnu_iconv() {
    local prefix=$PWD/build/iconv/$1
    [ -d "$prefix" ] || micromamba create --quiet --yes --prefix "$prefix" --platform "$1" --no-deps -c conda-forge libiconv=1.18
    gnu_iconv=(-DIconv_IS_BUILT_IN=OFF -DIconv_INCLUDE_DIR="$prefix/include" -DIconv_LIBRARY="$prefix/lib/libiconv.a")
}

configure() {
    cmake -S . -B "$1" -G Ninja --log-level=WARNING -DATLASBAKE_UNITY=ON "${@:2}"
}
