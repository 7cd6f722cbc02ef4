// assimp, loaded on first use. It reads files only through us, so that each is in the recipe.
#pragma once

#include "resource/files.h"

#include <assimp/scene.h>

typedef struct {
    const char *path;
    GBytes *content;
    InputFiles *files;   // for the other files that it names; nullptr if it may name none
    unsigned steps;      // of aiPostProcessSteps
    const char *missing; // is set to the first file that it asked for in vain
} ImportJob;

// nullptr on failure.
const struct aiScene *importer_read(ImportJob *job);
// Takes nullptr too.
void importer_release(const struct aiScene *scene);

// The values of a material's property, if it has `count` floats. The key is one of AI_MATKEY_*.
bool importer_floats(const struct aiMaterial *material, const char *key, unsigned type,
                     unsigned index, unsigned count, float *values);
bool importer_text(const struct aiMaterial *material, const char *key, unsigned type,
                   unsigned index, struct aiString *text);
