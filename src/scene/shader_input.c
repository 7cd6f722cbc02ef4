#include "scene/shader_input.h"

#include "base/error.h"
#include "base/file.h"
#include "image/decode.h"
#include "resource/texture.h"

enum { FACES = 6, MAX_FILE_BYTES = 1 << 30, VOLUME_MAX_SIDE = 2048, CUBE_MAX_SIDE = 8192 };

#define WILDCARD "{}" // in a cube map's path, for each face's name

static void free_texels(void *texels)
{
    g_free(((Texels *)texels)->data);
    g_free(texels);
}

static const ResourceType TEXELS_RESOURCE = { "shader input", free_texels };

bool input_apply_setting(ShaderInput *input, const char *word)
{
    enum { NEAREST, LINEAR, MIPMAP, CLAMP, REPEAT, MIRROR, NO_FLIP, FLIP, SRGB, COUNT };
    static const char *const WORDS[] = { "nearest", "linear", "mipmap", "clamp", "repeat",
                                         "mirror",  "noflip", "flip",   "srgb" };
    int setting = 0;
    while (setting < COUNT && g_ascii_strcasecmp(word, WORDS[setting]) != 0)
        setting++;
    if (setting <= MIPMAP) {
        input->state.shrinks_nearest = input->state.enlarges_nearest = setting == NEAREST;
        input->state.mipmaps = setting == MIPMAP ? MIPMAPS_LINEAR : MIPMAPS_NONE;
    } else if (setting <= MIRROR) {
        input->state.edge = (EdgeMode)(EDGE_CLAMP + setting - CLAMP);
    } else if (setting <= FLIP) {
        input->is_upright = setting == FLIP;
    } else if (setting == SRGB) {
        input->is_srgb = true;
    }
    return setting < COUNT;
}

ShaderInput input_from_option(const char *text, const char *folder)
{
    ShaderInput input = { .kind = INPUT_FILE, .state = { .mipmaps = MIPMAPS_LINEAR, EDGE_REPEAT } };
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    guint count = g_strv_length(parts), first_setting = count;
    while (first_setting > 1 && input_apply_setting(&(ShaderInput){}, parts[first_setting - 1]))
        first_setting--;
    g_autoptr(GString) name = g_string_new("");
    for (guint i = 0; i < first_setting; i++)
        g_string_append_printf(name, "%s%s", i ? "," : "", parts[i]);
    g_autofree char *path = path_from(folder, name->str);
    input.name = g_intern_string(path);
    input.shape = strstr(name->str, WILDCARD)        ? SHAPE_CUBE
                  : path_has_extension(path, ".bin") ? SHAPE_3D
                                                     : SHAPE_2D;
    input.is_upright = input.shape == SHAPE_2D;
    for (guint i = first_setting; i < count; i++)
        input_apply_setting(&input, parts[i]);
    return input;
}

// Shadertoy's form: 4 bytes of signature, three 32-bit sides, a byte for the number of channels,
// one unused, and 16 bits that are 0 for bytes or 10 for floats.
static bool read_volume(const char *path, const Bytes *file, Texels *texels)
{
    struct {
        uint32_t signature, width, height, depth;
        uint8_t channels, layout;
        uint16_t format;
    } header = {};
    if (file->count > sizeof header)
        memcpy(&header, file->items, sizeof header);
    if (header.channels < 1 || header.channels > 4 || (header.format != 0 && header.format != 10) ||
        MIN(header.width, MIN(header.height, header.depth)) < 1)
        return fail("%s is not a volume in Shadertoy's form", path);
    if (MAX(header.width, MAX(header.height, header.depth)) > VOLUME_MAX_SIDE)
        return fail("%s is past the limit for a volume of %d a side", path, VOLUME_MAX_SIDE);
    *texels = (Texels){ SHAPE_3D,           header.format ? CHANNEL_FLOAT : CHANNEL_BYTE,
                        header.channels,    (int)header.width,
                        (int)header.height, .depth = (int)header.depth };
    size_t size = texels_layer_bytes(texels) * header.depth;
    if (file->count - sizeof header < size)
        return fail("%s is cut short", path);
    texels->data = g_memdup2(file->items + sizeof header, size);
    return true;
}

