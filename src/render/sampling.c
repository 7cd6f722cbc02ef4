#include "render/sampling.h"

Sampling sampling_plan(int samples, double shutter_degrees, bool samples_lens, bool allows_grid)
{
    Sampling sampling = { samples, 1, shutter_degrees / 360, samples_lens };
    // Four samples in one round cost far less than four rounds, but share one moment and one lens
    // point.
    if (allows_grid && !sampling_is_linear(sampling) && samples % 4 == 0) {
        sampling.rounds = samples / 4;
        sampling.grid = 2;
    }
    return sampling;
}

// The rounds in an order that jumps about by `fraction` of their number, each taken once.
static int shuffled(int index, int rounds, double fraction)
{
    int stride = MAX((int)lround(rounds * fraction), 1);
    for (int divisor = 2; divisor <= stride; divisor++) {
        if (stride % divisor == 0 && rounds % divisor == 0) {
            stride++;
            divisor = 1;
        }
    }
    return index * stride % rounds;
}

static double stratum(int index, int count)
{
    return (index + 0.5) / count;
}

// Each dimension is cut into as many strata as there are rounds, and each round takes one stratum
// of each: a rank-1 lattice. The fractions are irrationals that keep the dimensions from lining up.
SampleOffset sampling_offset(Sampling sampling, int index)
{
    const double golden = 0.3819660112501051;
    int rounds = sampling.rounds;
    int across = sampling_is_linear(sampling) ? shuffled(index, rounds, 0.2679491924311227) : index;
    SampleOffset offset = {
        .grid = sampling.grid,
        .shift_x = (float)((stratum(across, rounds) - 0.5) / sampling.grid),
        .shift_y =
            (float)((stratum(shuffled(across, rounds, golden), rounds) - 0.5) / sampling.grid),
    };
    if (sampling.samples_lens) { // a sunflower's spiral covers a disc evenly
        double radius = sqrt(stratum(index, rounds)), angle = 2 * G_PI * golden * index;
        offset.lens_x = (float)(radius * cos(angle));
        offset.lens_y = (float)(radius * sin(angle));
    }
    return offset;
}

double sampling_moment(Sampling sampling, int index)
{
    return sampling.shutter *
           stratum(shuffled(index, sampling.rounds, 0.4142135623730951), sampling.rounds);
}
