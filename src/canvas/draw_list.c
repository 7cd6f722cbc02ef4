#include "canvas/draw_list.h"

#include "base/hash.h"
#include "canvas/store.h"

uint64_t draw_list_hash(const DrawList *list)
{
    uint64_t hash = hash_number(store_frame_hash(), list->order);
    hash = hash_bytes(hash, &list->camera, sizeof list->camera);
    hash = hash_bytes(hash, &list->fog, sizeof list->fog);
    hash = hash_bytes(hash, &list->background, sizeof list->background);
    hash = hash_bytes(hash, list->items.items, array_bytes(&list->items));
    hash = hash_bytes(hash, list->styles.items, array_bytes(&list->styles));
    return hash_bytes(hash, list->lightings.items, array_bytes(&list->lightings));
}
