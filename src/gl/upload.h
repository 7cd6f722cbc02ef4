// Gives GL a copy of a buffer.
#pragma once

#include "image/buffer.h"

// Makes the texture if `*texture` is 0, and leaves it bound. The buffer's first row is at v = 0.
void gl_upload(unsigned *texture, const Buffer *buffer, bool wants_mipmaps);
