// glTF's images, samplers and materials.
#pragma once

#include "model/gltf_document.h"

// Both keep the file's numbering. The default material comes after the file's own.
void gltf_read_images(Gltf *gltf);
void gltf_read_materials(Gltf *gltf);
