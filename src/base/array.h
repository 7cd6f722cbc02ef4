// Growable arrays of any type, with an append cheap enough for the inner loops. All zeros is empty.
#pragma once

#include <glib.h>

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// Makes room for `wanted` items in all. New items are not initialised.
#define array_reserve(array, wanted)                                                               \
    (G_UNLIKELY((wanted) > (array)->capacity || !(array)->items)                                   \
         ? (void)((array)->items = array_grow((array)->items, &(array)->capacity, (wanted),        \
                                              sizeof *(array)->items))                             \
         : (void)0)

#define array_resize(array, wanted) (array_reserve(array, wanted), (array)->count = (wanted))

#define array_push(array, ...)                                                                     \
    (array_reserve(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),     \
     (void)(array)->count++)

#define array_append(array, source, length)                                                        \
    (array_reserve(array, (array)->count + (length) + 1),                                          \
     (length) > 0 ? (void)memcpy((array)->items + (array)->count, source,                          \
                                 (length) * sizeof *(array)->items)                                \
                  : (void)0,                                                                       \
     (array)->count += (length))

#define array_last(array) (&(array)->items[(array)->count - 1])
#define array_bytes(array) ((array)->count * sizeof *(array)->items)
#define array_free(array) (g_free((array)->items), (void)memset(array, 0, sizeof *(array)))

#define array_each(item, array)                                                                    \
    for (auto item = (array)->items; (item) && (item) < (array)->items + (array)->count; (item)++)

typedef ARRAY(unsigned char) Bytes;

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
    __attribute__((returns_nonnull));

static inline void bytes_free(Bytes *bytes)
{
    array_free(bytes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bytes, bytes_free)
