// Tells how far a job has come, on standard error: a bar on a terminal, a few plain lines in a log.
#pragma once

typedef struct {
    const char *title; // nullptr to say nothing
    const char *unit;  // plural
    double total;
    bool on_terminal, has_bar;
    double started, last_shown;
    int quarters_shown;
} Progress;

Progress progress_start(const char *title, const char *unit, double total);
void progress_update(Progress *progress, double done);
// Takes the bar away. Call it before printing anything else; the next update brings it back.
void progress_clear(Progress *progress);

// Such as "0.42 s", "17 s" or "2 h 05 min".
char *duration_text(double seconds);
