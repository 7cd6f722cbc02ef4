#include "svg/bundle.h"

#include "base/error.h"
#include "base/file.h"
#include "base/library.h"
#include "image/codec.h"
#include "svg/links.h"

#include <libxml/parser.h>

// clang-format off
#define XML_FUNCTIONS(X)                                                                           \
    X(xmlReadMemory) X(xmlGetLastError) X(xmlFreeDoc) X(xmlNodeGetContent) X(xmlSetNsProp)         \
    X(xmlNodeSetContent) X(xmlDocDumpMemoryEnc) X(xmlGetProp) X(xmlNodeSetName) X(xmlNewChild)     \
    X(xmlNewNode) X(xmlDocSetRootElement) X(xmlAddChild) X(xmlDocGetRootElement)
// clang-format on
LAZY_LIBRARY(xml2, XML_FUNCTIONS);

#define ROOT_ID "flipbook-root"

static gboolean replace_link(const GMatchInfo *match, GString *out, void *context)
{
    Bundler *bundler = context;
    g_autofree char *before = g_match_info_fetch(match, 1), *link = g_match_info_fetch(match, 2);
    if (before && link && *before) {
        g_string_append(out, before);
        bundler->ok = links_resolve(bundler, link, out, &(LinkedFile *){ nullptr });
    }
    return !bundler->ok;
}

// The pattern's second group is a link and its first what leads up to it. Other matches are
// dropped.
static char *replace_links(Bundler *bundler, const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_RAW, 0, nullptr);
    return g_regex_replace_eval(regex, text, -1, 0, 0, replace_link, bundler, nullptr);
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

static void set_attribute(xmlNode *node, const char *name, const char *value)
{
    xml2.xmlSetNsProp(node, nullptr, (const xmlChar *)name, (const xmlChar *)value);
}

// librsvg would paint an <image> of an SVG at that file's own size, and then scale the pixels. So
// the <image> becomes a viewport, with a <use> of the file's root in it.
static void replace_svg_image(xmlNode *image, const LinkedFile *file)
{
    g_autofree char *link = g_strconcat(file->url, "#" ROOT_ID, nullptr);
    xml2.xmlNodeSetName(image, (const xmlChar *)"svg");
    set_attribute(image, "viewBox", file->view_box);
    set_attribute(xml2.xmlNewChild(image, image->ns, (const xmlChar *)"use", nullptr), "href",
                  link);
}

// Gives the root of a linked file an id and a size in plain numbers, for the above.
static void prepare_root(xmlNode *root, LinkedFile *file)
{
    g_autofree char *box = (char *)xml2.xmlGetProp(root, (const xmlChar *)"viewBox");
    g_autofree char *width = (char *)xml2.xmlGetProp(root, (const xmlChar *)"width");
    g_autofree char *height = (char *)xml2.xmlGetProp(root, (const xmlChar *)"height");
    char sides[2][32] = { "", "" };
    if (box && sscanf(g_strdelimit(box, ",", ' '), "%*s %*s %31s %31s", sides[0], sides[1]) == 2) {
        set_attribute(root, "width", sides[0]);
        set_attribute(root, "height", sides[1]);
    } else if (!width || !height || sscanf(width, "%31[0-9.]", sides[0]) != 1 ||
               sscanf(height, "%31[0-9.]", sides[1]) != 1) {
        return;
    }
    set_attribute(root, "id", ROOT_ID);
    // librsvg stretches a root over the whole picture, wherever it is used.
    xmlNode *outer = xml2.xmlNewNode(nullptr, (const xmlChar *)"svg");
    set_attribute(outer, "xmlns", "http://www.w3.org/2000/svg");
    xml2.xmlAddChild(outer, xml2.xmlDocSetRootElement(root->doc, outer));
    g_snprintf(file->view_box, sizeof file->view_box, "0 0 %s %s", sides[0], sides[1]);
}

