#include "render/motion.h"

#include "base/hash.h"
#include "canvas/item_hash.h"
#include "raster/projection.h"

// Inclusive, and empty if it is out of sight.
typedef struct {
    int left, top, right, bottom;
} TileRange;

// The corners, in view space, of a figure that holds the item. Returns how many there are.
static int find_corners(const DrawList *list, const Item *item, const mat4s *view, FbVec3 *corners)
{
    mat4s model_view = glms_mat4_mul(*view, list->tables->matrices.items[item->matrix]);
    if (item->kind == ITEM_MESH || item->kind == ITEM_LINE) {
        Sphere bounds = sphere_transform(item_bounds(list, item), &model_view);
        for (int i = 0; i < 8; i++) {
            FbVec3 way = { i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1 };
            corners[i] = fb_add(bounds.center, fb_times(way, bounds.radius));
        }
        return 8;
    }
    Extent extent =
        item->kind == ITEM_CONTOURS
            ? list->tables->extents.items[item->extent]
            : (Extent){
                  { { item->box.x - item->box.half_width, item->box.y - item->box.half_height } },
                  { { item->box.x + item->box.half_width, item->box.y + item->box.half_height } }
              };
    for (int i = 0; i < 4; i++)
        corners[i] = transform_point(&model_view, fb_vec3((i & 1 ? extent.high : extent.low).x,
                                                          (i & 2 ? extent.high : extent.low).y, 0));
    return 4;
}

static int tile_within(float pixel, int least, int most)
{
    return (int)fminf(fmaxf(floorf(pixel / TILE_SIDE), (float)least), (float)most);
}

static TileRange tiles_of(const Motion *motion, const DrawPass *drawing,
                          const Projection *projection, const Item *item)
{
    FbVec3 corners[8];
    vec2s low = { { INFINITY, INFINITY } }, high = glms_vec2_negate(low);
    for (int i = find_corners(drawing->list, item, &projection->view, corners); i-- > 0;) {
        if (projection->perspective && -corners[i].z < projection->nearest)
            return (TileRange){ 0, 0, motion->columns - 1, motion->rows - 1 };
        FbVec3 screen = projection_to_screen(projection, corners[i]);
        low = glms_vec2_minv(low, (vec2s){ { screen.x, screen.y } });
        high = glms_vec2_maxv(high, (vec2s){ { screen.x, screen.y } });
    }
    float miter_limit = drawing->list->tables->styles.items[item->style].miter_limit;
    float width = item->stroke.a > 0 ? item->stroke_width * drawing->pixel_scale : 0;
    float margin = width / 2 * MAX(miter_limit, 1.5f) + 3;
    return (TileRange){ tile_within(low.x - margin, 0, motion->columns),
                        tile_within(low.y - margin, 0, motion->rows),
                        tile_within(high.x + margin, -1, motion->columns - 1),
                        tile_within(high.y + margin, -1, motion->rows - 1) };
}

static bool is_smooth(const DrawList *list, uint32_t surface)
{
    return !surface || list_surface(list, surface)->flags & SURFACE_SMOOTH;
}

static bool is_shaded_by_coverage(const DrawList *list, const Item *item)
{
    const Style *style = &list->tables->styles.items[item->style];
    return list->order == FB_ORDER_PAINTER && list->fog.end == 0 && item->kind != ITEM_MESH &&
           !style->sampler.texture.id && !style->lighting && is_smooth(list, style->fill_surface) &&
           (item->kind == ITEM_LINE ? !style->stroke_surface
                                    : is_smooth(list, style->stroke_surface));
}

static uint64_t mix(uint64_t hash, uint64_t next)
{
    hash = (hash ^ next) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

// Fills `latest`, and returns the hash that a tile with nothing in it has.
static uint64_t hash_tiles(Motion *motion, const DrawPass *drawing)
{
    const DrawList *list = drawing->list;
    Projection projection =
        projection_make(&(RasterPass){ .camera = &drawing->camera, .size = motion->size });
    uint64_t empty = hash_bytes(0, &drawing->background, sizeof drawing->background);
    uint64_t setting = hash_bytes(list->order, &drawing->camera, sizeof drawing->camera);
    ItemHasher hasher = { list, motion->resources,
                          .setting = hash_bytes(setting, &list->fog, sizeof list->fog) };
    array_each (tile, &motion->latest)
        *tile = empty;
    array_each (item, &list->items) {
        TileRange range = tiles_of(motion, drawing, &projection, item);
        uint64_t hash = item_hash(&hasher, item);
        TileKind kind = is_shaded_by_coverage(list, item) ? TILE_EXACT : TILE_STILL;
        for (int row = range.top; row <= range.bottom; row++) {
            int start = row * motion->columns;
            for (int i = start + range.left; i <= start + range.right; i++) {
                motion->latest.items[i] = mix(motion->latest.items[i], hash);
                motion->kinds.items[i] = (uint8_t)MIN(motion->kinds.items[i], kind);
            }
        }
    }
    return empty;
}

void motion_begin(Motion *motion, const Resources *resources, const DrawPass *drawing, Size size)
{
    motion->resources = resources;
    motion->size = size;
    motion->columns = (size.width + TILE_SIDE - 1) / TILE_SIDE;
    motion->rows = (size.height + TILE_SIDE - 1) / TILE_SIDE;
    size_t count = (size_t)motion->columns * (size_t)motion->rows;
    array_resize(&motion->latest, count);
    array_resize(&motion->kinds, count);
    memset(motion->kinds.items, TILE_EXACT, count);
    hash_tiles(motion, drawing);
    motion->first.count = 0;
    array_append(&motion->first, motion->latest.items, count);
}

bool motion_add(Motion *motion, const DrawPass *drawing)
{
    enum { MOST_MOVING_TO_ONE_STILL = 4 };
    uint64_t empty = hash_tiles(motion, drawing);
    size_t moving = 0, still = 0;
    for (size_t i = 0; i < motion->kinds.count; i++) {
        if (motion->latest.items[i] != motion->first.items[i])
            motion->kinds.items[i] = TILE_MOVES;
        if (motion->kinds.items[i] == TILE_MOVES)
            moving++;
        else
            still += motion->latest.items[i] != empty; // an empty tile costs nothing anyway
    }
    return moving <= MOST_MOVING_TO_ONE_STILL * still;
}

Rows motion_rows(const Motion *motion, TileKind kind, Rows rows)
{
    Rows found = { 0, 0 };
    for (int top = rows.top; top < rows.bottom; top += TILE_SIDE) {
        size_t columns = (size_t)motion->columns;
        if (memchr(motion->kinds.items + (size_t)(top / TILE_SIDE) * columns, (int)kind, columns))
            found = (Rows){ found.bottom ? found.top : top, MIN(top + TILE_SIDE, rows.bottom) };
    }
    return found;
}
