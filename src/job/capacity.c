#include "job/capacity.h"

#include <glib.h>
#include <math.h>
#include <sched.h>

// The `index`th word of a small file as a number. Infinity if there is none, or it is "max" or -1.
static double read_limit(const char *folder, const char *name, guint index)
{
    g_autofree char *path = g_build_filename(folder, name, nullptr), *text = nullptr;
    if (!g_file_get_contents(path, &text, nullptr, nullptr))
        return INFINITY;
    g_auto(GStrv) words = g_strsplit(text, " ", 3);
    double value = index < g_strv_length(words) ? g_ascii_strtod(words[index], nullptr) : 0;
    return value > 0 ? value : INFINITY;
}

// Both versions of cgroups have their own names. A missing period makes NaN, which fmin passes
// over.
static double group_allows(const char *folder, uint64_t bytes_each)
{
    double cores = fmin(read_limit(folder, "cpu.max", 0) / read_limit(folder, "cpu.max", 1),
                        read_limit(folder, "cpu.cfs_quota_us", 0) /
                            read_limit(folder, "cpu.cfs_period_us", 0));
    double memory =
        fmin(read_limit(folder, "memory.max", 0), read_limit(folder, "memory.limit_in_bytes", 0));
    return fmin(ceil(cores), memory / (double)bytes_each);
}

int capacity_within(int cores, uint64_t bytes_each, const char *membership, const char *root)
{
    double workers = MIN(cores, MAX_JOBS);
    g_autofree char *text = nullptr;
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(membership, &text, nullptr, nullptr) ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3); // number:controllers:path
        if (g_strv_length(fields) != 3 ||
            (*fields[1] && !strstr(fields[1], "cpu") && !strstr(fields[1], "memory")))
            continue;
        // A limit may be set on any group above ours.
        for (char *slash = fields[2] + strlen(fields[2]); slash; slash = strrchr(fields[2], '/')) {
            *slash = '\0';
            g_autofree char *folder = g_build_filename(root, fields[1], fields[2], nullptr);
            workers = fmin(workers, group_allows(folder, bytes_each));
        }
    }
    return MAX((int)workers, 1);
}

double memory_figure(const char *path, const char *label)
{
    g_autofree char *text = nullptr;
    const char *line =
        g_file_get_contents(path, &text, nullptr, nullptr) ? strstr(text, label) : nullptr;
    return line ? 1024 * g_ascii_strtod(line + strlen(label), nullptr) : INFINITY;
}

int capacity_workers(uint64_t bytes_each)
{
    cpu_set_t allowed;
    int cores =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : MAX_JOBS;
    cores = (int)fmin(cores, memory_figure("/proc/meminfo", "MemAvailable:") / (double)bytes_each);
    return capacity_within(cores, bytes_each, "/proc/self/cgroup", "/sys/fs/cgroup");
}

int capacity_for_pictures(int jobs)
{
    enum { BYTES_EACH = 256 << 20 };
    return jobs ? jobs : capacity_workers(BYTES_EACH);
}
