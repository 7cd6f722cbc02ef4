// The HTML report: one page and a folder of pictures, which work from disk with no network.
// The page itself is in report/.
#pragma once

#include "check/results.h"

// Makes the folder, and clears away an earlier report. Refuses to replace any other index.html.
bool report_prepare(const char *folder);
// In a worker. Either file may be NULL, and the heat map empty.
bool report_add_pictures(const char *folder, int64_t picture_id, const Judgement *judgement,
                         const PngFile *expected, const PngFile *actual, const Bytes *heat_map);
bool report_write(const char *folder, const Results *results);
