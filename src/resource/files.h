// The files that a run reads to make its picture. Their content is part of the recipe's identity.
#pragma once

#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *folder; // where the scene's relative paths start; NULL for the current folder
    uint64_t hash;      // of all the content so far
    // Is told of each file before it is read, so that --watch knows it even if that fails.
    void (*watcher)(const char *path);
} InputFiles;

// As file_read() and file_read_text(). `path` is used as it is.
bool input_read(InputFiles *files, const char *path, size_t limit, Bytes *contents);
char *input_read_text(InputFiles *files, const char *path, size_t limit);

// The two halves of those, for a file that is read in some other way.
void input_announce(const InputFiles *files, const char *path);
void input_add_content(InputFiles *files, const void *content, size_t size);
