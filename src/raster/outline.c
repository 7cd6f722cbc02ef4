#include "raster/outline.h"

Outline outline_of(const Soup *soup, const uint32_t corner[3])
{
    const Projection *projection = &soup->projection;
    double x[3], y[3], w[3];
    for (int i = 0; i < 3; i++) {
        FbVec3 at = soup->vertices.items[corner[i]].position;
        w[i] = projection_divisor(projection, -at.z);
        x[i] = projection->center_x * w[i] + (double)projection->focal * at.x;
        y[i] = projection->center_y * w[i] - (double)projection->focal * at.y;
    }
    Outline outline = { 0 };
    double determinant = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        outline.edges[i] = (Plane){ y[j] * w[k] - w[j] * y[k], w[j] * x[k] - x[j] * w[k],
                                    x[j] * y[k] - y[j] * x[k] };
        determinant += w[i] * outline.edges[i].constant;
    }
    double scale = determinant != 0 ? 1 / determinant : 0;
    for (int i = 0; i < 3; i++) {
        Plane *edge = &outline.edges[i], *all = &outline.closeness;
        *edge = (Plane){ edge->x * scale, edge->y * scale, edge->constant * scale };
        *all = (Plane){ all->x + edge->x, all->y + edge->y, all->constant + edge->constant };
    }
    return outline;
}

void soup_nearest_distances(const Soup *soup, float *by_tile_row)
{
    for (int row = 0; row * TILE_SIDE < soup->projection.size.height; row++)
        by_tile_row[row] = INFINITY;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        array_each (triangle, &soup->layers[layer]) {
            float nearest_corner = INFINITY;
            for (int i = 0; i < 3; i++)
                nearest_corner =
                    MIN(nearest_corner, -soup->vertices.items[triangle->corner[i]].position.z);
            // A floor runs under the camera, but what a row sees of it is farther off.
            Outline outline = outline_of(soup, triangle->corner);
            TileBox box = triangle->tiles;
            for (uint16_t row = box.top; row <= box.bottom; row++) {
                double closeness =
                    plane_extreme(outline.closeness, (TileBox){ box.left, row, box.right, row }, 1);
                float distance = MAX(nearest_corner, closeness > 0 ? (float)(1 / closeness) : 0);
                if (closeness >= 0)
                    by_tile_row[row] =
                        MIN(by_tile_row[row], MAX(distance, soup->projection.nearest));
            }
        }
    }
}
