// The files that a scene loads. They are known once setup has run, and are part of the recipe.
#pragma once

#include "flipbook.h"
#include "image/image.h"

enum { TEXTURE_MAX_SIDE = 16384 }; // llvmpipe's limit

typedef struct {
    Image image;
    bool translucent;
} Texture;

// Where relative paths start; NULL for the current folder.
void asset_set_folder(const char *folder);

// `path` is used as it is. The handle is zero on failure.
FbTexture asset_load_texture(const char *path);
// NULL for a handle that was never given out.
const Texture *asset_texture(FbTexture handle);

// Makes the content of a file that the scene depends on part of the recipe.
void asset_note(const void *content, size_t size);
uint64_t asset_hash(void);
// Is told of each file before it is read, so that --watch knows it even if that fails.
void asset_set_watcher(void (*watcher)(const char *path));
void asset_announce(const char *path);
