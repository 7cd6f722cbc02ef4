#include "model/textures.h"

#include "base/error.h"
#include "base/hash.h"
#include "image/decode.h"
#include "model/references.h"
#include "resource/texture.h"

// A texture is an image's colours under an alpha, which may be another image's or none.
typedef struct {
    int color, alpha; // images, or NO_INDEX
    Image image;
    bool is_done;
    FbTexture texture;
} Combination;

typedef struct {
    Model *model;
    ARRAY(int) originals; // for each image, the first that equals it
    ARRAY(Combination) combinations;
    gint next; // that a thread is to take
} Loader;

static guint hash_image(const void *key)
{
    const ModelImage *image = key;
    return (guint)(image->bytes ? hash_bytes(0, g_bytes_get_data(image->bytes, nullptr),
                                             g_bytes_get_size(image->bytes))
                                : hash_text(0, image->name));
}

static gboolean are_equal_images(const void *first, const void *second)
{
    const ModelImage *a = first, *b = second;
    if (a->bytes || b->bytes)
        return a->bytes && b->bytes && g_bytes_equal(a->bytes, b->bytes);
    return g_str_equal(a->name, b->name);
}

// Some exporters list an image again for each map that uses it. As one, it is decoded and stored
// once, and maps that share it share a lookup.
static void find_originals(Loader *loader)
{
    const ModelImage *images = loader->model->images.items;
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_image, are_equal_images);
    array_each (image, &loader->model->images) {
        const ModelImage *original = g_hash_table_lookup(seen, image);
        if (!original)
            g_hash_table_add(seen, image);
        array_push(&loader->originals, (int)((original ?: image) - images));
    }
}

static int image_of(const Loader *loader, const ModelMap *map)
{
    return map->image == NO_INDEX ? NO_INDEX : loader->originals.items[map->image];
}

static bool read_image(const Loader *loader, int index, Image *image)
{
    const ModelImage *source = &loader->model->images.items[index];
    return image_decode(source->name, g_bytes_get_data(source->bytes, nullptr),
                        g_bytes_get_size(source->bytes), TEXTURE_MAX_SIDE, image);
}

static bool has_alpha(const Image *image)
{
    for (size_t i = 0; i < image_area(image); i++) {
        if (image->pixels[i] < PIXEL_OPAQUE)
            return true;
    }
    return false;
}

// From the nearest pixel, where the sizes differ.
static void take_alpha(Image *image, const Image *opacity)
{
    int channel = has_alpha(opacity) ? 3 : 1;
    for (int y = 0; y < image->height; y++) {
        const Pixel *from = image_row(opacity, y * opacity->height / image->height);
        Pixel *to = image_row(image, y);
        for (int x = 0; x < image->width; x++)
            to[x] = (to[x] & ~PIXEL_OPAQUE) |
                    pixel_channel(from[x * opacity->width / image->width], channel) << 24;
    }
}

static bool combine(const Loader *loader, Combination wanted, Image *image)
{
    g_auto(Image) opacity = {};
    bool is_apart = wanted.alpha != NO_INDEX && wanted.alpha != wanted.color;
    if ((wanted.color != NO_INDEX && !read_image(loader, wanted.color, image)) ||
        (is_apart && !read_image(loader, wanted.alpha, &opacity)))
        return false;
    if (wanted.color == NO_INDEX) {
        image_resize(image, opacity.width, opacity.height);
        pixels_fill(image->pixels, image_area(image), UINT32_MAX);
    }
    if (is_apart)
        take_alpha(image, &opacity);
    for (size_t i = 0; wanted.alpha == NO_INDEX && i < image_area(image); i++)
        image->pixels[i] |= PIXEL_OPAQUE;
    return true;
}

// For one of a material's maps; nullptr if it has none.
static Combination *find_combination(Loader *loader, const ModelMaterial *material, MapKind kind)
{
    int color = image_of(loader, &material->maps[kind]);
    int alpha = kind == MAP_COLOR ? image_of(loader, &material->maps[MAP_OPACITY]) : NO_INDEX;
    if (kind == MAP_COLOR && alpha == NO_INDEX && material->alpha_mode != ALPHA_OPAQUE)
        alpha = color;
    if (color == NO_INDEX && alpha == NO_INDEX)
        return nullptr;
    array_each (known, &loader->combinations) {
        if (known->color == color && known->alpha == alpha)
            return known;
    }
    array_push(&loader->combinations, (Combination){ .color = color, .alpha = alpha });
    return array_last(&loader->combinations);
}

// Gives each material that is drawn its textures, as far as they have been made.
static void match_materials(Loader *loader, MaterialTextures *textures)
{
    const Model *model = loader->model;
    array_each (part, &model->parts) {
        uint32_t material = model->primitives.items[part->primitive].material;
        for (MapKind kind = 0; kind < MAP_OPACITY; kind++) {
            const Combination *found =
                find_combination(loader, &model->materials.items[material], kind);
            textures[material].of[kind] = found ? found->texture : (FbTexture){};
        }
    }
}

static bool read_file(Model *model, InputFiles *files, int index)
{
    if (index == NO_INDEX || model->images.items[index].bytes)
        return true;
    ModelImage *image = &model->images.items[index];
    g_autofree char *path = reference_find(model->path, image->name, "texture");
    g_auto(Bytes) bytes = {};
    if (!path || !input_read(files, path, MODEL_MAX_FILE_SIZE, &bytes))
        return false;
    image->name = g_intern_string(path);
    image->bytes = g_bytes_new_take(g_steal_pointer(&bytes.items), bytes.count);
    return true;
}

static void *decode_some(void *context)
{
    Loader *loader = context;
    for (size_t i; (i = (size_t)g_atomic_int_add(&loader->next, 1)) < loader->combinations.count;) {
        Combination *each = &loader->combinations.items[i];
        each->is_done = combine(loader, *each, &each->image);
    }
    return nullptr;
}

// The threads are gone before any worker is forked.
static void decode_all(Loader *loader)
{
    GThread *threads[8];
    size_t count =
        MIN(MIN(g_get_num_processors(), loader->combinations.count), G_N_ELEMENTS(threads));
    for (size_t i = 1; i < count; i++)
        threads[i] = g_thread_try_new("textures", decode_some, loader, nullptr);
    decode_some(loader);
    for (size_t i = 1; i < count; i++) {
        if (threads[i])
            g_thread_join(threads[i]);
    }
}

bool asset_load_textures(ModelAsset *asset, Resources *resources)
{
    Model *model = &asset->model;
    if (model->missing_materials)
        return fail("its file of materials %s is missing", model->missing_materials);
    Loader loader = { .model = model };
    find_originals(&loader);
    match_materials(&loader, asset->textures.items);
    bool ok = true;
    array_each (each, &loader.combinations)
        ok = ok && read_file(model, &resources->files, each->color) &&
             read_file(model, &resources->files, each->alpha);
    if (ok)
        decode_all(&loader);
    array_each (each, &loader.combinations) {
        ok = ok && (each->is_done || combine(&loader, *each, &each->image)); // again, for its error
        if (!ok) {
            image_free(&each->image);
            continue;
        }
        each->texture = texture_add(resources, each->image);
        ((Texture *)resources_find(resources, &TEXTURE_RESOURCE, each->texture.id))->is_straight =
            true;
    }
    match_materials(&loader, asset->textures.items);
    array_free(&loader.originals);
    array_free(&loader.combinations);
    return ok;
}
