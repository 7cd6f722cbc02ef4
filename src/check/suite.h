// A suite file: one case a line, as NAME SCENE [options], with # comments.
#pragma once

#include "check/criteria.h"
#include "job/range.h"

enum { SUITE_MAX_CASES = 100000, SUITE_MAX_BYTES = 64 << 20, SUITE_LAST_FRAME = 99999 };

typedef struct {
    const char *name; // interned
    int line;
    Recipe recipe;
    Range range;
    Criteria criteria;
} Case;

typedef struct {
    const char *path;
    char *folder;     // where its paths start
    char *name;       // the file's, without the extension
    char *references; // golden/NAME beside it
    ARRAY(Case) cases;
    GHashTable *index; // from each case's name, folded to one letter case, to its place from 1
} Suite;

// The file and its masks become inputs of the run. Errors name the line. Free the suite either way.
bool suite_read(Suite *suite, const char *path);
// `text` has been cleaned as file_read_text() does it.
bool suite_parse(Suite *suite, const char *path, const char *text);
void suite_free(Suite *suite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suite, suite_free)

// The name that a suite in this file has.
char *suite_name(const char *path);
// nullptr if there is none.
const Case *suite_find_case(const Suite *suite, const char *name);

// `filter` is a glob, or nullptr for all.
bool case_matches(const Case *item, const char *filter);
// `item` may be nullptr.
bool case_has_frame(const Case *item, int frame);
// `root` is the references' folder, or one like it.
char *case_frame_path(const char *root, const Case *item, int frame, const char *suffix);
