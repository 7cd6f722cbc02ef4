// JSON for --json and reports.
#pragma once

#include <jansson.h>
#include <stdio.h>

// Bytes that are not UTF-8 are replaced, and nullptr gives null.
json_t *json_from_text(const char *text);
// Prints the value and releases it.
void json_print(FILE *stream, json_t *value);
