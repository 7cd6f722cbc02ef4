// The files that an SVG links, and the data: URLs that take their place.
#pragma once

#include "resource/files.h"

enum { MAX_BUNDLE_BYTES = 1 << 29 };

typedef struct {
    char *path;
    Bytes bytes;
    bool is_read;
    char *url;         // once all that it links has one
    char view_box[72]; // of an SVG; empty if it has no size
} LinkedFile;

typedef struct {
    InputFiles *files;
    GHashTable *by_path;
    GPtrArray *waiting; // a stack: the links of a file lie above it
    LinkedFile *current;
    GString *words;
    size_t size;
    bool ok;
} Bundler;

void linked_file_free(void *object);
// The one record of that path, which is made if need be.
LinkedFile *links_find(Bundler *bundler, const char *path);
// Appends what takes the place of a link, and sets `linked` if that is to a file. One that has no
// URL yet is put on the stack.
bool links_resolve(Bundler *bundler, const char *link, GString *out, LinkedFile **linked);
bool links_check_picture(const char *name, const void *bytes, size_t size);
