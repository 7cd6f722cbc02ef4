// JSON for --json and reports.
#pragma once

#include <jansson.h>
#include <stdio.h>

// Bytes that are not UTF-8 are replaced, and NULL gives null.
json_t *text_json(const char *text);
// Prints the value and releases it.
void text_print_json(FILE *stream, json_t *value);
