#include "output/sequence.h"

#include "base/draft.h"
#include "output/frame_png.h"

#include <unistd.h>

typedef struct {
    Sink sink;
    Destination destination;
    Compression compression;
    int claim;
    FrameJoiner joiner;
    Draft draft;
} Sequence;

// A worker writes a whole frame itself, so the parent does no work that grows with the workers.
static bool encode(Sink *sink, const Band *band, Bytes *result)
{
    Sequence *sequence = (Sequence *)sink;
    frame_png_encode(sink->prepared, sequence->compression, band, result);
    if (!band_is_whole(sink->prepared, band))
        return true;
    g_autofree char *path = destination_frame_path(&sequence->destination, band->frame);
    size_t size = result->count;
    result->count = 0;
    return file_replace(path, result->items, size);
}

static bool collect(Sink *sink, const Band *band, const Bytes *result)
{
    Sequence *sequence = (Sequence *)sink;
    if (band_is_whole(sink->prepared, band))
        return true;
    g_autofree char *path = destination_frame_path(&sequence->destination, band->frame);
    frame_png_join(&sequence->joiner, sink->prepared, band, result);
    return (band->top > 0 || draft_open(&sequence->draft, path)) &&
           draft_write(&sequence->draft, sequence->joiner.bytes.items,
                       sequence->joiner.bytes.count) &&
           (!band_is_last(sink, band) || draft_publish(&sequence->draft));
}

static bool close_sequence(Sink *sink, bool complete)
{
    Sequence *sequence = (Sequence *)sink;
    draft_discard(&sequence->draft);
    if (!complete && sequence->destination.folder)
        draft_sweep(sequence->destination.folder); // a killed worker could not remove its own
    if (sequence->claim >= 0)
        close(sequence->claim);
    array_free(&sequence->joiner.bytes);
    g_free(sequence);
    return complete;
}

static bool resume_one(const char *path, const PreparedRecipe *prepared, FolderRules rules,
                       Frames *frames)
{
    g_auto(PngFile) file = {};
    Finding finding = frame_examine(&file, path, prepared, frames->items[0], true);
    if (finding == FILE_RIGHT)
        frames->count = 0;
    return frame_edit_may_go(finding, path, rules);
}

Sink *sequence_open(const Destination *destination, const PreparedRecipe *prepared,
                    Compression compression, FolderRules rules, Frames *frames)
{
    int claim = -1;
    if (destination->kind == TO_SEQUENCE) {
        claim = folder_claim(destination, prepared, rules, frames);
        if (claim < 0)
            return nullptr;
    } else if (!draft_prepare_for(destination->path) ||
               (rules.resume && !resume_one(destination->path, prepared, rules, frames))) {
        return nullptr;
    }
    Sequence *sequence = g_new(Sequence, 1);
    *sequence = (Sequence){ { prepared, encode, collect, .close = close_sequence },
                            *destination,
                            compression,
                            .claim = claim };
    return &sequence->sink;
}
