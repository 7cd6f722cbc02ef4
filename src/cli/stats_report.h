// What --stats shows.
#pragma once

#include <jansson.h>
#include <stdio.h>

void stats_print(FILE *stream, size_t frames);
json_t *stats_json(size_t frames);
