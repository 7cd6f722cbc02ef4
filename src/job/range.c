#include "job/range.h"

#include "base/number.h"

static bool parse_shard(const Option *, const char *text, void *field)
{
    Shard *shard = field;
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    if (g_strv_length(parts) != 2)
        return fail("%s is not I/N, such as 2/8", text);
    return (integer_parse(parts[1], 1, MAX_FRAMES, &shard->count) &&
            integer_parse(parts[0], 1, shard->count, &shard->index)) ||
           fail_within("%s", text);
}

const OptionType OPTION_SHARD = { parse_shard, nullptr };

const Option RANGE_OPTIONS[] = {
    { "--frames", "N", &OPTION_INTEGER, offsetof(Range, count),
      "how many (one loop, or 120; 1 for a single PNG)", 'n', .min = 1, .max = MAX_FRAMES },
    { "--start", "F", &OPTION_INTEGER, offsetof(Range, start), "the first frame's number (0)",
      .min = 0, .max = LAST_FRAME },
    { "--step", "K", &OPTION_INTEGER, offsetof(Range, step),
      "every Kth frame; files keep their true numbers (1)", .min = 1, .max = MAX_FRAMES },
    {},
};

bool range_complete(Range *range, int loop_frames)
{
    range->step = MAX(range->step, 1);
    if (range->count == 0)
        range->count = loop_frames ? (loop_frames - 1) / range->step + 1 : FRAMES_WITHOUT_LOOP;
    if (range->count > MAX_FRAMES)
        return fail("one loop is %d frames, past the limit of %d in a run; give --frames",
                    range->count, MAX_FRAMES);
    return range->start + (int64_t)(range->count - 1) * range->step <= LAST_FRAME ||
           fail("--start, --step and --frames reach past the last frame number, %d", LAST_FRAME);
}

int range_last(Range range)
{
    return range.start + (range.count - 1) * range.step;
}

void range_list(Range range, Frames *frames)
{
    for (int i = MAX(range.shard.index - 1, 0); i < range.count; i += MAX(range.shard.count, 1))
        array_push(frames, range.start + i * range.step);
}
