// Shared libraries that are loaded on first use, so that they do not slow the start of other runs.
//
//     #define WEBP_FUNCTIONS(X) X(WebPGetInfo) X(WebPDecodeRGBA)
//     LAZY_LIBRARY(webp, WEBP_FUNCTIONS);
//     ... webp_load() && webp.WebPGetInfo(...)
//
// The name is the linker's, as in -lwebp, with an underscore for each hyphen or dot. The build
// finds these lines, and asks the linker which version of each library the headers belong to.
#pragma once

#include <stddef.h>

#include "sonames.h"

#define LAZY_FIELD(function) typeof(function) *function;
#define LAZY_NAME(function) #function,

#define LAZY_LIBRARY(name, FUNCTIONS)                                                              \
    static struct {                                                                                \
        FUNCTIONS(LAZY_FIELD)                                                                      \
    } name;                                                                                        \
    static bool name##_load()                                                                      \
    {                                                                                              \
        static const char *const NAMES[] = { FUNCTIONS(LAZY_NAME) nullptr };                       \
        static bool is_loaded;                                                                     \
        return is_loaded || (is_loaded = library_load(SONAME_##name, NAMES, &(name)));             \
    }                                                                                              \
    static_assert(sizeof(name) > 0, "it needs a function")

// Fills `table` with a pointer to each of the functions; nullptr ends their names.
bool library_load(const char *soname, const char *const *functions, void *table);
