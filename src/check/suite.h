// A suite file: one case a line, as NAME SCENE [render options], with # comments.
#pragma once

#include "job/plan.h"

enum { SUITE_MAX_CASES = 100000, SUITE_MAX_BYTES = 64 << 20, SUITE_LAST_FRAME = 99999 };

typedef struct {
    const char *name; // interned
    int line;
    Recipe recipe;
    Range range;
} Case;

typedef struct {
    const char *path;
    char *folder;     // where its paths start
    char *name;       // the file's, without the extension
    char *references; // golden/NAME beside it
    ARRAY(Case) cases;
} Suite;

// Errors name the line. Free the suite either way.
bool suite_read(Suite *suite, const char *path);
// `text` has been cleaned as file_read_text() does it.
bool suite_parse(Suite *suite, const char *path, const char *text);
void suite_free(Suite *suite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suite, suite_free)

// `root` is the references' folder, or one like it.
char *case_frame_path(const char *root, const Case *item, int frame, const char *suffix);