static void rewrite_attribute(Bundler *bundler, xmlNode *node, xmlAttr *attribute)
{
    g_autofree char *value = (char *)xml2.xmlNodeGetContent((xmlNode *)attribute);
    g_autofree char *changed = nullptr;
    // Those in other namespaces are an editor's notes.
    if (!value || (attribute->ns && !g_str_equal(attribute->name, "href")))
        return;
    if (!g_str_equal(attribute->name, "href")) {
        changed = rewrite_css(bundler, value);
    } else if (!is_named(node, "a") && !is_named(node, "script")) {
        GString *url = g_string_new(nullptr);
        LinkedFile *file = nullptr;
        bundler->ok = links_resolve(bundler, g_strstrip(value), url, &file);
        changed = g_string_free(url, FALSE);
        if (is_named(node, "image") && file && file->url && *file->view_box)
            replace_svg_image(node, file);
    }
    if (changed && !g_str_equal(changed, value))
        xml2.xmlSetNsProp(node, attribute->ns, attribute->name, (const xmlChar *)changed);
}

static bool is_in_text(const xmlNode *element)
{
    while (is_named(element, "tspan") || is_named(element, "a"))
        element = element->parent;
    return is_named(element, "text");
}

static void rewrite_node(Bundler *bundler, xmlNode *node)
{
    bool is_text = node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE;
    const char *content =
        is_text || node->type == XML_PI_NODE ? (const char *)node->content : nullptr;
    g_autofree char *changed = nullptr;
    if (is_named(node, "textPath")) {
        bundler->ok = fail("its <textPath> cannot be drawn; turn that text into outlines");
    } else if (node->type == XML_ELEMENT_NODE) {
        for (xmlAttr *each = node->properties; each && bundler->ok; each = each->next)
            rewrite_attribute(bundler, node, each);
    } else if (content && !is_text && g_str_equal(node->name, "xml-stylesheet")) {
        changed = replace_links(bundler, "(href\\s*=\\s*[\"'])([^\"']*)", content);
    } else if (content && is_named(node->parent, "style")) {
        changed = rewrite_css(bundler, content);
    } else if (content && is_in_text(node->parent)) {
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
    return node ? node->next : nullptr;
}

static char *rewrite_svg(Bundler *bundler, const Bytes *bytes, bool is_linked)
{
    xmlDoc *document = xml2.xmlReadMemory(
        (const char *)bytes->items, (int)bytes->count, nullptr, nullptr,
        XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_HUGE);
    if (!document) {
        const xmlError *error = xml2.xmlGetLastError();
        g_autofree char *why = g_strdup(error && error->message ? error->message : "it is empty");
        bundler->ok = fail("it is not SVG: line %d: %s", error ? error->line : 1, g_strstrip(why));
        return nullptr;
    }
    for (xmlNode *node = document->children; node && bundler->ok; node = next_node(node))
        rewrite_node(bundler, node);
    if (is_linked)
        prepare_root(xml2.xmlDocGetRootElement(document), bundler->current);
    xmlChar *source = nullptr;
    int size = 0;
    xml2.xmlDocDumpMemoryEnc(document, &source, &size, "UTF-8");
    xml2.xmlFreeDoc(document);
    return (char *)source;
}

static char *data_url(const char *type, const void *bytes, size_t size)
{
    g_autofree char *encoded = g_base64_encode(bytes, size);
    return g_strconcat("data:", type, ";base64,", encoded, nullptr);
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
        g_autofree char *css = is_css ? text_from_bytes(bytes->items, bytes->count) : nullptr;
        g_autofree char *text =
            is_css ? rewrite_css(bundler, css ? css : "") : rewrite_svg(bundler, bytes, height > 1);
        if (!bundler->ok || !text)
            return fail_within("%s", file->path);
        if (bundler->waiting->len > height)
            return true;
        if (height == 1)
            g_string_assign(source, text);
        else
            file->url = data_url(is_css ? "text/css" : "image/svg+xml", text, strlen(text));
    } else if (!file->url) {
        if (!links_check_picture(file->path, bytes->items, bytes->count))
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
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, linked_file_free);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    Bundler bundler = { files, by_path, waiting, .words = words, .ok = true };
    g_ptr_array_add(waiting, links_find(&bundler, path));
    bool ok = xml2_load();
    while (ok && waiting->len > 0)
        ok = work_on_top(&bundler, source);
    return ok;
}
