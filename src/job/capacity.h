// How many workers this machine, or this container, has room for.
#pragma once

#include <stdint.h>

enum { MAX_JOBS = 512 };

// The bytes on a line of a file such as /proc/meminfo; infinity if there is no such line.
double memory_figure(const char *path, const char *label);

// At least 1. `bytes_each` is about what one worker will need.
int capacity_workers(uint64_t bytes_each);

// For work on pictures whose size is not known yet: `jobs`, or if that is 0, a guess.
int capacity_for_pictures(int jobs);

// capacity_workers() from the given files, which are /proc/self/cgroup and the root of the cgroup
// tree.
int capacity_within(int cores, uint64_t bytes_each, const char *membership, const char *root);
