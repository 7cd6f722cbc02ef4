#include "base/embedded.h"

#include <glib.h>

// The Makefile writes the list: one EMBED(symbol, "path") for each file.
#define EMBED(symbol, path)                                                                        \
    __asm__(".pushsection .rodata\n.globl " #symbol "\n" #symbol ": .incbin \"" path               \
            "\"\n.byte 0\n.popsection");                                                           \
    extern const char(symbol)[] __attribute__((visibility("hidden")));
#include "embedded.list"
#undef EMBED

static const struct {
    const char *path, *text;
} FILES[] = {
#define EMBED(symbol, path) { path, symbol },
#include "embedded.list"
};

const char *embedded_text(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        if (g_str_equal(FILES[i].path, path))
            return FILES[i].text;
    }
    return NULL;
}
