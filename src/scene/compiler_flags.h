// What $CC, $CFLAGS and the compiler's search paths ask for, and how much of it decides a picture.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    GStrv program, flags;       // the words of $CC and of $CFLAGS
    GPtrArray *include_folders; // where headers are looked for, besides the system's folders
    GPtrArray *files;           // the further sources, objects and libraries that they name
    // Of defines and the like, but no path, so that unlike machines agree. 0 if there are none.
    uint64_t picture_hash;
    uint64_t whole_hash; // of every word, and the search paths
    bool has_operands;   // words of $CFLAGS that are no flags, such as further sources
} CompilerFlags;

bool compiler_flags_read(CompilerFlags *flags);
void compiler_flags_free(CompilerFlags *flags);
