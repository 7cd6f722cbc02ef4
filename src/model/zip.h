// Members of a zip file in memory. Slicers write Zip64 in a way that minizip refuses.
#pragma once

#include "base/array.h"

// As file_read(). The name's letter case, and a slash before it, do not matter.
bool zip_read(GBytes *zip, const char *name, size_t limit, Bytes *contents);
