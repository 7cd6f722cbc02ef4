// A glTF or GLB file: its JSON, its buffers and its accessors.
//
// The first fault is recorded and sets `failed`. From then on the getters give harmless values, so
// a reader needs to check only before it acts on them.
#pragma once

#include "model/model.h"
#include "resource/files.h"

#include <jansson.h>

typedef struct {
    Model *model;
    InputFiles *files;
    json_t *root;
    GBytes *binary_chunk;
    ARRAY(GBytes *) buffers; // each is nullptr until it is needed
    bool failed;
} Gltf;

bool gltf_open(Gltf *gltf, GBytes *file);
void gltf_close(Gltf *gltf);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gltf, gltf_close)

bool gltf_fail(Gltf *gltf, const char *format, ...) G_GNUC_PRINTF(2, 3);

// `object` may be nullptr, and a key may be absent. A value of the wrong type is a fault.
json_t *gltf_get(Gltf *gltf, const json_t *object, const char *key, json_type type);
double gltf_number(Gltf *gltf, const json_t *object, const char *key, double otherwise);
size_t gltf_size(Gltf *gltf, const json_t *object, const char *key);
const char *gltf_text(Gltf *gltf, const json_t *object, const char *key, const char *otherwise);
// Leaves `numbers` as they are, and returns false, if the key is absent.
bool gltf_numbers(Gltf *gltf, const json_t *object, const char *key, size_t count, double *numbers);
// The place of the text among `choices`, which nullptr ends; 0 if it is absent.
int gltf_choice(Gltf *gltf, const json_t *object, const char *key, const char *const *choices);
json_t *gltf_extension(Gltf *gltf, const json_t *object, const char *name);

// `list` is one of the file's own, such as "nodes".
json_t *gltf_list(Gltf *gltf, const char *list);
// NO_INDEX if `index` is nullptr. One that is not in the list is a fault.
int gltf_index(Gltf *gltf, const json_t *index, const char *list);
// The item of the list that `object` names under `key`, or nullptr.
json_t *gltf_follow(Gltf *gltf, const json_t *object, const char *key, const char *list);

// The content of a "data:" URI, or nullptr for any other.
GBytes *gltf_data_uri(const char *uri);
// nullptr after a fault.
GBytes *gltf_view_bytes(Gltf *gltf, const json_t *view);
