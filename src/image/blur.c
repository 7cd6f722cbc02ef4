#include "image/blur.h"

#include "image/transfer.h"

// The small copy's Gaussian is at least this wide, in texels, which keeps an edge within a level of
// the true curve. Where the copy is tiny anyway, it is wider.
constexpr float LEAST_SIGMA = 2.25f;
constexpr float AMPLE_SIGMA = 3.4f;
constexpr float SIGMAS_KEPT = 3.5f;
constexpr float LONGEST = 1e6f; // pixels; no picture could show the difference

enum { MAX_HALF = 16, RING_ROWS = 2 * MAX_HALF + 1, PAD = MAX_HALF + 1 };

typedef float Texel __attribute__((vector_size(16), aligned(4)));

typedef struct {
    int scale; // pixels to a texel
    int half;
    float weights[MAX_HALF + 1]; // from the middle outward
} Kernel;

static Kernel kernel_for(float sigma)
{
    sigma = fb_clamp(sigma, 1e-3f, LONGEST);
    int coarse = CLAMP((int)(sigma / LEAST_SIGMA), 1, 3);
    Kernel kernel = { .scale = MAX(coarse, (int)(sigma / AMPLE_SIGMA)) };
    // The two tents blur as well, and so does taking a weight over the whole of a texel.
    double area = (double)kernel.scale * kernel.scale;
    double deviation = sqrt(((double)sigma * sigma - (area - 1) * (1.0 / 3 + 1.0 / 12)) / area);
    kernel.half = (int)ceil(SIGMAS_KEPT * deviation);
    for (int i = 0; i <= kernel.half; i++)
        kernel.weights[i] = (float)(erf((i + 0.5) / (G_SQRT2 * deviation)) -
                                    erf((i - 0.5) / (G_SQRT2 * deviation)));
    return kernel;
}

int blur_reach(const Blur *blur)
{
    Kernel kernel = kernel_for(blur->sigma);
    return (int)fminf((float)((kernel.half + 2) * kernel.scale + 1) + fabsf(blur->shift_y),
                      IMAGE_MAX_SIDE);
}

// A place between a texel and the next. The first pixels lie just past texel -1.
typedef struct {
    int texel;
    float fraction;
} Place;

static Place place_of(double pixel, int length, int scale)
{
    double at = (CLAMP(pixel, 0, length - 1) + 0.5) / scale - 0.5;
    return (Place){ (int)floor(at), (float)(at - floor(at)) };
}

typedef struct {
    Texel *texels;
    float weight;  // of the picture's rows that went into it
    bool is_clear; // then its texels are undefined
} Row;

// Rows stream through: from the source into two sums, through a ring of small rows that are blurred
// across, and out into two rows that are blurred both ways and enlarged.
typedef struct {
    const Blur *blur;
    const Buffer *source;
    Kernel kernel;
    Size size;
    size_t columns;        // of the small copy, from texel -1
    Place *from, *to;      // by pixel: where it goes into the small copy, and where it comes out
    Texel *column_weights; // inverted
    Texel *pixels, *unblurred; // a row of each size
    Row sums[2], ring[RING_ROWS], enlarged[2];
    int next_texel_row;
} Stream;

// ---- Rows of floats ----

VECTORIZED static void add_scaled(const float *row, size_t count, float weight, bool is_first,
                                  float *restrict sums)
{
    for (size_t i = 0; is_first && i < count; i++)
        sums[i] = weight * row[i];
    for (size_t i = 0; !is_first && i < count; i++)
        sums[i] += weight * row[i];
}

static void row_add(Row *sum, const Row *row, size_t count, float weight)
{
    sum->weight += weight * row->weight;
    if (row->is_clear || weight == 0)
        return;
    add_scaled((const float *)row->texels, 4 * count, weight, sum->is_clear, (float *)sum->texels);
    sum->is_clear = false;
}

static Row *emptied(Row *row)
{
    *row = (Row){ row->texels, 0, true };
    return row;
}

typedef struct {
    const float *row;
    float weight;
} Tap;

// A block at a time, so that its sums stay in registers. Compilers do not find that by themselves.
VECTORIZED static void sum_taps(const Tap *taps, size_t tap_count, size_t count, float *result)
{
    typedef float Lanes __attribute__((vector_size(32), aligned(4)));
    enum { VECTORS = 8, BLOCK = VECTORS * sizeof(Lanes) / sizeof(float) };
    size_t start = 0;
    for (; start + BLOCK <= count; start += BLOCK) {
        Lanes sums[VECTORS] = {};
        for (const Tap *tap = taps; tap < taps + tap_count; tap++) {
#pragma GCC unroll 8
            for (size_t i = 0; i < VECTORS; i++)
                sums[i] += tap->weight * ((const Lanes *)(tap->row + start))[i];
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < VECTORS; i++)
            ((Lanes *)(result + start))[i] = sums[i];
    }
    for (; start < count; start += 4) {
        Texel sum = {};
        for (const Tap *tap = taps; tap < taps + tap_count; tap++)
            sum += tap->weight * *(const Texel *)(tap->row + start);
        *(Texel *)(result + start) = sum;
    }
}

