#include "base/library.h"

#include "base/error.h"

#include <dlfcn.h>

bool library_load(const char *soname, const char *const *functions, void *table)
{
    void *library = dlopen(soname, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return fail("this needs the library %s, which cannot be loaded (%s)", soname, dlerror());
    for (size_t i = 0; functions[i]; i++) {
        void *function = dlsym(library, functions[i]);
        if (!function)
            return fail("the library %s is too old: it has no %s", soname, functions[i]);
        memcpy((char *)table + i * sizeof function, &function, sizeof function);
    }
    return true;
}
