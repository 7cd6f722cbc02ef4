#include "scene/libc_state.h"

#include "base/hash.h"
#include "scene/libc_wrapper.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

// What a block costs to follow, as if it were that many bytes longer.
enum { BLOCK_OVERHEAD = 256 };

static struct {
    GMutex mutex;       // a scene may have threads
    GHashTable *blocks; // their sizes, by address
    size_t size;        // of them all. Once past the limit, it stays there and no block is followed
    _Atomic int open_streams;
    _Atomic unsigned rand_calls;
} state;

// Call it before the block is given back.
static void forget_block(void *block)
{
    void *size = nullptr;
    g_mutex_lock(&state.mutex);
    if (state.blocks && state.size <= LARGEST_HASHED_STATE &&
        g_hash_table_steal_extended(state.blocks, block, nullptr, &size))
        state.size -= GPOINTER_TO_SIZE(size) + BLOCK_OVERHEAD;
    g_mutex_unlock(&state.mutex);
}

static void *follow_block(void *block, size_t size)
{
    g_mutex_lock(&state.mutex);
    if (!state.blocks)
        state.blocks = g_hash_table_new(nullptr, nullptr);
    if (state.size <= LARGEST_HASHED_STATE) {
        g_hash_table_insert(state.blocks, block,
                            GSIZE_TO_POINTER(size)); // NOLINT(performance-no-int-to-ptr)
        // After a failure, what the scene still holds is not known.
        state.size += block ? size + BLOCK_OVERHEAD : LARGEST_HASHED_STATE + 1;
    }
    g_mutex_unlock(&state.mutex);
    return block;
}

WRAPPER(void *, malloc, size_t size)
{
    return follow_block(malloc(size), size);
}

WRAPPER(void *, calloc, size_t count, size_t size)
{
    return follow_block(calloc(count, size), count * size);
}

WRAPPER(void *, realloc, void *block, size_t size)
{
    forget_block(block);
    return follow_block(realloc(block, size), size);
}

WRAPPER(void, free, void *block)
{
    forget_block(block);
    free(block);
}

void libc_state_add_stream()
{
    state.open_streams++;
}

WRAPPER(int, fclose, FILE *stream)
{
    state.open_streams--;
    return fclose(stream);
}

WRAPPER(int, rand, void)
{
    state.rand_calls++;
    return rand(); // NOLINT(cert-msc30-c, cert-msc50-cpp)
}

WRAPPER(void, srand, unsigned seed)
{
    state.rand_calls++;
    srand(seed);
}

bool libc_state_is_known()
{
    return state.size <= LARGEST_HASHED_STATE && state.open_streams == 0;
}

uint64_t libc_state_hash(uint64_t hash)
{
    hash = hash_number(hash, state.rand_calls);
    if (!state.blocks)
        return hash;
    GHashTableIter blocks;
    g_hash_table_iter_init(&blocks, state.blocks);
    for (void *block, *size; g_hash_table_iter_next(&blocks, &block, &size);)
        hash = hash_bytes(hash, block, GPOINTER_TO_SIZE(size));
    return hash;
}
