// What --out names, and the names of the files in a sequence.
#pragma once

#include "output/video_format.h"

typedef enum { TO_SEQUENCE, TO_ONE_PNG, TO_VIDEO, TO_STREAM } DestinationKind;

// All its strings are interned.
typedef struct {
    DestinationKind kind;
    const char *shown;  // how to speak of it
    const char *path;   // of one PNG or a video
    const char *folder; // a sequence's files are folder/prefix + number + suffix
    const char *prefix, *suffix;
    int digits;
    const VideoFormat *video;
} Destination;

bool destination_parse(Destination *destination, const char *text);
Destination destination_folder(const char *folder);

char *destination_frame_path(const Destination *destination, int frame);
// The frame whose file has this name, or -1.
int destination_frame_of(const Destination *destination, const char *name);
// Fails if the number is too long, for then the names would not sort in order.
bool destination_can_hold(const Destination *destination, int frame);
