#include "image/picture.h"

#include "base/error.h"
#include "base/file.h"
#include "image/jpeg_read.h"

static void forget_content(Picture *picture)
{
    color_space_free(&picture->color_space);
    apng_close(&picture->apng);
    webp_close(&picture->webp);
    picture->frame = (Samples){};
    picture->frames_read = 0;
}

static bool parse_png(Picture *picture)
{
    PngFile *png = &picture->png;
    if (!png_file_parse(png, picture->path) || !apng_open(&picture->apng, png))
        return false;
    picture->size = (Size){ png->width, png->height };
    picture->is_deep = png->bit_depth == 16;
    picture->frame_count = picture->apng.frame_count;
    picture->plays = picture->apng.plays;
    return color_space_read_png(&picture->color_space, png);
}

static bool parse_other(Picture *picture, ByteView bytes)
{
    Bytes *profile = &picture->color_space.profile;
    if (picture->codec == CODEC_JPEG) {
        if (!jpeg_decode(bytes, IMAGE_MAX_SIDE, &picture->decoded, profile))
            return false;
        picture->size = (Size){ picture->decoded.width, picture->decoded.height };
    } else if (picture->codec == CODEC_WEBP) {
        if (!webp_open(&picture->webp, bytes, IMAGE_MAX_SIDE))
            return false;
        picture->size = picture->webp.size;
        picture->frame_count = picture->webp.frame_count;
        picture->plays = picture->webp.plays;
        array_append(profile, picture->webp.profile.data, picture->webp.profile.size);
    } else {
        return codec_refuse(bytes, "PNG, JPEG or WebP");
    }
    picture->color_space.is_declared = profile->count > 0;
    return true;
}

bool picture_parse(Picture *picture, const char *path)
{
    ByteView bytes = { picture->png.bytes.items, picture->png.bytes.count };
    forget_content(picture);
    picture->path = path;
    picture->codec = codec_of(bytes);
    picture->is_deep = false;
    picture->frame_count = 1;
    if (picture->codec == CODEC_PNG)
        return parse_png(picture);
    return parse_other(picture, bytes) || fail_within("%s", path);
}

bool picture_open(Picture *picture, const char *path)
{
    return file_read(path, PNG_FILE_LIMIT, &picture->png.bytes) && picture_parse(picture, path);
}

static bool next_frame(Picture *picture, bool is_deep)
{
    size_t area = size_area(picture->size);
    if (picture->codec == CODEC_PNG || is_deep)
        array_resize(&picture->canvas, area * samples_pixel_bytes(is_deep));
    picture->frame = (Samples){ picture->canvas.items, picture->size, is_deep };
    if (picture->codec == CODEC_PNG)
        return apng_next_frame(&picture->apng, is_deep, picture->canvas.items, &picture->delay);

    int milliseconds = 0;
    if (picture->codec == CODEC_WEBP &&
        !webp_next_frame(&picture->webp, &picture->decoded, &milliseconds))
        return fail_within("%s", picture->path);
    picture->delay = milliseconds / 1000.0;
    Samples decoded = { picture->decoded.pixels, picture->size, false };
    if (is_deep)
        samples_convert(decoded, true, picture->canvas.items);
    else
        picture->frame = decoded;
    return true;
}

bool picture_seek(Picture *picture, int frame, bool is_deep)
{
    if (picture->frames_read > frame + 1 && !picture_parse(picture, picture->path))
        return false;
    for (; picture->frames_read <= frame; picture->frames_read++) {
        if (!next_frame(picture, is_deep))
            return false;
    }
    return true;
}

void picture_close(Picture *picture)
{
    forget_content(picture);
    png_file_close(&picture->png);
    image_free(&picture->decoded);
    array_free(&picture->canvas);
}

bool file_is_picture(const char *path)
{
    static const char *const EXTENSIONS[] = {
        ".png", ".apng", ".jpg",  ".jpeg", ".jpe",  ".jfif", ".webp", ".gif", ".bmp", ".tga",
        ".tif", ".tiff", ".avif", ".heic", ".heif", ".jxl",  ".jp2",  ".exr", ".hdr", ".psd",
        ".svg", ".ico",  ".ppm",  ".pgm",  ".pbm",  ".pam",  ".pnm",  ".pfm", ".qoi", ".dds",
        ".ktx", ".ktx2", ".dpx",  ".mp4",  ".webm", ".mov",  ".mkv",  ".avi",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (path_has_extension(path, EXTENSIONS[i]))
            return true;
    }
    g_autofree char *name = g_path_get_basename(path);
    if (*name == '.') // such as a frame that is still being written
        return false;
    g_auto(Bytes) start = {};
    Codec codec = file_read_start(path, CODEC_SNIFF_SIZE, &start)
                      ? codec_of((ByteView){ start.items, start.count })
                      : CODEC_UNKNOWN;
    return codec != CODEC_UNKNOWN && codec != CODEC_TGA; // any data may happen to look like a TGA
}