VECTORIZED static void multiply(const float *factors, size_t count, float *restrict row)
{
    for (size_t i = 0; i < count; i++)
        row[i] *= factors[i];
}

VECTORIZED static void pick_subject(const Blur *blur, size_t count, float *restrict pixels)
{
    const float tint[] = { blur->tint.r, blur->tint.g, blur->tint.b, blur->tint.a };
    const float threshold = blur->threshold, steepness = 1 / (1 - threshold);
    for (size_t i = 0; blur->subject == BLUR_SHAPE && i < count; i++) {
        float alpha = pixels[4 * i + 3];
        for (size_t channel = 0; channel < 4; channel++)
            pixels[4 * i + channel] = alpha * tint[channel];
    }
    for (size_t i = 0; blur->subject == BLUR_HIGHLIGHTS && i < count; i++) {
        float brightest = MAX(pixels[4 * i], pixels[4 * i + 1]);
        float share = saturate((MAX(brightest, pixels[4 * i + 2]) - threshold) * steepness);
        for (size_t channel = 0; channel < 4; channel++)
            pixels[4 * i + channel] *= channel < 3 ? share : 0;
    }
}

// ---- Down ----

static void shrink_and_blur_across(const Stream *stream, const Texel *pixels, Texel *result)
{
    Texel *small = stream->unblurred + PAD; // texel -1
    memset(small, 0, stream->columns * sizeof *small);
    if (stream->kernel.scale == 1)
        memcpy(small + 1, pixels, (size_t)stream->size.width * sizeof *small);
    for (int x = 0; stream->kernel.scale > 1 && x < stream->size.width;) {
        int texel = stream->from[x].texel;
        Texel whole = {}, farther = {};
        for (; x < stream->size.width && stream->from[x].texel == texel; x++) {
            whole += pixels[x];
            farther += pixels[x] * stream->from[x].fraction;
        }
        small[texel + 1] += whole - farther;
        small[texel + 2] += farther;
    }
    Tap taps[RING_ROWS];
    const int half = stream->kernel.half;
    size_t count = 0;
    for (int i = -half; i <= half; i++)
        taps[count++] = (Tap){ (const float *)(small + i), stream->kernel.weights[abs(i)] };
    sum_taps(taps, count, 4 * stream->columns, (float *)result);
}

// Shares the source's rows that lie between a row of texels and the next among those two.
static void add_source_rows(Stream *stream, int texel_row)
{
    const Buffer *source = stream->source;
    int scale = stream->kernel.scale, first = texel_row * scale + scale / 2;
    size_t width = (size_t)source->width;
    Row *upper = &stream->sums[texel_row & 1], *lower = emptied(&stream->sums[~texel_row & 1]);
    for (int y = MAX(first, source->rows.top); y < MIN(first + scale, source->rows.bottom); y++) {
        const void *pixels = buffer_at(source, 0, y);
        Row row = { stream->pixels, 1, pixels_are_clear(source->format, pixels, width) };
        if (!row.is_clear) {
            pixels_convert(source->format, pixels, width, FORMAT_RGBA32F, row.texels);
            pick_subject(stream->blur, width, (float *)row.texels);
            row.is_clear = pixels_are_clear(FORMAT_RGBA32F, row.texels, width);
        }
        float fraction = place_of(y, stream->size.height, scale).fraction;
        row_add(upper, &row, width, 1 - fraction);
        row_add(lower, &row, width, fraction);
    }
}

static Row *ring_row(Stream *stream, int texel_row)
{
    return &stream->ring[(texel_row + 2 * RING_ROWS) % RING_ROWS];
}

static void fill_ring(Stream *stream, int last_texel_row)
{
    for (; stream->next_texel_row <= last_texel_row; stream->next_texel_row++) {
        add_source_rows(stream, stream->next_texel_row);
        const Row *sum = &stream->sums[stream->next_texel_row & 1];
        Row *row = ring_row(stream, stream->next_texel_row);
        *row = (Row){ row->texels, sum->weight, sum->is_clear };
        if (!sum->is_clear)
            shrink_and_blur_across(stream, sum->texels, row->texels);
    }
}

