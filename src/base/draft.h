// A file that gets its name only when it is whole. Until then it is a hidden draft beside its
// destination, locked by its writer, so that a later run can tell an abandoned draft from a live
// one. A process has one draft open at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int fd;
    char *path; // the destination; NULL while no draft is open
} Draft;

bool draft_open(Draft *draft, const char *path);
bool draft_write(Draft *draft, const void *bytes, size_t size);
// Moves the draft to its destination, replacing any file there. The draft is closed either way.
bool draft_publish(Draft *draft);
// Does nothing unless the draft is open.
void draft_discard(Draft *draft);

// Opens, writes and publishes.
bool file_replace(const char *path, const void *bytes, size_t size);

// Removes the drafts that killed processes left in a folder.
void draft_sweep(const char *folder);
// Makes the folder for `path`, sweeps it, and tries writing there.
bool draft_prepare_for(const char *path);

// For a process that is about to end. Safe in a signal handler.
void draft_unlink_open(void);
// For a newly forked child: the open draft is its parent's.
void draft_disown(void);
