#include "gl/context.h"

#include "base/error.h"
#include "gl/environment.h"
#include "gl/functions.h"
#include "gl/platform.h"

#include <dlfcn.h>

GlFunctions gl;

const char *const BACKEND_NAMES[] = { "auto", "osmesa", "egl", "gpu", nullptr };

static Backend wanted, chosen, fallback;
static int thread_count;
static char *renderer;

static const Platform *platform_of(Backend backend)
{
    return backend == BACKEND_OSMESA ? &OSMESA_PLATFORM : &EGL_PLATFORM;
}

static void *open_library()
{
    const Platform *platform = platform_of(chosen);
    void *library = dlopen(platform->library, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        fail("cannot load the %s back end (%s); install %s", BACKEND_NAMES[chosen], dlerror(),
             platform->package);
    return library;
}

static bool fall_back()
{
    chosen = fallback;
    fallback = BACKEND_AUTO;
    return chosen != BACKEND_AUTO;
}

static bool fail_with_no_backend()
{
    if (wanted == BACKEND_AUTO)
        fail_within("neither OSMesa (libosmesa6) nor EGL (libegl1) could be used");
    return false;
}

bool gl_load(Backend backend, bool for_user_shader)
{
    wanted = chosen = backend;
    fallback = BACKEND_AUTO;
    if (backend == BACKEND_AUTO) {
        chosen = for_user_shader ? BACKEND_EGL : BACKEND_OSMESA;
        fallback = for_user_shader ? BACKEND_OSMESA : BACKEND_EGL;
    }
    environment_reset(chosen == BACKEND_GPU, thread_count);
    while (!open_library()) {
        if (!fall_back())
            return fail_with_no_backend();
    }
    return true;
}

static bool start_chosen()
{
    const Platform *platform = platform_of(chosen);
    void *library = open_library();
    char *home = environment_hide_home();
    bool started = library && platform->start(library, chosen == BACKEND_GPU);
    environment_restore_home(home);
    if (!started)
        return false;
#define GL_FIND(name) gl.name = (typeof(gl.name))platform->find("gl" #name);
    GL_FUNCTIONS(GL_FIND)
#undef GL_FIND
    return true;
}

void gl_use_threads(int count)
{
    thread_count = count;
}

bool gl_start()
{
    if (renderer)
        return true;
    environment_reset(chosen == BACKEND_GPU, thread_count); // again: a scene's setup has run since
    while (!start_chosen()) {
        if (!fall_back())
            return fail_with_no_backend();
    }
    const char *version = (const char *)gl.GetString(GL_VERSION), *mesa = strstr(version, "Mesa");
    renderer = g_strdup_printf("%s, %s, %s", (const char *)gl.GetString(GL_RENDERER),
                               mesa ? mesa : version, BACKEND_NAMES[chosen]);
    gl.Disable(GL_DITHER);
    return gl_check();
}

const char *gl_renderer()
{
    return renderer;
}

bool gl_check()
{
    GLenum error = gl.GetError();
    if (error == GL_OUT_OF_MEMORY)
        return fail("out of memory in the GL driver");
    return error == GL_NO_ERROR || fail("the GL driver reported error 0x%04x", error);
}
