// What a back end gives to context.c. Each is loaded by name at run time, so that one binary runs
// where either is installed.
#pragma once

typedef void (*GlFunction)();

typedef struct {
    const char *library, *package;
    // Makes an OpenGL 4.5 core context current. Nothing is drawn to its own framebuffer.
    bool (*start)(void *library, bool on_gpu);
    GlFunction (*find)(const char *name);
} Platform;

extern const Platform OSMESA_PLATFORM, EGL_PLATFORM;
