// The OSMesa back end. Mesa 25.1 dropped OSMesa and its header, so we declare the three functions
// that we use, and the build needs neither.
#include "base/error.h"
#include "gl/functions.h"
#include "gl/platform.h"

#include <dlfcn.h>

enum {
    OSMESA_DEPTH_BITS = 0x30,
    OSMESA_PROFILE = 0x33,
    OSMESA_CORE_PROFILE = 0x34,
    OSMESA_CONTEXT_MAJOR_VERSION = 0x36,
    OSMESA_CONTEXT_MINOR_VERSION = 0x37,
};

static GlFunction (*get_proc_address)(const char *name);

static bool start(void *library, bool)
{
    void *(*create_context)(const int *attributes, void *shared) =
        dlsym(library, "OSMesaCreateContextAttribs");
    GLboolean (*make_current)(void *context, void *buffer, GLenum type, GLsizei width,
                              GLsizei height) = dlsym(library, "OSMesaMakeCurrent");
    get_proc_address = dlsym(library, "OSMesaGetProcAddress");
    if (!create_context || !make_current || !get_proc_address)
        return fail("this OSMesa is too old");

    // clang-format off
    static const int ATTRIBUTES[] = {
        OSMESA_PROFILE, OSMESA_CORE_PROFILE,
        OSMESA_CONTEXT_MAJOR_VERSION, 4,
        OSMESA_CONTEXT_MINOR_VERSION, 5,
        OSMESA_DEPTH_BITS, 0,
        0,
    };
    // clang-format on
    static GLubyte unused_pixel[4];
    void *context = create_context(ATTRIBUTES, nullptr);
    return (context && make_current(context, unused_pixel, GL_UNSIGNED_BYTE, 1, 1)) ||
           fail("OSMesa could not make an OpenGL 4.5 context; memory may be short");
}

static GlFunction find(const char *name)
{
    return get_proc_address(name);
}

const Platform OSMESA_PLATFORM = { "libOSMesa.so.8", "libosmesa6", start, find };
