// ffmpeg has a GIF's frame cleared away only if that frame has clear pixels itself, so an opaque
// one would show through the next.
#pragma once

// Marks every frame in the open file to be cleared before the next is shown.
bool gif_clear_between_frames(int fd);
