// No output may replace one of the run's inputs. Whoever reads an input names it here, and
// base/draft.h, which writes and removes every file, asks here first. Files are known by device and
// inode, so links and spellings make no difference.
//
// The list belongs to the whole run: what a worker adds, its parent and the other workers see.
#pragma once

// Starts an empty list, for this process and those that it forks. `listener`, unless it is nullptr,
// is told of each input, even a missing one.
void protect_begin(void (*listener)(const char *path));

// Call it before reading the file. A path that leads nowhere is no error.
void protect_input(const char *path);
// Fails if `path` leads to an input. The writers check for themselves; this is for refusing early.
bool protect_allows(const char *path);
