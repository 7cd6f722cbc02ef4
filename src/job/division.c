#include "job/division.h"

#include "job/capacity.h"
#include "raster/pass.h"

// A larger frame is drawn in bands, to bound a worker's memory.
enum { LARGEST_WHOLE_FRAME = 3840 * 2160 };

static int64_t area_of(const Plan *plan)
{
    return (int64_t)plan->size.width * plan->size.height;
}

static int64_t divide_up(int64_t amount, int64_t divisor)
{
    return (amount + divisor - 1) / divisor;
}

static bool is_drawn_whole(const Plan *plan, Workload workload)
{
    return workload.wants_whole_frames || plan->split == SPLIT_PASSES ||
           plan->reach >= plan->size.height;
}

// The bands that a frame must have, however many workers there are.
static int64_t fewest_bands(const Plan *plan, Workload workload)
{
    if (is_drawn_whole(plan, workload) || area_of(plan) <= LARGEST_WHOLE_FRAME)
        return 1;
    return divide_up(plan->size.height, plan_band_rows(plan));
}

static int count_workers(const Plan *plan, Workload workload)
{
    enum { FOR_THE_SINK = 8, FOR_FILM = 16, FOR_THE_LENS = 12 }; // bytes a pixel
    if (plan->split == SPLIT_PASSES)
        return 1;
    if (workload.jobs)
        return workload.jobs;
    int64_t rows = plan->size.height / fewest_bands(plan, workload) + 2 * (int64_t)plan->reach;
    uint64_t pixels = (uint64_t)MIN(rows * plan->size.width, area_of(plan));
    uint64_t each = workload.scene_bytes + plan->fixed_bytes +
                    pixels * (plan->pixel_bytes + FOR_THE_SINK + (workload.samples > 1) * FOR_FILM +
                              plan->defocuses * FOR_THE_LENS);
    if (is_drawn_whole(plan, workload))
        return capacity_workers(each + plan->lasting_bytes);
    // What is shared takes the room of some workers.
    int workers = capacity_workers(each);
    while (workers > 1 && capacity_workers(each + plan->lasting_bytes / (size_t)workers) < workers)
        workers--;
    return workers;
}

static int64_t count_bands(const Plan *plan, Workload workload, int workers)
{
    enum { LEAST_WORK = 1 << 20 }; // samples that are worth starting another worker for
    int64_t fewest = fewest_bands(plan, workload), bands = 1;
    if (plan->split == SPLIT_BANDS) // as many for each worker, who keeps them
        return divide_up(fewest, workers) * workers;
    if (workload.frames < workers) // the workers share each frame
        bands =
            MIN(divide_up(workers, workload.frames), area_of(plan) * workload.samples / LEAST_WORK);
    if (plan->reach > 0) // a band much thinner than its margins would save no time
        bands = MIN(bands, plan->size.height / plan->reach);
    return MAX(bands, fewest);
}

Division divide_work(const Plan *plan, Workload workload)
{
    Division division = { count_workers(plan, workload), 1, plan->size.height, false };
    if (is_drawn_whole(plan, workload))
        return division;
    int64_t tile_rows = divide_up(plan->size.height, TILE_SIDE);
    division.band_rows =
        TILE_SIDE * (int)divide_up(tile_rows, count_bands(plan, workload, division.workers));
    division.bands = (int)divide_up(plan->size.height, division.band_rows);
    division.keeps_bands = plan->split == SPLIT_BANDS;
    if (division.keeps_bands)
        division.workers = MIN(division.workers, division.bands);
    return division;
}
