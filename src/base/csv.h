// Comma-separated values (RFC 4180), or the same with semicolons or tabs.
#pragma once

#include "base/array.h"

// Starts as all zeros.
typedef struct {
    size_t columns;
    ARRAY(const char *) cells; // row after row, without the spaces around them
    ARRAY(int) lines;          // on which each row starts
    GStringChunk *strings;
} Csv;

// Lines end in bare newlines. Every row must have as many cells as the first. Errors give the line.
bool csv_parse(Csv *csv, const char *text);
void csv_free(Csv *csv);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Csv, csv_free)
