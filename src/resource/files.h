// The files that a run reads to make its picture. Their content is part of the recipe's identity.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct {
    const char *folder; // where the scene's relative paths start; nullptr for the current folder
    uint64_t hash;      // of all the content so far
} InputFiles;

// As file_read() and file_read_text(). `path` is used as it is.
bool input_read(InputFiles *files, const char *path, size_t limit, Bytes *contents);
char *input_read_text(InputFiles *files, const char *path, size_t limit);

// The same for a file that someone else is about to read, of any size.
bool input_add_file(InputFiles *files, const char *path);

// For a file that is read in some other way. Call protect_input() before reading it, so that no
// output replaces it and --watch knows of it even if it is missing.
void input_add_content(InputFiles *files, const void *content, size_t size);
