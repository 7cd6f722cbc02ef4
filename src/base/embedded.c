#include "base/embedded.h"

#include <glib.h>
#include <stdint.h>

// The Makefile writes the list: one EMBED(symbol, "name", "file") for each file.
#define EMBED(symbol, name, file)                                                                  \
    __asm__(".pushsection .rodata\n.globl " #symbol ", " #symbol "_end\n" #symbol                  \
            ": .incbin \"" file "\"\n" #symbol "_end: .byte 0\n.popsection");                      \
    extern const char(symbol)[] __attribute__((visibility("hidden")));                             \
    extern const char symbol##_end[] __attribute__((visibility("hidden")));
#include "embedded.list"
#undef EMBED

static const struct {
    const char *name, *start, *end;
} FILES[] = {
#define EMBED(symbol, name, file) { name, symbol, symbol##_end },
#include "embedded.list"
};

const void *embedded_bytes(const char *name, size_t *size)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        if (g_str_equal(FILES[i].name, name)) {
            *size = (uintptr_t)FILES[i].end - (uintptr_t)FILES[i].start;
            return FILES[i].start;
        }
    }
    return NULL;
}

const char *embedded_text(const char *name)
{
    size_t size = 0;
    return embedded_bytes(name, &size);
}
