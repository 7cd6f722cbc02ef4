#include "svg/links.h"

#include "base/error.h"
#include "base/file.h"
#include "image/codec.h"
#include "image/decode.h"

void linked_file_free(void *object)
{
    LinkedFile *file = object;
    array_free(&file->bytes);
    g_free(file->path);
    g_free(file->url);
    g_free(file);
}

LinkedFile *links_find(Bundler *bundler, const char *path)
{
    g_autofree char *key = g_canonicalize_filename(path, nullptr);
    LinkedFile *file = g_hash_table_lookup(bundler->by_path, key);
    if (!file) {
        file = g_new0(LinkedFile, 1);
        file->path = g_strdup(path);
        g_hash_table_insert(bundler->by_path, g_steal_pointer(&key), file);
    }
    return file;
}

// librsvg would leave out a picture that it cannot read, and say nothing.
bool links_check_picture(const char *name, const void *bytes, size_t size)
{
    Codec codec = codec_of((ByteView){ bytes, size });
    g_auto(Image) image = {};
    return codec == CODEC_PNG || codec == CODEC_JPEG
               ? image_decode(name, bytes, size, IMAGE_MAX_SIDE - 1, &image)
               : fail("%s is neither PNG nor JPEG, as a picture in an SVG must be", name);
}

static bool check_data_url(const char *url)
{
    const char *data = strstr(url, ";base64,");
    if (!data || !g_str_has_prefix(url, "data:image/") || g_str_has_prefix(url, "data:image/svg"))
        return true;
    size_t size = 0;
    g_autofree guchar *bytes = g_base64_decode(data + strlen(";base64,"), &size);
    return links_check_picture("an embedded picture", bytes, size);
}

bool links_resolve(Bundler *bundler, const char *link, GString *out, LinkedFile **linked)
{
    if (!*link || *link == '#' || g_ascii_strncasecmp(link, "data:", 5) == 0) {
        g_string_append(out, link);
        return check_data_url(link);
    }
    const char *fragment = strchrnul(link, '#'), *scheme = g_uri_peek_scheme(link);
    if (g_str_has_prefix(link, "//") || (scheme && !g_str_has_prefix(link, "file:///")))
        return fail("it links %s, and nothing is fetched; save that beside it", link);
    g_autofree char *name = g_uri_unescape_segment(link + (scheme ? strlen("file://") : 0),
                                                   link + strcspn(link, "?#"), nullptr);
    g_autofree char *folder = g_path_get_dirname(bundler->current->path);
    g_autofree char *path = path_from(folder, name ? name : link);
    LinkedFile *file = *linked = links_find(bundler, path);
    if (file->url) {
        bundler->size += strlen(file->url);
        if (bundler->size > MAX_BUNDLE_BYTES)
            return fail("with its links it is past the limit of %d MiB", MAX_BUNDLE_BYTES >> 20);
        g_string_append(out, file->url);
    } else if (!file->is_read) {
        g_ptr_array_add(bundler->waiting, file);
    } else if (file != bundler->current || !*fragment) {
        return fail("it links %s, which leads back to it", path);
    }
    g_string_append(out, fragment);
    return true;
}
