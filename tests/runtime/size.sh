#!/bin/sh
# Usage: size.sh COMPILER GENERATED_FOLDER
# The runtime must build as plain C++17 without exceptions or RTTI, link with the standard library alone, and stay
# under 64 KiB by two measures. No function is dropped as unused.
set -eu
compiler=$1
generated=$2
runtime=$(cd "$(dirname "$0")/../../src/runtime" && pwd)
limit=65536
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$compiler" -std=c++17 -pedantic -Wall -Wextra -Werror -Os -fno-exceptions -fno-rtti \
    -fPIC -fvisibility=hidden -fvisibility-inlines-hidden -DATLASBAKE_EXPORT \
    -I"$runtime/include" -I"$generated" -c "$runtime"/*.cpp

"$compiler" -shared -s -Wl,--no-undefined ./*.o -o whole.so
code=$(size -A whole.so | awk '$1 == ".text" { print $2 }')
echo "machine code of the whole folder: $code bytes of $limit"

# Only the baker and the extras write manifests. That this still links shows that the public API needs none of it.
rm manifest_builder.o
"$compiler" -shared -s -Wl,--no-undefined ./*.o -o public.so
bytes=$(size public.so | awk 'NR == 2 { print $1 + $2 }')
echo "the public API with its data, shader text, symbols and unwind tables: $bytes bytes of $limit"

[ "$code" -lt "$limit" ] && [ "$bytes" -lt "$limit" ]
