// glTF's mesh primitives.
#pragma once

#include "model/gltf_document.h"

// The model's materials must have been read. `primitive` is the caller's to free in any case.
bool gltf_read_primitive(Gltf *gltf, const json_t *source, Primitive *primitive);
