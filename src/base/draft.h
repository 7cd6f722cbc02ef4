// Writing and removing files. Nothing here touches one of the run's inputs: see base/protect.h.
//
// A file gets its name only when it is whole. Until then it is a hidden draft beside its
// destination, named after its writer and locked by it, so that a later run can tell an abandoned
// draft from a live one. A signal removes the draft that was opened last.
#pragma once

#include <stddef.h>

typedef struct {
    int fd;
    char *path;        // the destination; nullptr while no draft is open
    char *hidden_path; // where it lies until then
} Draft;

bool draft_open(Draft *draft, const char *path);
bool draft_write(Draft *draft, const void *bytes, size_t size);
// Moves the draft to its destination, replacing any file there. The draft is closed either way.
bool draft_publish(Draft *draft);
// Does nothing unless the draft is open.
void draft_discard(Draft *draft);

// Opens, writes and publishes.
bool file_replace(const char *path, const void *bytes, size_t size);
// A file that is gone already is no error.
bool file_remove(const char *path);
// The same, where another process may replace the file at any moment, and no lock can be trusted.
// It is moved aside, and moved back unless `is_unwanted` holds for it there.
bool file_remove_if(const char *path, bool (*is_unwanted)(const char *path, void *context),
                    void *context);

// Removes the drafts that killed processes left in a folder.
void draft_sweep(const char *folder);
// Makes the folder for `path`, sweeps it, and tries writing there.
bool draft_prepare_for(const char *path);
