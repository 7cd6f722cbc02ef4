// What `compare` and `test` found, and the options that they share.
#pragma once

#include "base/options.h"
#include "check/judge.h"

#include <jansson.h>

typedef struct {
    bool exact;
    Tolerance tolerance;
    const char *report, *junit; // paths, or NULL
} Criteria;

#define CRITERIA_DEFAULT                                                                           \
    {                                                                                              \
        .tolerance = TOLERANCE_DEFAULT                                                             \
    }

extern const Option CRITERIA_OPTIONS[];

// Applies --exact, and makes sure that the report and the JUnit file can be written.
bool criteria_prepare(Criteria *criteria);

// Each string is owned, and may be NULL but for the first three.
typedef struct {
    char *group; // the sequence that it is part of: a case, or a folder
    char *name;
    char *message;
    char *log;                      // a compiler's
    char *expected, *actual, *diff; // paths
    char *reproduce, *accept;       // commands
    int64_t picture_id;             // names its pictures in the report
    Judgement judgement;
} Result;

typedef struct {
    const char *title;
    ARRAY(Result) all;
    GPtrArray *orphans; // paths of references that no case has; may be NULL
} Results;

// A result for the error that is recorded.
Result result_for_trouble(const char *group, const char *name);
char *result_full_name(const Result *result);
size_t results_count_failed(const Results *results);
json_t *results_json(const Results *results);
// Writes the report and the JUnit file, and returns the exit status.
int results_conclude(const Results *results, const Criteria *criteria);
void results_free(Results *results);
