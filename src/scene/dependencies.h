// The files that a C scene is built from, and their fingerprints.
#pragma once

#include "scene/compiler_flags.h"

// With these, the compiler prints the preprocessed sources and a rule of make's for each.
extern const char *const DEPENDENCY_FLAGS[];
// The headers and embedded files in that output, as text to keep. It leaves out those in `folder`.
char *dependencies_list_headers(const char *output, size_t size, const char *folder);

typedef struct {
    // The content of the user's files, and the flags that decide a picture. It holds no path and
    // nothing of the system's, so that unlike machines agree.
    uint64_t source;
    uint64_t build; // all that, and whatever else calls for compiling again on this machine
} Fingerprint;

// Also names the user's files as inputs. Fails if one of them cannot be read.
bool dependencies_fingerprint(const char *scene, const CompilerFlags *flags, const char *headers,
                              Fingerprint *fingerprint);
// Names as inputs the folders where a missing header may appear, for --watch.
void dependencies_expect_headers(const char *scene, const CompilerFlags *flags);
