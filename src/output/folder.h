// Makes sure, before frame 0, that a run can go into its folder without mixing with another
// recipe's frames or touching a file that flipbook did not write.
#pragma once

#include "output/destination.h"
#include "output/sink.h"

typedef enum {
    FILE_RIGHT,   // this recipe's frame of that number
    FILE_DAMAGED, // the same but not whole, or so short that it holds nothing
    FILE_EDITED,  // a whole frame whose pixels someone has changed
    FILE_STALE,   // a frame of another recipe
    FILE_FOREIGN, // not from flipbook
} Finding;

// Unless `thoroughly`, only the recipe is looked at, so damage and edits pass unseen. `file` is
// scratch space.
Finding frame_examine(PngFile *file, const char *path, const PreparedRecipe *prepared, int frame,
                      bool thoroughly);

typedef struct {
    bool resume; // take the frames that are already right out of the list
    bool clean;  // remove other recipes' frames and replace edited ones, rather than refuse
} FolderRules;

// Fails if the file at `path` is an edited frame that the rules do not give up.
bool frame_edit_may_go(Finding finding, const char *path, FolderRules rules);

// Returns a descriptor that keeps other recipes' runs out until it is closed, or -1.
int folder_claim(const Destination *destination, const PreparedRecipe *prepared, FolderRules rules,
                 Frames *frames);
