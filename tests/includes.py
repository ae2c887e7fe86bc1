"""Fails if a file uses a standard name whose header neither it nor a header of ours that it includes asks for.

Each standard library includes other headers by the way, so such a file compiles only until the next compiler.
"""

import functools
import re
import sys
from pathlib import Path

STANDARD = {
    "algorithm": "all_of any_of none_of binary_search clamp copy copy_n count count_if equal fill fill_n find find_if "
    "for_each generate_n lower_bound upper_bound max min minmax max_element min_element nth_element replace reverse "
    "sort stable_sort transform unique",
    "array": "array",
    "atomic": "atomic",
    "bit": "bit_cast bit_ceil bit_width countr_zero has_single_bit popcount",
    "charconv": "from_chars to_chars",
    "chrono": "chrono",
    "cmath": "ceil floor fmod isfinite log10 lround round sqrt trunc",
    "cstdint": r"u?int\d+_t u?intptr_t",
    "cstdio": "FILE fopen fprintf fputs fwrite printf puts",
    "cstdlib": "abort free getenv malloc strtod",
    "cstring": "memcmp memcpy memset strerror strlen",
    "deque": "deque",
    "exception": "exception_ptr current_exception",
    "filesystem": "filesystem",
    "functional": "function",
    "iterator": "back_inserter make_move_iterator make_reverse_iterator",
    "limits": "numeric_limits",
    "map": "map multimap",
    "memory": "make_shared make_unique shared_ptr unique_ptr",
    "mutex": "call_once lock_guard mutex unique_lock",
    "new": "bad_alloc nothrow",
    "numeric": "accumulate gcd iota lcm partial_sum",
    "optional": "nullopt optional",
    "set": "set",
    "span": "span",
    "stdexcept": "runtime_error",
    "string": "string to_string",
    "string_view": "string_view",
    "system_error": "errc error_code system_error",
    "thread": "thread this_thread",
    "tuple": "tie tuple",
    "type_traits": r"is_\w+_v \w+_reference_t enable_if_t type_identity_t",
    "unordered_map": "unordered_map unordered_multimap",
    "unordered_set": "unordered_set",
    "utility": "exchange pair",
    "vector": "vector",
}
MACROS = {"cstdint": r"\b(SIZE|U?INT\d+)_MAX\b", "climits": r"\bU?INT_MAX\b"}
USES = [(header, rf"\bstd::(ranges::)?({names.replace(' ', '|')})\b") for header, names in STANDARD.items()]
FOLDERS = [Path(__file__).parents[1] / name for name in ("src", "src/runtime/include", "src/runtime_extras/include")]


@functools.cache
def included(path: Path) -> set[str]:
    names = set(re.findall(r'^#include [<"](.+?)[>"]', path.read_text(encoding="utf-8"), re.MULTILINE))
    ours = [folder / name for name in names for folder in (path.parent, *FOLDERS) if (folder / name).is_file()]
    return names.union(*map(included, ours))


def lacking(path: Path) -> list[str]:
    # A kernel's file is part of kernels.cpp.
    headers = included(path.with_name("kernels.cpp") if path.name.endswith("-inl.hpp") else path)
    text = path.read_text(encoding="utf-8")
    return sorted({header for header, use in [*USES, *MACROS.items()] if re.search(use, text)} - headers)


if __name__ == "__main__":
    faults = [f"{name}: include <{header}>" for name in sys.argv[1:] for header in lacking(Path(name))]
    sys.exit("\n".join(faults) or 0)
