// Numbers to and from text, strictly and in no locale. Errors begin with the text that was given.
#pragma once

#include <stdint.h>

bool number_parse(const char *text, double min, double max, double *value);
// Exactly `count` numbers with commas between them.
bool number_parse_list(const char *text, int count, double min, double max, double *values);
bool integer_parse(const char *text, int min, int max, int *value);
bool seed_parse(const char *text, uint64_t *value);

typedef struct {
    char text[32];
} NumberText;

// The fewest digits that read back as the same double, or the same float.
NumberText number_text(double value);
NumberText float_text(float value);
