// Finds which layers reach each block of the picture, and skips the blocks that blur cannot change.
#include "render/lens_layers.h"

enum { CELL = 16, SMALLEST_BLOCK = 64, BLOCK_TEXELS = 8 };

typedef struct {
    Layers layers;
    Pixel color; // of its first pixel
    bool is_plain;
} Cell;

typedef struct {
    Defocus defocus;
    const Plate *plate;
    bool has_alpha;
    int top;
    Image *rows;
    Cell *cells;
    int cell_columns, cell_rows;
    Layers layers; // of all cells
} Survey;

Defocus lens_defocus(const Camera *camera, const Projection *projection)
{
    float strength = projection->focal * camera->aperture / 2;
    return (Defocus){ strength / camera->focus, strength / projection->nearest, projection->nearest,
                      (float)MAX(projection->size.width, projection->size.height) / 4 };
}

// The layer on the sharper side of a spread is the exponent of its float, give or take.
INLINE int inner_layer(float spread)
{
    int32_t bits = 0;
    memcpy(&bits, &spread, sizeof bits);
    int exponent = (bits >> 23 & 255) - 127;
    return exponent < 0 ? 0 : exponent < 2 ? 1 : exponent;
}

int lens_reach(Defocus defocus, float distance)
{
    float widest = MAX(spread_of(defocus, 0), -spread_of(defocus, defocus.nearest / distance));
    return layer_margin(inner_layer(widest * 1.01f) + 1) +
           2 * layer_scale(inner_layer(widest * 1.01f) + 1);
}

// For each column of some rows: the layers that it has on either side of the focus, and whether its
// colour ever differs from its neighbour's.
VECTORIZED static void survey_row(Defocus defocus, const float *depths, const Pixel *pixels,
                                  const Pixel *first, size_t width, uint32_t *restrict behind,
                                  uint32_t *restrict in_front, Pixel *restrict changes)
{
    for (size_t x = 0; x < width; x++) {
        float spread = spread_of(defocus, depths[x]);
        uint32_t pair = 3U << inner_layer(spread);
        behind[x] |= spread >= 0 ? pair : 0;
        in_front[x] |= spread < 0 ? pair : 0;
        changes[x] |= pixels[x] ^ first[x];
    }
}

static Layers layers_from(uint32_t behind, uint32_t in_front)
{
    Layers layers = (Layers)behind << LAST_LAYER;
    for (; in_front; in_front &= in_front - 1)
        layers |= layer_bit(-__builtin_ctz(in_front));
    return layers;
}

static void survey_cells(Survey *survey)
{
    const Image *color = &survey->plate->color;
    size_t width = (size_t)color->width;
    uint32_t *columns = g_new(uint32_t, 3 * width);
    Cell *cell = survey->cells;
    for (int top = 0; top < color->height; top += CELL) {
        const Pixel *first = image_row(color, top);
        memset(columns, 0, 3 * width * sizeof *columns);
        for (int y = top; y < MIN(top + CELL, color->height); y++)
            survey_row(survey->defocus, survey->plate->depth.items + (size_t)y * width,
                       image_row(color, y), first, width, columns, columns + width,
                       columns + 2 * width);
        for (size_t left = 0; left < width; left += CELL, cell++) {
            uint32_t behind = 0, in_front = 0, changes = 0;
            for (size_t x = left; x < MIN(left + CELL, width); x++) {
                behind |= columns[x];
                in_front |= columns[width + x];
                changes |= columns[2 * width + x] | (first[x] ^ first[left]);
            }
            *cell = (Cell){ layers_from(behind, in_front), first[left], changes == 0 };
            survey->layers |= cell->layers;
        }
    }
    g_free(columns);
}

static int widest_layer(Layers layers)
{
    return MAX(63 - __builtin_clzll(layers) - LAST_LAYER, LAST_LAYER - __builtin_ctzll(layers));
}

// What the cells that can reach a block hold, taken together.
static Cell survey_block(const Survey *survey, Block block)
{
    int widest = widest_layer(survey->layers), margin = layer_margin(widest);
    int top = block.top - survey->plate->top;
    Cell all = { .is_plain = true };
    for (int row = MAX(top - margin, 0) / CELL;
         row < survey->cell_rows && row * CELL < top + block.side + margin; row++) {
        for (int column = MAX(block.left - margin, 0) / CELL;
             column < survey->cell_columns && column * CELL < block.left + block.side + margin;
             column++) {
            const Cell *cell = &survey->cells[row * survey->cell_columns + column];
            int gap =
                MAX(MAX(block.left - (column + 1) * CELL, column * CELL - block.left - block.side),
                    MAX(top - (row + 1) * CELL, row * CELL - top - block.side));
            Layers reaching = cell->layers;
            for (int layer = 0; layer <= widest && layer_margin(layer) <= gap; layer++)
                reaching &= ~(layer_bit(layer) | layer_bit(-layer));
            if (!reaching)
                continue;
            all.is_plain &= cell->is_plain && (!all.layers || cell->color == all.color);
            all.color = cell->color;
            all.layers |= reaching;
        }
    }
    return all;
}

// Wide blur needs large blocks, or their margins would outweigh them; the rest are split.
// NOLINTNEXTLINE(misc-no-recursion)
static void blur_blocks(const Survey *survey, Block block)
{
    Image *rows = survey->rows;
    int first = MAX(block.top, survey->top),
        end = MIN(block.top + block.side, survey->top + rows->height);
    if (block.left >= rows->width || first >= end)
        return;
    Cell around = survey_block(survey, block);
    int half = block.side / 2;
    if (around.is_plain) {
        for (int y = first; y < end; y++)
            pixels_fill(image_row(rows, y - survey->top) + block.left,
                        (size_t)MIN(block.side, rows->width - block.left), around.color);
    } else if (half >=
               MAX(SMALLEST_BLOCK, BLOCK_TEXELS * layer_scale(widest_layer(around.layers)))) {
        for (int i = 0; i < 4; i++)
            blur_blocks(survey,
                        (Block){ block.left + i % 2 * half, block.top + i / 2 * half, half });
    } else {
        block_blur(survey->defocus, survey->plate, survey->has_alpha, block, around.layers,
                   survey->top, rows);
    }
}

void lens_blur(Defocus defocus, const Plate *plate, bool has_alpha, int top, Image *rows)
{
    Survey survey = { defocus,
                      plate,
                      has_alpha,
                      top,
                      rows,
                      .cell_columns = (plate->color.width + CELL - 1) / CELL,
                      .cell_rows = (plate->color.height + CELL - 1) / CELL };
    survey.cells = g_new(Cell, (size_t)survey.cell_columns * (size_t)survey.cell_rows);
    survey_cells(&survey);
    int side = MAX(SMALLEST_BLOCK, BLOCK_TEXELS * layer_scale(widest_layer(survey.layers)));
    for (int y = top / side * side; y < top + rows->height; y += side) {
        for (int x = 0; x < rows->width; x += side)
            blur_blocks(&survey, (Block){ x, y, side });
    }
    g_free(survey.cells);
}
