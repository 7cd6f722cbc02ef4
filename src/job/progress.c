#include "job/progress.h"

#include "base/printable.h"
#include "base/process.h"

#include <sys/ioctl.h>
#include <unistd.h>

constexpr double BAR_INTERVAL = 0.1;
constexpr double SHORTEST_LOG_INTERVAL = 1;
constexpr double LONGEST_LOG_INTERVAL = 300;

char *duration_text(double seconds)
{
    long whole = (long)(seconds + 0.5);
    if (seconds < 10)
        return g_strdup_printf("%.*f s", seconds < 1 ? 2 : 1, seconds);
    if (whole < 60)
        return g_strdup_printf("%ld s", whole);
    if (whole < 3600)
        return g_strdup_printf("%ld min %02ld s", whole / 60, whole % 60);
    return g_strdup_printf("%ld h %02ld min", whole / 3600, whole / 60 % 60);
}

Progress progress_start(const char *title, const char *unit, double total)
{
    double now = process_clock();
    bool on_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (Progress){ title, unit, total, on_terminal, .started = now, .last_shown = now };
}

static void draw_bar(Progress *progress, double done, const char *figures)
{
    enum { WIDEST_BAR = 32, USUAL_COLUMNS = 80 };
    struct winsize size = {};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    int columns = (size.ws_col ? size.ws_col : USUAL_COLUMNS) - 1;
    int width = CLAMP(columns - (int)strlen(figures) - 3, 0, WIDEST_BAR);
    g_autoptr(GString) line = g_string_new(width ? "[" : "");
    for (int i = 0; i < width; i++)
        g_string_append_c(line, i < width * done / progress->total - 0.5 ? '#' : '-');
    g_string_append_printf(line, "%s%s", width ? "] " : "", figures);
    fprintf(stderr, "\r%.*s\033[K", columns, line->str);
    progress->has_bar = true;
}

void progress_update(Progress *progress, double done)
{
    if (!progress->title || done >= progress->total)
        return;
    double now = process_clock(), waited = now - progress->last_shown;
    int quarters = (int)(4 * done / progress->total);
    bool is_due = waited >= LONGEST_LOG_INTERVAL ||
                  (quarters > progress->quarters_shown && waited >= SHORTEST_LOG_INTERVAL);
    if (progress->on_terminal ? waited < BAR_INTERVAL : !is_due)
        return;
    progress->last_shown = now;
    progress->quarters_shown = quarters;

    double rate = done / (now - progress->started);
    g_autofree char *left = duration_text((progress->total - done) / rate);
    g_autofree char *figures =
        g_strdup_printf("%3.0f%%  %ld/%.0f %s  %.*f/s  %s left", 100 * done / progress->total,
                        (long)done, progress->total, progress->unit, rate < 10 ? 2 : 0, rate, left);
    if (progress->on_terminal)
        draw_bar(progress, done, figures);
    else
        printable_line(stderr, "%s: %s", progress->title, figures);
}

void progress_clear(Progress *progress)
{
    if (progress->has_bar)
        fputs("\r\033[K", stderr);
    progress->has_bar = false;
}
