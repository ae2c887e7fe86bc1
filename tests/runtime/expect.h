/* The one assertion of these small programs, for C and C++. */
#ifndef ATLASBAKE_TESTS_EXPECT_H
#define ATLASBAKE_TESTS_EXPECT_H

/* NOLINTBEGIN(modernize-*): this is C */
#include <stdio.h>
#include <stdlib.h>

static inline void expect_at(int holds, const char* condition, const char* file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    exit(1);
}
/* NOLINTEND(modernize-*) */

#define EXPECT(condition) expect_at((condition) ? 1 : 0, #condition, __FILE__, __LINE__)

#endif
