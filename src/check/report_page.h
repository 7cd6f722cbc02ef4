// The report's page, put together from the files in report/.
#pragma once

#include <jansson.h>

// The whole of index.html, with its style, its scripts and the results inside it.
char *report_page(const json_t *results);
