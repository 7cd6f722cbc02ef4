// Files, folders and paths. Every error names the path.
#pragma once

#include "base/array.h"

#include <stdint.h>

// Replaces `contents` with the file's bytes, followed by a zero that is not counted.
bool file_read(const char *path, size_t limit, Bytes *contents);
// The same, but stops after `length` bytes.
bool file_read_start(const char *path, size_t length, Bytes *contents);
// Text as people save it: the byte-order mark goes, and every line ends in a bare newline.
char *file_read_text(const char *path, size_t limit);
// The same cleaning, for text already in memory.
char *text_from_bytes(const void *bytes, size_t size);

// A number that changes whenever the file does, found without reading it. 0 if it is missing.
uint64_t file_version(const char *path);

// Both carry on after short transfers and signals, and leave the cause in errno.
bool fd_write(int fd, const void *bytes, size_t size);
bool fd_read(int fd, void *bytes, size_t size);

// A nameless file in memory, as for what a child prints. It ends the run if there can be none.
int memory_file_open();
// Lets a pipe hold a megabyte, if it is one and may.
void pipe_enlarge(int fd);

bool folder_make(const char *path);
bool folder_make_for(const char *file_path);
// Removes a folder of our own making and the files directly in it, as far as that is possible.
void folder_remove(const char *path);
bool is_folder(const char *path);
// Whether both lead to one file or folder. `b` may be nullptr.
bool is_same_file(const char *a, const char *b);
// The names in a folder, sorted, or nullptr.
GPtrArray *folder_list(const char *path);

// `path` as seen from the current folder, if it was written in `folder` (nullptr for the current
// one).
char *path_from(const char *folder, const char *path);
// `extension` has its dot. Letter case does not matter.
bool path_has_extension(const char *path, const char *extension);
