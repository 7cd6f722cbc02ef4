#include "scene/libc.h"

#include "base/error.h"
#include "base/protect.h"
#include "resource/resources.h"
#include "scene/libc_state.h"
#include "scene/libc_wrapper.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

const char LIBC_LINKER_OPTION[] =
    "-Wl,--wrap=fopen,--wrap=fopen64,--wrap=freopen,--wrap=freopen64,--wrap=open,--wrap=open64,"
    "--wrap=__open_2,--wrap=__open64_2,--wrap=openat,--wrap=openat64,"
    "--wrap=time,--wrap=clock,--wrap=clock_gettime,--wrap=gettimeofday,--wrap=timespec_get,"
    "--wrap=localtime,--wrap=localtime_r,--wrap=mktime,--wrap=getpid,"
    "--wrap=getrandom,--wrap=getentropy,--wrap=arc4random,--wrap=arc4random_uniform,"
    "--wrap=arc4random_buf," LIBC_STATE_WRAPS;

// ---- Files ----

static void note_reading(const char *path)
{
    static GMutex mutex; // a scene may have threads
    Resources *resources = scene_resources();
    if (resources->stage != STAGE_SETUP)
        die("the scene opens %s in %s. Move that to `setup`, where the file becomes part of the "
            "recipe",
            path, resources->stage == STAGE_STEP ? "step" : "draw");
    g_mutex_lock(&mutex);
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode) || access(path, R_OK) != 0 ||
        g_str_equal(path, "/dev/null") || g_str_equal(path, "/dev/zero"))
        protect_input(path);
    else if (!input_add_file(&resources->files, path))
        die("%s, so it may hold something else in each run. Save data to a file first, and take "
            "random numbers from the FbRandom that `setup` is given",
            error_last()->message);
    g_mutex_unlock(&mutex);
}

static void note_stream(const char *path, const char *mode)
{
    if (path && (*mode == 'r' || (*mode == 'a' && strchr(mode, '+'))))
        note_reading(path);
}

WRAPPER(FILE *, fopen, const char *path, const char *mode)
{
    note_stream(path, mode);
    FILE *stream = fopen(path, mode);
    if (stream)
        libc_state_add_stream();
    return stream;
}
SAME_WRAPPER(fopen64, fopen);

WRAPPER(FILE *, freopen, const char *path, const char *mode, FILE *stream)
{
    note_stream(path, mode);
    return freopen(path, mode, stream);
}
SAME_WRAPPER(freopen64, freopen);

// Callers leave out the mode unless they create a file; Linux then ignores whatever is in its
// place.
WRAPPER(int, openat, int folder, const char *path, int flags, mode_t mode)
{
    if ((flags & O_ACCMODE) != O_WRONLY && !(flags & (O_TRUNC | O_EXCL | O_DIRECTORY))) {
        g_autofree char *full = folder == AT_FDCWD || *path == '/'
                                    ? g_strdup(path)
                                    : g_strdup_printf("/proc/%d/fd/%d/%s", getpid(), folder, path);
        note_reading(full);
    }
    return openat(folder, path, flags, mode);
}
SAME_WRAPPER(openat64, openat);

WRAPPER(int, open, const char *path, int flags, mode_t mode)
{
    return wrap_openat(AT_FDCWD, path, flags, mode);
}
SAME_WRAPPER(open64, open);
SAME_WRAPPER(__open_2, open);
SAME_WRAPPER(__open64_2, open);

// ---- The clock ----

enum { MICROSECONDS = 1000000 };

static int64_t elapsed; // microseconds since frame 0

void libc_set_clock(double seconds)
{
    elapsed = llround(seconds * MICROSECONDS);
}

WRAPPER(int, clock_gettime, clockid_t which, struct timespec *now)
{
    bool is_date = which == CLOCK_REALTIME || which == CLOCK_REALTIME_COARSE || which == CLOCK_TAI;
    *now = (struct timespec){ (is_date ? LIBC_START_DATE : 0) + elapsed / MICROSECONDS,
                              elapsed % MICROSECONDS * 1000 };
    return 0;
}

WRAPPER(int, timespec_get, struct timespec *now, int base)
{
    wrap_clock_gettime(CLOCK_REALTIME, now);
    return base;
}

WRAPPER(time_t, time, time_t *copy)
{
    time_t now = LIBC_START_DATE + elapsed / MICROSECONDS;
    if (copy)
        *copy = now;
    return now;
}

WRAPPER(int, gettimeofday, struct timeval *now, struct timezone *zone)
{
    if (now)
        *now = (struct timeval){ wrap_time(nullptr), elapsed % MICROSECONDS };
    if (zone)
        *zone = (struct timezone){};
    return 0;
}

WRAPPER(clock_t, clock, void)
{
    return elapsed; // POSIX fixes CLOCKS_PER_SEC at a million
}

// The scene's time zone is UTC.
WRAPPER(struct tm *, localtime, const time_t *moment)
{
    return gmtime(moment);
}

WRAPPER(struct tm *, localtime_r, const time_t *moment, struct tm *parts)
{
    return gmtime_r(moment, parts);
}

WRAPPER(time_t, mktime, struct tm *parts)
{
    return timegm(parts);
}

// ---- Other seeds ----

WRAPPER(pid_t, getpid, void)
{
    return (1 << 22) + 1; // past Linux's limit, so that it names no process
}

WRAPPER(void, getrandom, void)
{
    die("the scene asks the system for random numbers, so each run would differ. Use the FbRandom "
        "that `setup` and `step` are given, and --seed for another picture");
}
SAME_WRAPPER(getentropy, getrandom);
SAME_WRAPPER(arc4random, getrandom);
SAME_WRAPPER(arc4random_uniform, getrandom);
SAME_WRAPPER(arc4random_buf, getrandom);
