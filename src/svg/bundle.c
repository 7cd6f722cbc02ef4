#include "svg/bundle.h"

#include "base/error.h"
#include "base/file.h"
#include "base/library.h"
#include "image/codec.h"
#include "image/decode.h"

#include <libxml/parser.h>

// clang-format off
#define XML_FUNCTIONS(X)                                                                           \
    X(xmlReadMemory) X(xmlGetLastError) X(xmlFreeDoc) X(xmlNodeGetContent) X(xmlSetNsProp)         \
    X(xmlNodeSetContent) X(xmlDocDumpMemoryEnc)
// clang-format on
LAZY_LIBRARY(xml2, XML_FUNCTIONS);

enum { MAX_BUNDLE_BYTES = 1 << 29 };

typedef struct {
    char *path;
    Bytes bytes;
    bool is_read;
    char *url; // once all that it links has one
} LinkedFile;

typedef struct {
    InputFiles *files;
    GHashTable *by_path;
    GPtrArray *waiting; // a stack: the links of a file lie above it
    LinkedFile *current;
    GString *words;
    size_t size;
    bool ok;
} Bundler;

static void free_linked(void *object)
{
    LinkedFile *file = object;
    array_free(&file->bytes);
    g_free(file->path);
    g_free(file->url);
    g_free(file);
}

static LinkedFile *find_file(Bundler *bundler, const char *path)
{
    g_autofree char *key = g_canonicalize_filename(path, NULL);
    LinkedFile *file = g_hash_table_lookup(bundler->by_path, key);
    if (!file) {
        file = g_new0(LinkedFile, 1);
        file->path = g_strdup(path);
        g_hash_table_insert(bundler->by_path, g_steal_pointer(&key), file);
    }
    return file;
}

// librsvg would leave out a picture that it cannot read, and say nothing.
static bool check_picture(const char *name, const void *bytes, size_t size)
{
    Codec codec = codec_of((ByteView){ bytes, size });
    g_auto(Image) image = { 0 };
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
    return check_picture("an embedded picture", bytes, size);
}

// Appends what takes the place of a link. A file that has no URL yet is put on the stack.
static bool resolve(Bundler *bundler, const char *link, GString *out)
{
    if (!*link || *link == '#' || g_ascii_strncasecmp(link, "data:", 5) == 0) {
        g_string_append(out, link);
        return check_data_url(link);
    }
    const char *fragment = strchrnul(link, '#'), *scheme = g_uri_peek_scheme(link);
    if (g_str_has_prefix(link, "//") || (scheme && !g_str_has_prefix(link, "file:///")))
        return fail("it links %s, and nothing is fetched; save that beside it", link);
    g_autofree char *name = g_uri_unescape_segment(link + (scheme ? strlen("file://") : 0),
                                                   link + strcspn(link, "?#"), NULL);
    g_autofree char *folder = g_path_get_dirname(bundler->current->path);
    g_autofree char *path = path_from(folder, name ? name : link);
    LinkedFile *file = find_file(bundler, path);
    if (file->url) {
        bundler->size += strlen(file->url);
        if (bundler->size > MAX_BUNDLE_BYTES)
            return fail("with its links it is past the limit of %d MB", MAX_BUNDLE_BYTES >> 20);
        g_string_append(out, file->url);
    } else if (!file->is_read) {
        g_ptr_array_add(bundler->waiting, file);
    } else if (file != bundler->current || !*fragment) {
        return fail("it links %s, which leads back to it", path);
    }
    g_string_append(out, fragment);
    return true;
}

static gboolean replace_link(const GMatchInfo *match, GString *out, void *context)
{
    Bundler *bundler = context;
    g_autofree char *before = g_match_info_fetch(match, 1), *link = g_match_info_fetch(match, 2);
    if (before && link && *before) {
        g_string_append(out, before);
        bundler->ok = resolve(bundler, link, out);
    }
    return !bundler->ok;
}

// The pattern's second group is a link and its first what leads up to it. Other matches are
// dropped.
static char *replace_links(Bundler *bundler, const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(regex, text, -1, 0, 0, replace_link, bundler, NULL);
}

// Comments go, and so do @font-face rules: the fonts are the scene's.
static char *rewrite_css(Bundler *bundler, const char *css)
{
    if (!strcasestr(css, "url(") && !strcasestr(css, "@import"))
        return g_strdup(css);
    return replace_links(bundler,
                         "/\\*.*?\\*/|@font-face\\s*\\{[^}]*\\}|@namespace[^;]*;|"
                         "(?|((?:url\\(|@import)\\s*\")([^\"]*)|((?:url\\(|@import)\\s*')([^']*)|"
                         "(url\\(\\s*)([^)\\s]*))",
                         css);
}

static bool is_named(const xmlNode *node, const char *name)
{
    return node && node->type == XML_ELEMENT_NODE && g_str_equal(node->name, name);
}

