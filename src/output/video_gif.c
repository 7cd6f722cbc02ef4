#include "output/video_gif.h"

#include "base/error.h"

#include <stdint.h>
#include <unistd.h>

// From the GIF89a specification.
enum {
    SCREEN_FLAGS_AT = 10,
    HEADER_SIZE = 13,
    EXTENSION = 0x21,
    GRAPHIC_CONTROL = 0xf9,
    CONTROL_AT = 3,
    HAS_CLEAR_INDEX = 1,
    DISPOSAL_BITS = 7 << 2,
    DISPOSE_TO_BACKGROUND = 2 << 2,
    IMAGE = 0x2c,
    IMAGE_FLAGS_AT = 9,
    IMAGE_HEADER_SIZE = 11, // with the code size that follows its colour table
    TRAILER = 0x3b,
};

// 0 past the end, which is neither the start of a block nor the length of more data.
static uint8_t byte_at(int fd, off_t at)
{
    uint8_t byte = 0;
    return pread(fd, &byte, 1, at) == 1 ? byte : 0;
}

static int color_table_size(uint8_t flags)
{
    return flags & 0x80 ? 6 << (flags & 7) : 0;
}

static off_t skip_data(int fd, off_t at)
{
    for (uint8_t length; (length = byte_at(fd, at)) > 0;)
        at += 1 + length;
    return at + 1;
}

// Some viewers clear to a colour unless the frame names a clear index. Our palettes have 255
// colours at most, so the last index is free.
static bool mark_frame(int fd, off_t at)
{
    struct {
        uint8_t flags, delay[2], clear_index;
    } control;
    if (pread(fd, &control, sizeof control, at) != sizeof control)
        return false;
    if (!(control.flags & HAS_CLEAR_INDEX))
        control.clear_index = 255;
    control.flags = (control.flags & ~DISPOSAL_BITS) | DISPOSE_TO_BACKGROUND | HAS_CLEAR_INDEX;
    return pwrite(fd, &control, sizeof control, at) == sizeof control;
}

bool gif_clear_between_frames(int fd)
{
    off_t at = HEADER_SIZE + color_table_size(byte_at(fd, SCREEN_FLAGS_AT));
    for (uint8_t kind; (kind = byte_at(fd, at)) != TRAILER;) {
        if (kind == IMAGE) {
            at += IMAGE_HEADER_SIZE + color_table_size(byte_at(fd, at + IMAGE_FLAGS_AT));
        } else if (kind == EXTENSION) {
            if (byte_at(fd, at + 1) == GRAPHIC_CONTROL && !mark_frame(fd, at + CONTROL_AT))
                return fail_errno("cannot write it");
            at += 2;
        } else {
            return fail("ffmpeg did not write a whole GIF");
        }
        at = skip_data(fd, at);
    }
    return true;
}
