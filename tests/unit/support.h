// What the unit tests share. None of them starts GL.
#pragma once

#include "base/error.h"
#include "canvas/canvas.h"
#include "canvas/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

// cmocka.h needs the four above first, and has a fail() of its own.
#include <cmocka.h>
#undef fail

#define TEST(name) static void name(void **)

#define RUN_TESTS(...)                                                                             \
    int main()                                                                                     \
    {                                                                                              \
        const struct CMUnitTest tests[] = { __VA_ARGS__ };                                         \
        return cmocka_run_group_tests(tests, nullptr, nullptr);                                    \
    }
#define T cmocka_unit_test

// Unlike cmocka's own, it fails for NaN.
#define assert_near(actual, expected, margin)                                                      \
    check_near(actual, expected, margin, __FILE__, __LINE__)

// Checks that the recorded error holds these words.
#define assert_error(words) check_error(words, __FILE__, __LINE__)
#define assert_fails(call, words) (assert_false(call), assert_error(words))

#define assert_dies(statement, words)                                                              \
    do {                                                                                           \
        die_set_handler(escape_death);                                                             \
        if (setjmp(before_death) == 0) {                                                           \
            statement;                                                                             \
            (fail)("it did not die");                                                              \
        }                                                                                          \
        die_set_handler(nullptr);                                                                  \
        assert_error(words);                                                                       \
    } while (0)

extern jmp_buf before_death;
void escape_death();
void check_near(double actual, double expected, double margin, const char *file, int line);
void check_error(const char *words, const char *file, int line);

// Begins a frame of 200x100 pixels.
FbCanvas *fresh_canvas();
// Runs of colour, gradients and noise, which between them exercise every path of a compressor.
Image random_image(FbRandom *random, int width, int height, bool has_alpha);
