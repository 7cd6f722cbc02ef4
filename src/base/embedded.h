// Files that the build puts into the binary, so that it runs from any folder.
#pragma once

#include <stddef.h>

// `name` is a path in the tree, such as "shaders/mesh.vert", or a name that the Makefile gives.
// Both return nullptr if there is no such file.
const char *embedded_text(const char *name);
const void *embedded_bytes(const char *name, size_t *size);
