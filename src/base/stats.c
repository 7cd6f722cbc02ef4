#include "base/stats.h"

#include "base/process.h"

#include <stdatomic.h>
#include <time.h>

static _Atomic uint64_t *totals;
static uint64_t last_lap;

void stats_enable()
{
    if (!totals)
        totals = process_share(STAT_COUNT * sizeof *totals);
    stats_lap(TIME_UNCOUNTED);
}

void stats_lap(Stat stat)
{
    if (!totals)
        return;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    uint64_t now = (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
    stats_add(stat, now - last_lap);
    last_lap = now;
}

void stats_add(Stat stat, uint64_t amount)
{
    if (totals)
        atomic_fetch_add(&totals[stat], amount);
}

uint64_t stats_total(Stat stat)
{
    return totals ? totals[stat] : 0;
}
