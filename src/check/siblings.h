// Suites whose names differ only in their extension, such as pics.fast and pics.slow, share one
// folder of references. Neither may remove or replace the other's.
#pragma once

#include "check/suite.h"

typedef struct {
    ARRAY(Suite) suites;
    GPtrArray *paths;   // of those
    GHashTable *claims; // the first words of the lines of any sibling that has a mistake in it
} Siblings;

Siblings siblings_find(const Suite *suite);
void siblings_free(Siblings *siblings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Siblings, siblings_free)

// Whether one of them has, or may have, this reference.
bool siblings_claim(const Siblings *siblings, const char *case_name, int frame);
// Fails if one of them expects another picture under the name of one of the case's references.
bool siblings_allow_update(const Siblings *siblings, const Suite *suite, const Case *item);
