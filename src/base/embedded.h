// Files of the source tree that the build puts into the binary, so that it runs from any folder.
#pragma once

// `path` is as in the tree, such as "shaders/mesh.vert". NULL if there is no such file.
const char *embedded_text(const char *path);
