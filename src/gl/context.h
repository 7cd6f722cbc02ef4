// The GL context, from OSMesa or EGL. A process has at most one, and must not fork once it has.
#pragma once

typedef enum { BACKEND_AUTO, BACKEND_OSMESA, BACKEND_EGL, BACKEND_GPU } Backend;

extern const char *const BACKEND_NAMES[];

// Loads a back end's library, which is safe before a fork. BACKEND_AUTO takes OSMesa, else EGL; for
// users' shaders it is the other way about, since a Mesa with no cap on loops may have no OSMesa.
bool gl_load(Backend backend, bool for_user_shader);
// How many threads the context that is yet to be made will draw with. Pixels do not depend on it.
void gl_use_threads(int count);
// Makes the context, unless that is done.
bool gl_start();

// Such as "llvmpipe (LLVM 15.0.6, 256 bits), Mesa 22.3.6, osmesa".
const char *gl_renderer();
// Fails if GL has recorded an error since the last call.
bool gl_check();