// ---- Up ----

static void make_enlarged_row(Stream *stream, int texel_row)
{
    const Kernel *kernel = &stream->kernel;
    fill_ring(stream, texel_row + kernel->half);
    Tap taps[RING_ROWS];
    size_t count = 0;
    float weight = 1e-20f;
    for (int i = -kernel->half; i <= kernel->half; i++) {
        const Row *row = ring_row(stream, texel_row + i);
        weight += kernel->weights[abs(i)] * row->weight;
        if (!row->is_clear)
            taps[count++] = (Tap){ (const float *)row->texels, kernel->weights[abs(i)] };
    }
    Row *large = &stream->enlarged[texel_row & 1];
    *large = (Row){ large->texels, weight, count == 0 };
    if (large->is_clear)
        return;
    sum_taps(taps, count, 4 * stream->columns, (float *)stream->pixels);
    multiply((const float *)stream->column_weights, 4 * stream->columns, (float *)stream->pixels);
    for (int x = 0; x < stream->size.width; x++) {
        const Texel *pair = stream->pixels + stream->to[x].texel + 1;
        large->texels[x] = pair[0] + (pair[1] - pair[0]) * stream->to[x].fraction;
    }
}

static void write_row(Stream *stream, Place place, const Buffer *result, int y)
{
    size_t width = (size_t)result->width;
    const Row *upper = &stream->enlarged[place.texel & 1],
              *lower = &stream->enlarged[~place.texel & 1];
    Row row = { stream->pixels, 0, true };
    row_add(&row, upper, width, (1 - place.fraction) / upper->weight);
    row_add(&row, lower, width, place.fraction / lower->weight);
    if (row.is_clear)
        memset(buffer_at(result, 0, y), 0, width * format_bytes(result->format));
    else
        pixels_convert(FORMAT_RGBA32F, row.texels, width, result->format, buffer_at(result, 0, y));
}

// ---- The whole ----

// Returns the memory of all the rows.
static Texel *allocate_rows(Stream *stream)
{
    size_t small = stream->columns + (size_t)2 * PAD, large = (size_t)stream->size.width + 2;
    Texel *memory = g_new(Texel, 5 * large + (RING_ROWS + 2) * small), *next = memory;
    Texel **large_rows[] = { &stream->pixels, &stream->sums[0].texels, &stream->sums[1].texels,
                             &stream->enlarged[0].texels, &stream->enlarged[1].texels };
    for (size_t i = 0; i < G_N_ELEMENTS(large_rows); i++, next += large)
        *large_rows[i] = next;
    for (size_t i = 0; i < RING_ROWS; i++, next += small)
        stream->ring[i].texels = next;
    stream->column_weights = next;
    stream->unblurred = memset(next + small, 0, small * sizeof *next);
    return memory;
}

static void weigh_columns(Stream *stream)
{
    int width = stream->size.width, scale = stream->kernel.scale;
    for (int x = 0; x < width; x++) {
        stream->from[x] = place_of(x, width, scale);
        stream->to[x] = place_of(x - (double)stream->blur->shift_x, width, scale);
        stream->pixels[x] = (Texel){ 1, 1, 1, 1 };
    }
    shrink_and_blur_across(stream, stream->pixels, stream->column_weights);
    for (size_t i = 0; i < stream->columns; i++)
        stream->column_weights[i] = 1 / (stream->column_weights[i] + 1e-20f);
}

void blur_apply(const Blur *blur, const Buffer *source, int height, const Buffer *result)
{
    Stream stream = { blur, source, kernel_for(blur->sigma), .size = { source->width, height } };
    int scale = stream.kernel.scale;
    stream.columns = (size_t)((source->width + scale - 1) / scale) + 2;
    g_autofree Place *places = g_new(Place, 2 * (size_t)source->width);
    [[maybe_unused]] g_autofree Texel *memory = allocate_rows(&stream);
    stream.from = places;
    stream.to = places + source->width;
    weigh_columns(&stream);

    int next_enlarged = place_of(result->rows.top - (double)blur->shift_y, height, scale).texel;
    stream.next_texel_row = next_enlarged - stream.kernel.half;
    emptied(&stream.sums[~stream.next_texel_row & 1]);
    add_source_rows(&stream, stream.next_texel_row - 1);
    for (int y = result->rows.top; y < result->rows.bottom; y++) {
        Place place = place_of(y - (double)blur->shift_y, height, scale);
        for (; next_enlarged <= place.texel + 1; next_enlarged++)
            make_enlarged_row(&stream, next_enlarged);
        write_row(&stream, place, result, y);
    }
}
