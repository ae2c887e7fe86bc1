// src/base, on values in memory.
#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "base/globs.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace atlasbake::test {

TEST_CASE("globs") {
    using base::glob_matches;
    CHECK((glob_matches("*_leaves", "trees/oak_leaves") && glob_matches("a*b*c", "abxbc") &&
           glob_matches("caf?", "café")));
    CHECK((glob_matches("[!a-c]x", "dx") && glob_matches("[", "[") && glob_matches(base::glob_for("a[*]?"), "a[*]?")));
    CHECK_FALSE((glob_matches("a*b", "abc") || glob_matches("?", "") || glob_matches(base::glob_for("a*"), "ab")));
    CHECK_FALSE(glob_matches("*a*a*a*a*a*a*a*a*a*a*b", std::string(5000, 'a')));
}

TEST_CASE("text: every system converts the promised encodings alike") {
    using base::Charset, base::to_utf8;
    using namespace std::string_view_literals;
    CHECK(to_utf8("café") == "café");
    CHECK(to_utf8("café", Charset::dos) == "café");
    CHECK(to_utf8("\x93\xE9\x80\x94") == "“é€”");
    CHECK(to_utf8("\x82\xE1\\\xDB", Charset::dos) == "éß\\█");
    CHECK(to_utf8("a\0\x3D\xD8\x00\xDE"sv, Charset::utf16_little) == "a😀");
    CHECK(to_utf8("\0a\xD8\x3D\xDE\x00"sv, Charset::utf16_big) == "a😀");
    CHECK(to_utf8("", Charset::utf16_big).empty());
}

TEST_CASE("text: bytes that mean nothing do not hide what follows them") {
    using base::Charset, base::to_utf8;
    using namespace std::string_view_literals;
    // Windows-1252 leaves these two out, but file names that differ in them must stay apart.
    CHECK(to_utf8("\x81x\x9D") == "\xC2\x81x\xC2\x9D");
    CHECK(to_utf8("\xD8\x3D\0x\xD8\x3D\xDE"sv, Charset::utf16_big) == "\xEF\xBF\xBDx\xEF\xBF\xBD");
    CHECK(base::Text({}, base::as_bytes("\xEF\xBB\xBFx\xE9\r\n")).content() == "xé\n");
}

}  // namespace atlasbake::test
