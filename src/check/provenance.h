// Which files are flipbook's own, and so may be removed. A name proves nothing: the proof is inside
// the file. A symbolic link is never ours.
#pragma once

#include "base/array.h"

// Writes a picture that shows a result, such as a heat map, with a mark that says so.
bool write_our_picture(const char *path, const Bytes *png);
// True for a picture with that mark.
bool is_our_result(const char *path);
// True for a picture with that mark, or with a recipe.
bool is_our_picture(const char *path);
// True for a frame as it was rendered, and not one that somebody has edited since.
bool is_our_frame(const char *path);
// True if the file has `mark` near its start.
bool is_our_text(const char *path, const char *mark);
