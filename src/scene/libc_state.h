// What a scene keeps in the C library: its blocks from malloc, its open streams and rand's place.
// With these known, most scenes that use them in `setup` need not be drawn twice.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define LIBC_STATE_WRAPS                                                                           \
    "--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=fclose,--wrap=rand,--wrap=srand"

// The most state that is followed. Past it, reading it all takes longer than drawing again.
enum { LARGEST_HASHED_STATE = 16 << 20 };

void libc_state_add_stream();
// False while there is more than libc_state_hash() can see.
bool libc_state_is_known();
uint64_t libc_state_hash(uint64_t hash);
