// Transforms in double precision: a model may lie kilometres from its origin and be millimetres
// big.
#pragma once

#include <math.h>
#include <string.h>

typedef struct {
    double rows[3][4];
} Transform;

#define TRANSFORM_IDENTITY ((Transform){ { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } })

// `b` acts first.
static inline Transform transform_multiply(const Transform *a, const Transform *b)
{
    Transform product;
    for (int row = 0; row < 3; row++) {
        const double *left = a->rows[row];
        for (int column = 0; column < 4; column++)
            product.rows[row][column] = left[0] * b->rows[0][column] +
                                        left[1] * b->rows[1][column] +
                                        left[2] * b->rows[2][column] + (column == 3 ? left[3] : 0);
    }
    return product;
}

// From sixteen numbers, column by column.
static inline Transform transform_from_columns(const double numbers[16])
{
    Transform result;
    for (int i = 0; i < 12; i++)
        result.rows[i % 3][i / 3] = numbers[i / 3 * 4 + i % 3];
    return result;
}

static inline Transform transform_translation(const double offset[3])
{
    return (
        Transform){ { { 1, 0, 0, offset[0] }, { 0, 1, 0, offset[1] }, { 0, 0, 1, offset[2] } } };
}

// Scales, rotates and then moves. The quaternion is x, y, z, w, of any length.
static inline Transform transform_compose(const double translation[3], const double rotation[4],
                                          const double scale[3])
{
    double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    double norm = x * x + y * y + z * z + w * w, s = norm > 0 ? 2 / norm : 0;
    Transform result = { {
        { 1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), translation[0] },
        { s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), translation[1] },
        { s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), translation[2] },
    } };
    for (int i = 0; i < 9; i++)
        result.rows[i / 3][i % 3] *= scale[i % 3];
    return result;
}
