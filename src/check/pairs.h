// Finds the pictures to compare: two files, or those of the same name in two folders.
#pragma once

#include "base/array.h"

typedef struct {
    char *name;     // within the folders
    char *paths[2]; // the expected and the actual; nullptr where it is missing
} FilePair;

typedef ARRAY(FilePair) FilePairs;

// In the order of their names, and each named as an input of the run. The folder `skipped`, unless
// it is nullptr, is not searched. Finding nothing is a failure.
bool pairs_find(const char *const roots[2], const char *skipped, FilePairs *pairs);
void pairs_free(FilePairs *pairs);
