#include "image/jpeg_read.h"

#include "base/error.h"
#include "base/library.h"

#include <libexif/exif-data.h>
#include <setjmp.h>
#include <stdio.h>

// jpeglib.h needs stdio.h first, and jerror.h needs jpeglib.h.
#include <jpeglib.h>

#include <jerror.h>

// clang-format off
#define JPEG_FUNCTIONS(X)                                                                          \
    X(jpeg_std_error) X(jpeg_CreateDecompress) X(jpeg_mem_src) X(jpeg_save_markers)                \
    X(jpeg_read_header) X(jpeg_read_icc_profile) X(jpeg_start_decompress) X(jpeg_read_scanlines)   \
    X(jpeg_destroy_decompress)
#define EXIF_FUNCTIONS(X)                                                                          \
    X(exif_data_new_from_data) X(exif_content_get_entry) X(exif_data_get_byte_order)               \
    X(exif_get_short) X(exif_data_unref)
// clang-format on
LAZY_LIBRARY(jpeg, JPEG_FUNCTIONS);
LAZY_LIBRARY(exif, EXIF_FUNCTIONS);

enum {
    EXIF_MARKER = JPEG_APP0 + 1,
    PROFILE_MARKER = JPEG_APP0 + 2,
    MAX_SCANS = 500, // each costs a pass over the picture, however few bytes it has
};

typedef struct {
    struct jpeg_decompress_struct info;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
} Decoder;

static void on_error(j_common_ptr common)
{
    char text[JMSG_LENGTH_MAX];
    common->err->format_message(common, text);
    if (common->err->msg_code == JWRN_JPEG_EOF)
        fail("the JPEG is cut short");
    else
        fail("the JPEG cannot be read: %s", text);
    longjmp(((Decoder *)common)->escape, 1);
}

// libjpeg only warns when it has to make pixels up.
static void on_message(j_common_ptr common, int level)
{
    int code = common->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL && code != JWRN_BOGUS_ICC)
        on_error(common);
}

static void on_progress(j_common_ptr common)
{
    Decoder *decoder = (Decoder *)common;
    if (decoder->info.input_scan_number <= MAX_SCANS)
        return;
    fail("the JPEG has more than the limit of %d scans", MAX_SCANS);
    longjmp(decoder->escape, 1);
}

// EXIF's number for how the picture lies, from 1 (upright) to 8.
static bool read_orientation(jpeg_saved_marker_ptr marker, int *orientation)
{
    while (marker && (marker->marker != EXIF_MARKER || marker->data_length < 6 ||
                      memcmp(marker->data, "Exif\0", 6) != 0))
        marker = marker->next;
    *orientation = 1;
    if (!marker)
        return true;
    if (!exif_load())
        return false;
    ExifData *data = exif.exif_data_new_from_data(marker->data, marker->data_length);
    if (!data)
        die("out of memory");
    ExifEntry *entry = exif.exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        *orientation = exif.exif_get_short(entry->data, exif.exif_data_get_byte_order(data));
    exif.exif_data_unref(data);
    return true;
}

static void turn_upright(Image *image, int orientation)
{
    enum { BLOCK = 32 }; // columns at a time, so that what a turn reads stays in the cache
    if (orientation < 2 || orientation > 8)
        return;
    bool swaps_axes = orientation >= 5;
    bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    g_auto(Image) stored = *image;
    *image = (Image){};
    image_resize(image, swaps_axes ? stored.height : stored.width,
                 swaps_axes ? stored.width : stored.height);
    const Pixel *corner =
        image_row(&stored, from_bottom ? stored.height - 1 : 0) + from_right * (stored.width - 1);
    ptrdiff_t along = from_right ? -1 : 1, across = from_bottom ? -stored.width : stored.width;
    ptrdiff_t step_x = swaps_axes ? across : along, step_y = swaps_axes ? along : across;
    for (int left = 0; left < image->width; left += BLOCK) {
        for (int y = 0; y < image->height; y++) {
            for (int x = left; x < MIN(left + BLOCK, image->width); x++)
                image_row(image, y)[x] = corner[x * step_x + y * step_y];
        }
    }
}

// Files store what each ink leaves white, as Photoshop began it.
static void cmyk_to_rgb(Image *image)
{
    for (Pixel *pixel = image->pixels, *end = pixel + image_area(image); pixel < end; pixel++)
        *pixel = pixel_premultiply(*pixel) | PIXEL_OPAQUE;
}

static void read_profile(j_decompress_ptr info, Bytes *profile)
{
    JOCTET *data = nullptr;
    unsigned size = 0;
    if (jpeg.jpeg_read_icc_profile(info, &data, &size))
        array_append(profile, data, size);
    free(data);
}

static bool read_picture(j_decompress_ptr info, int max_side, Image *image, Bytes *profile)
{
    int orientation = 0;
    jpeg.jpeg_save_markers(info, EXIF_MARKER, UINT16_MAX);
    jpeg.jpeg_save_markers(info, PROFILE_MARKER, UINT16_MAX);
    jpeg.jpeg_read_header(info, true);
    if (!codec_check_size(info->image_width, info->image_height, max_side) ||
        !read_orientation(info->marker_list, &orientation))
        return false;
    if (profile)
        read_profile(info, profile);
    bool is_cmyk = info->out_color_space == JCS_CMYK;
    if (!is_cmyk)
        info->out_color_space = JCS_EXT_RGBA;
    jpeg.jpeg_start_decompress(info);
    image_resize(image, (int)info->output_width, (int)info->output_height);
    for (int y = 0; y < image->height; y++)
        jpeg.jpeg_read_scanlines(info, &(JSAMPROW){ (JSAMPROW)image_row(image, y) }, 1);
    if (is_cmyk)
        cmyk_to_rgb(image);
    turn_upright(image, orientation);
    return true;
}

bool jpeg_decode(ByteView bytes, int max_side, Image *image, Bytes *profile)
{
    if (!jpeg_load())
        return false;
    Decoder decoder = { .progress.progress_monitor = on_progress };
    decoder.info.err = jpeg.jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    volatile bool ok = false;
    if (setjmp(decoder.escape) == 0) {
        jpeg.jpeg_CreateDecompress(&decoder.info, JPEG_LIB_VERSION, sizeof decoder.info);
        decoder.info.progress = &decoder.progress;
        jpeg.jpeg_mem_src(&decoder.info, bytes.data, bytes.size);
        ok = read_picture(&decoder.info, max_side, image, profile);
    }
    jpeg.jpeg_destroy_decompress(&decoder.info);
    return ok;
}
