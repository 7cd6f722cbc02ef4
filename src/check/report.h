// The HTML report: one page and a folder of pictures, which work from disk with no network.
// The page itself is in report/.
#pragma once

#include "check/results.h"

typedef struct {
    const char *folder;
    char prefix[16]; // of its pictures' names, so that they take no other file's
} Report;

// Removes an earlier report's page, so that its verdict does not outlive a run that stops half
// way. Refuses to replace any other index.html.
bool report_withdraw(const Report *report);
// Does that, makes the folder, and clears away the earlier pictures.
bool report_prepare(Report *report);
// Where the pictures lie.
char *report_pictures_folder(const Report *report);
// In a worker. The heat map may be empty.
bool report_add_pictures(const Report *report, int64_t picture_id, const PicturePair *pair,
                         const Judgement *judgement, const Bytes *heat_map);
bool report_write(const Report *report, const Results *results);
