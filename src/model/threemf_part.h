// The XML parts of a 3MF file, as lists of objects. Meshes and materials go straight to the model.
#pragma once

#include "model/model.h"

// Names an object in some part.
typedef struct {
    const char *part; // interned
    const char *id;   // interned
    Transform transform;
} Component;

typedef ARRAY(Component) Components;

typedef struct {
    const char *name;
    size_t first_primitive, primitive_count;
    Components components;
} PackageObject;

typedef struct {
    Model *model;
    GBytes *zip;
    GHashTable *objects; // by "part#id"
    GHashTable *parts;   // the names of those that have been read
    Components build;
} Package;

bool package_open(Package *package, Model *model, GBytes *zip);
void package_close(Package *package);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Package, package_close)

// Reads the component's part, if that has not been done. nullptr on failure.
const PackageObject *package_object(Package *package, const Component *component);
