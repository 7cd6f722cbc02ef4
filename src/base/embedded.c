#include "base/embedded.h"

#include <glib.h>

typedef struct {
    const char *name;
    const unsigned char *bytes; // and then a zero
    size_t size;
} EmbeddedFile;

// tools/list-embedded writes this, which defines FILES.
#include "embedded.list"

const void *embedded_bytes(const char *name, size_t *size)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        if (g_str_equal(FILES[i].name, name)) {
            *size = FILES[i].size;
            return FILES[i].bytes;
        }
    }
    return nullptr;
}

const char *embedded_text(const char *name)
{
    size_t size = 0;
    return embedded_bytes(name, &size);
}
