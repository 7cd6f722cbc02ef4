#include "image/linear.h"

#include <math.h>

// IEC 61966-2-1.
static double decode(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

float srgb_to_linear(float encoded)
{
    return (float)decode(encoded);
}

float srgb_from_linear(float light)
{
    return (float)(light <= 0.0031308f ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

const LinearTables *linear_tables()
{
    static LinearTables tables;
    if (tables.light[255] > 0)
        return &tables;
    int step = 0;
    for (int level = 0; level < 256; level++) {
        tables.light[level] = (float)decode(level / 255.0);
        double last_step = MIN(decode((level + 0.5) / 255), 1) * LINEAR_STEPS;
        while (step <= last_step)
            tables.level[step++] = (uint8_t)level;
    }
    return &tables;
}
