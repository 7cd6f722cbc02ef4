// What `compare` and `test` found.
#pragma once

#include "check/judge.h"

#include <jansson.h>

// Each string is owned, and may be nullptr but for the first three.
typedef struct {
    char *group; // the sequence that it is part of: a case, or a folder
    char *name;
    char *message;
    char *log;                      // a compiler's
    char *expected, *actual, *diff; // paths
    char *reproduce, *accept;       // commands
    int64_t picture_id;             // names its pictures in the report
    const char *suite;              // its path, borrowed, if there are several
    Judgement judgement;
} Result;

typedef struct {
    const char *title;
    ARRAY(Result) all;
    enum { ORPHANS_LISTED, ORPHANS_REMOVED, ORPHANS_SPARED } orphans_fate; // spared: after failures
    GPtrArray *orphans; // paths of references that no case has; may be nullptr
} Results;

// A result for the error that is recorded.
Result result_for_trouble(const char *name);
char *result_full_name(const Result *result);
size_t results_count_failed(const Results *results);
json_t *results_json(const Results *results);
void results_free(Results *results);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Results, results_free)