static void rewrite_attribute(Bundler *bundler, xmlNode *node, xmlAttr *attribute)
{
    g_autofree char *value = (char *)xml2.xmlNodeGetContent((xmlNode *)attribute);
    g_autofree char *changed = NULL;
    // Those in other namespaces are an editor's notes.
    if (!value || (attribute->ns && !g_str_equal(attribute->name, "href")))
        return;
    if (!g_str_equal(attribute->name, "href")) {
        changed = rewrite_css(bundler, value);
    } else if (!is_named(node, "a") && !is_named(node, "script")) {
        GString *url = g_string_new(NULL);
        bundler->ok = resolve(bundler, g_strstrip(value), url);
        changed = g_string_free(url, FALSE);
    }
    if (changed && !g_str_equal(changed, value))
        xml2.xmlSetNsProp(node, attribute->ns, attribute->name, (const xmlChar *)changed);
}

static void rewrite_node(Bundler *bundler, xmlNode *node)
{
    bool is_text = node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE;
    const char *content = is_text || node->type == XML_PI_NODE ? (const char *)node->content : NULL;
    g_autofree char *changed = NULL;
    if (is_named(node, "textPath")) {
        bundler->ok = fail("its <textPath> cannot be drawn; turn that text into outlines");
    } else if (node->type == XML_ELEMENT_NODE) {
        for (xmlAttr *each = node->properties; each && bundler->ok; each = each->next)
            rewrite_attribute(bundler, node, each);
    } else if (content && !is_text && g_str_equal(node->name, "xml-stylesheet")) {
        changed = replace_links(bundler, "(href\\s*=\\s*[\"'])([^\"']*)", content);
    } else if (content && is_named(node->parent, "style")) {
        changed = rewrite_css(bundler, content);
    } else if (content && (is_named(node->parent, "text") || is_named(node->parent, "tspan"))) {
        g_string_append(bundler->words, content);
    }
    if (changed)
        xml2.xmlNodeSetContent(node, (const xmlChar *)changed);
}

static xmlNode *next_node(xmlNode *node)
{
    if (node->type == XML_ELEMENT_NODE && node->children && !is_named(node, "metadata") &&
        !is_named(node, "foreignObject"))
        return node->children;
    while (node && !node->next)
        node = node->parent;
    return node ? node->next : NULL;
}

static char *rewrite_svg(Bundler *bundler, const Bytes *bytes)
{
    xmlDoc *document = xml2.xmlReadMemory((const char *)bytes->items, (int)bytes->count, NULL, NULL,
                                          XML_PARSE_NONET | XML_PARSE_NOERROR |
                                              XML_PARSE_NOWARNING | XML_PARSE_HUGE);
    if (!document) {
        const xmlError *error = xml2.xmlGetLastError();
        g_autofree char *why = g_strdup(error && error->message ? error->message : "it is empty");
        bundler->ok = fail("it is not SVG: line %d: %s", error ? error->line : 1, g_strstrip(why));
        return NULL;
    }
    for (xmlNode *node = document->children; node && bundler->ok; node = next_node(node))
        rewrite_node(bundler, node);
    xmlChar *source = NULL;
    int size = 0;
    xml2.xmlDocDumpMemoryEnc(document, &source, &size, "UTF-8");
    xml2.xmlFreeDoc(document);
    return (char *)source;
}

static char *data_url(const char *type, const void *bytes, size_t size)
{
    g_autofree char *encoded = g_base64_encode(bytes, size);
    return g_strconcat("data:", type, ";base64,", encoded, NULL);
}

// Gives the file on top of the stack its URL, unless it turns out to need others first.
static bool work_on_top(Bundler *bundler, GString *source)
{
    unsigned height = bundler->waiting->len;
    LinkedFile *file = bundler->current = bundler->waiting->pdata[height - 1];
    if (!file->is_read && !input_read(bundler->files, file->path, MAX_BUNDLE_BYTES, &file->bytes))
        return false;
    file->is_read = true;
    const Bytes *bytes = &file->bytes;
    bool is_css = height > 1 && path_has_extension(file->path, ".css");
    if (!file->url && (height == 1 || is_css || path_has_extension(file->path, ".svg"))) {
        g_autofree char *css = is_css ? text_from_bytes(bytes->items, bytes->count) : NULL;
        g_autofree char *text =
            is_css ? rewrite_css(bundler, css ? css : "") : rewrite_svg(bundler, bytes);
        if (!bundler->ok || !text)
            return fail_within("%s", file->path);
        if (bundler->waiting->len > height)
            return true;
        if (height == 1)
            g_string_assign(source, text);
        else
            file->url = data_url(is_css ? "text/css" : "image/svg+xml", text, strlen(text));
    } else if (!file->url) {
        if (!check_picture(file->path, bytes->items, bytes->count))
            return false;
        bool is_png = codec_of((ByteView){ bytes->items, bytes->count }) == CODEC_PNG;
        file->url = data_url(is_png ? "image/png" : "image/jpeg", bytes->items, bytes->count);
    }
    g_ptr_array_set_size(bundler->waiting, (int)height - 1);
    return true;
}

bool svg_bundle(InputFiles *files, const char *path, GString *source, GString *words)
{
    g_autoptr(GHashTable) by_path =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_linked);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    Bundler bundler = { files, by_path, waiting, .words = words, .ok = true };
    g_ptr_array_add(waiting, find_file(&bundler, path));
    bool ok = xml2_load();
    while (ok && waiting->len > 0)
        ok = work_on_top(&bundler, source);
    return ok;
}
