#include "check/provenance.h"

#include "base/draft.h"
#include "base/file.h"
#include "output/checksum.h"
#include "render/metadata.h"

#define RESULT_KEYWORD "flipbook:result"

static bool is_link(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

bool write_our_picture(const char *path, const Bytes *png)
{
    g_auto(Bytes) marked = {};
    png_copy_with_text((ByteView){ png->items, png->count }, RESULT_KEYWORD,
                       "A later run of flipbook may remove this file.", &marked);
    return file_replace(path, marked.items, marked.count);
}

static bool has_keyword(const char *path, const char *keyword)
{
    g_auto(PngFile) file = {};
    g_autofree char *text = !is_link(path) && png_file_open_header(&file, path)
                                ? png_file_text(&file, keyword)
                                : nullptr;
    return text;
}

bool is_our_result(const char *path)
{
    return has_keyword(path, RESULT_KEYWORD);
}

bool is_our_picture(const char *path)
{
    return is_our_result(path) || has_keyword(path, RECIPE_KEYWORD);
}

bool is_our_frame(const char *path)
{
    g_auto(PngFile) file = {};
    Metadata metadata = {};
    // The first revision's frames have no checksum.
    bool is_ours = !is_link(path) && png_file_open(&file, path) &&
                   metadata_read(&metadata, &file) &&
                   (metadata.revision == 1 || checksum_verify(&file) == PIXELS_UNCHANGED);
    recipe_free(&metadata.recipe);
    return is_ours;
}

bool is_our_text(const char *path, const char *mark)
{
    enum { HEAD_SIZE = 1024 };
    g_auto(Bytes) head = {};
    return !is_link(path) && file_read_start(path, HEAD_SIZE, &head) &&
           strstr((char *)head.items, mark);
}
