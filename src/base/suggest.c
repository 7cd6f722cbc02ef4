#include "base/suggest.h"

#include "base/error.h"

enum { LONGEST_NAME = 64 };

// Insertions, deletions, replacements and swaps of neighbours; letter case is free.
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_NAME), columns = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = { {} };
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool same = g_ascii_tolower(a[i - 1]) == g_ascii_tolower(b[j - 1]);
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

bool fail_unknown(const char *kind, const char *name, const char *const *known)
{
    const char *nearest = nullptr;
    // About one slip in three letters. An option's dashes are no sign of likeness.
    size_t letters = strlen(name) - strspn(name, "-"), allowed = (letters + 1) / 3;
    size_t least = allowed + 1;
    for (const char *const *candidate = known; *candidate; candidate++) {
        size_t distance = edit_distance(name, *candidate);
        if (strlen(name) > 2 && (strstr(*candidate, name) || g_str_has_prefix(name, *candidate)))
            distance = MIN(distance, MIN(allowed, 2));
        if (distance < least) {
            least = distance;
            nearest = *candidate;
        }
    }
    fail("unknown %s '%s'", kind, name);
    if (nearest)
        return fail_advice("did you mean '%s'?", nearest);
    if (!*known)
        return fail_advice("there are none");
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return fail_advice("choose from %s", all);
}
