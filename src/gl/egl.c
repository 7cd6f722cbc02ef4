// The EGL back end, on one of EGL's devices: Mesa's software device, or a GPU.
#include "base/error.h"
#include "gl/platform.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

static PFNEGLGETPROCADDRESSPROC get_proc_address;

#define EGL_FUNCTION(Type, name) Type name = (Type)get_proc_address("egl" #name)

static bool start_on(EGLDeviceEXT device)
{
    EGL_FUNCTION(PFNEGLGETPLATFORMDISPLAYEXTPROC, GetPlatformDisplayEXT);
    EGL_FUNCTION(PFNEGLINITIALIZEPROC, Initialize);
    EGL_FUNCTION(PFNEGLBINDAPIPROC, BindAPI);
    EGL_FUNCTION(PFNEGLCREATECONTEXTPROC, CreateContext);
    EGL_FUNCTION(PFNEGLMAKECURRENTPROC, MakeCurrent);
    // clang-format off
    static const EGLint ATTRIBUTES[] = {
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_MAJOR_VERSION, 4,
        EGL_CONTEXT_MINOR_VERSION, 5,
        EGL_NONE,
    };
    // clang-format on
    EGLDisplay display = GetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (!display || !Initialize(display, nullptr, nullptr) || !BindAPI(EGL_OPENGL_API))
        return false;
    EGLContext context = CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, ATTRIBUTES);
    return context && MakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static bool start(void *library, bool on_gpu)
{
    get_proc_address = dlsym(library, "eglGetProcAddress");
    if (!get_proc_address)
        return fail("this EGL is too old");
    EGL_FUNCTION(PFNEGLQUERYDEVICESEXTPROC, QueryDevicesEXT);
    EGL_FUNCTION(PFNEGLQUERYDEVICESTRINGEXTPROC, QueryDeviceStringEXT);
    EGLDeviceEXT devices[64];
    EGLint count = 0;
    if (QueryDevicesEXT && QueryDeviceStringEXT)
        QueryDevicesEXT(G_N_ELEMENTS(devices), devices, &count);
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = QueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software != on_gpu && start_on(devices[i]))
            return true;
    }
    return on_gpu ? fail("EGL found no GPU that offers OpenGL 4.5")
                  : fail("EGL could not start Mesa's software renderer; install libegl-mesa0 and "
                         "libgl1-mesa-dri");
}

static GlFunction find(const char *name)
{
    return get_proc_address(name);
}

const Platform EGL_PLATFORM = { "libEGL.so.1", "libegl1", start, find };