static bool read_layer(const ShaderInput *input, const char *path, const Bytes *file, int layer,
                       Texels *texels)
{
    bool is_cube = input->shape == SHAPE_CUBE;
    g_auto(Image) image = {};
    if (!image_decode(path, file->items, file->count, is_cube ? CUBE_MAX_SIDE : TEXTURE_MAX_SIDE,
                      &image))
        return false;
    if (!texels->data) {
        *texels = (Texels){ input->shape,
                            input->is_srgb ? CHANNEL_SRGB : CHANNEL_BYTE,
                            4,
                            image.width,
                            image.height,
                            .depth = is_cube ? FACES : 1 };
        texels->data = g_malloc(texels_layer_bytes(texels) * (size_t)texels->depth);
    }
    if (is_cube && (image.width != texels->width || image.height != texels->width))
        return fail("%s is %dx%d, but a cube map's faces must be squares of one size", path,
                    image.width, image.height);
    // Turning a cube upside down also swaps its top and its bottom.
    layer ^= input->is_upright && layer / 2 == 1;
    char *start = (char *)texels->data + texels_layer_bytes(texels) * (size_t)layer;
    for (int y = 0; y < image.height; y++)
        memcpy(start + texels_row_bytes(texels) * (size_t)y,
               image_row(&image, input->is_upright ? image.height - 1 - y : y),
               texels_row_bytes(texels));
    return true;
}

// Shadertoy numbers the faces after the first. The VS Code extension knows four sets of names.
static char *face_path(const char *path, int face)
{
    static const char *const NAMES[][FACES] = {
        { "e", "w", "u", "d", "n", "s" },
        { "east", "west", "up", "down", "north", "south" },
        { "posx", "negx", "posy", "negy", "posz", "negz" },
        { "px", "nx", "py", "ny", "pz", "nz" },
    };
    const char *wildcard = g_strrstr(path, WILDCARD), *dot = strrchr(path, '.');
    if (!wildcard)
        return face == 0 || !dot ? g_strdup(path)
                                 : g_strdup_printf("%.*s_%d%s", (int)(dot - path), path, face, dot);
    g_autofree char *before = g_strndup(path, (size_t)(wildcard - path));
    const char *after = wildcard + strlen(WILDCARD);
    size_t set = 0;
    for (; set + 1 < G_N_ELEMENTS(NAMES); set++) {
        g_autofree char *first = g_strconcat(before, NAMES[set][0], after, nullptr);
        if (g_file_test(first, G_FILE_TEST_EXISTS))
            break;
    }
    return g_strconcat(before, NAMES[set][face], after, nullptr);
}

// The folder may be flat, or a copy of the site's.
static char *stock_path(const char *name, const char *media)
{
    g_autofree char *base = g_path_get_basename(name),
                    *whole = g_build_filename(media, name, nullptr);
    bool is_copy = !strstr(name, "..") && g_file_test(whole, G_FILE_TEST_IS_REGULAR);
    return is_copy ? g_steal_pointer(&whole) : g_build_filename(media, base, nullptr);
}

static bool read_files(const ShaderInput *input, InputFiles *files, const char *media,
                       Texels *texels)
{
    g_autofree char *first =
        input->is_stock ? stock_path(input->name, media) : g_strdup(input->name);
    bool is_cube = input->shape == SHAPE_CUBE;
    for (int layer = 0; layer < (is_cube ? FACES : 1); layer++) {
        g_autofree char *path = is_cube ? face_path(first, layer) : g_strdup(first);
        g_auto(Bytes) file = {};
        if (!input_read(files, path, MAX_FILE_BYTES, &file)) {
            g_autofree char *wanted =
                is_cube ? face_path(input->name, layer) : g_strdup(input->name);
            return input->is_stock &&
                   fail_advice("bring Shadertoy's %s%s, and give its folder as --media DIR", wanted,
                               is_cube && layer == 0 ? " with its other faces, _1 to _5" : "");
        }
        if (!(input->shape == SHAPE_3D ? read_volume(path, &file, texels)
                                       : read_layer(input, path, &file, layer, texels)))
            return false;
    }
    return true;
}

bool input_load(ShaderInput *input, Resources *resources, const char *media)
{
    if (input->kind != INPUT_FILE && input->kind != INPUT_BLACK && input->kind != INPUT_KEYBOARD)
        return true;
    Texels *texels = g_new0(Texels, 1);
    resources_add(resources, &TEXELS_RESOURCE, texels);
    input->texels = texels;
    if (input->kind == INPUT_FILE)
        return read_files(input, &resources->files, media, texels);
    // A column for each key; rows for down, just pressed and toggled.
    bool has_keys = input->kind == INPUT_KEYBOARD;
    *texels = (Texels){
        input->shape,       CHANNEL_BYTE,     1,
        has_keys ? 256 : 1, has_keys ? 3 : 1, .depth = input->shape == SHAPE_CUBE ? FACES : 1
    };
    texels->data = g_malloc0(texels_layer_bytes(texels) * (size_t)texels->depth);
    return true;
}

bool inputs_share_texels(const ShaderInput *a, const ShaderInput *b)
{
    return a->kind == b->kind && a->name == b->name && a->shape == b->shape &&
           a->is_stock == b->is_stock && a->is_upright == b->is_upright && a->is_srgb == b->is_srgb;
}
