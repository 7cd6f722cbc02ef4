// The built-in environment: a photographer's grey room with softboxes.
#pragma once

#include "image/radiance.h"

// For a camera on +z. Brighter above than around, and on the right than on the left, so that no two
// faces of a box look alike however it is turned.
LightImage room_panorama();
