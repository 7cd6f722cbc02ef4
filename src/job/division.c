#include "job/division.h"

#include "job/capacity.h"
#include "raster/pass.h"

// A larger frame is drawn in bands, to bound a worker's memory. With depth of field each band needs
// rows of its neighbours too, so they are taller.
enum { LARGEST_WHOLE_FRAME = 3840 * 2160, BAND_PIXELS = 4 << 20, BLURRED_BAND_PIXELS = 10 << 20 };

static int64_t area_of(const Plan *plan)
{
    return (int64_t)plan->size.width * plan->size.height;
}

static int64_t divide_up(int64_t amount, int64_t divisor)
{
    return (amount + divisor - 1) / divisor;
}

static int count_workers(const Plan *plan, Workload workload, bool is_whole)
{
    enum { BYTES_FOR_MESA = 100 << 20, BYTES_A_PIXEL = 32 };
    if (plan->split == SPLIT_PASSES)
        return 1;
    int64_t pixels = is_whole ? area_of(plan) : MIN(area_of(plan), LARGEST_WHOLE_FRAME);
    return workload.jobs ?: capacity_workers(BYTES_FOR_MESA + BYTES_A_PIXEL * (uint64_t)pixels);
}

static int64_t count_bands(const Plan *plan, Workload workload, int workers)
{
    enum { LEAST_WORK = 1 << 20 }; // samples that are worth starting another worker for
    int64_t area = area_of(plan), bands = 1;
    if (plan->split == SPLIT_BANDS)
        bands = workers;
    else if (workload.frames < workers) // the workers share each frame
        bands = MIN(divide_up(workers, workload.frames), area * workload.samples / LEAST_WORK);
    if (area > LARGEST_WHOLE_FRAME)
        bands = MAX(bands, 1 + area / (plan->defocuses ? BLURRED_BAND_PIXELS : BAND_PIXELS));
    return MAX(bands, 1);
}

Division divide_work(const Plan *plan, Workload workload)
{
    bool is_whole =
        workload.wants_whole_frames || plan->reach >= REACH_ANYWHERE || plan->split == SPLIT_PASSES;
    Division division = { count_workers(plan, workload, is_whole), 1, plan->size.height,
                          plan->split == SPLIT_BANDS && !is_whole };
    if (is_whole)
        return division;
    int64_t tile_rows = divide_up(plan->size.height, TILE_SIDE);
    division.band_rows =
        TILE_SIDE * (int)divide_up(tile_rows, count_bands(plan, workload, division.workers));
    division.bands = (int)divide_up(plan->size.height, division.band_rows);
    if (division.keeps_bands)
        division.workers = MIN(division.workers, division.bands);
    return division;
}
