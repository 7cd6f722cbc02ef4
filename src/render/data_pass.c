#include "render/data_pass.h"

enum { WHITE = 65535 };

void data_pass_replace_colors(Frame *frame, const Recipe *recipe)
{
    array_each (target, &frame->targets)
        target->lasts = false;
    frame->passes.count = frame->main_pass + 1;
    Pass *pass = array_last(&frame->passes);
    pass->is_sampled = pass->draw.feeds_lens = false;
    pass->draw.draws_data = true;
    pass->draw.background = (FbColor){ .a = !recipe->transparent };
    pass->output = recipe->pass == OUTPUT_DEPTH
                       ? 0
                       : frame_add_target(frame, (Target){ .format = FORMAT_RGBA16 });
    frame->picture = pass->output ?: FRAME_DEPTH;
}

static unsigned depth_level(const Projection *projection, float stored, const double range[2])
{
    double share = (projection_distance(projection, stored) - range[0]) / (range[1] - range[0]);
    return (unsigned)(CLAMP(share, 0, 1) * WHITE + 0.5);
}

bool data_pass_to_grey(const Recipe *recipe, const TargetStore *data, Rows rows, Buffer *result)
{
    buffer_resize(result, FORMAT_RGBA16, data->buffer.width, rows);
    const void *source = buffer_at(&data->buffer, 0, rows.top);
    const uint16_t *halves = source; // of an id
    uint16_t *grey = result->pixels;
    for (size_t i = 0; i < buffer_area(result); i++, grey += 4) {
        unsigned value =
            recipe->pass == OUTPUT_DEPTH
                ? depth_level(&data->projection, ((const float *)source)[i], recipe->depth_range)
                : halves[4 * i] | (unsigned)halves[4 * i + 1] << 16;
        if (value > MAX_ID)
            return fail("the id %u is past the limit of %d that --pass id can hold", value, MAX_ID);
        grey[0] = grey[1] = grey[2] = (uint16_t)value;
        grey[3] = WHITE;
    }
    return true;
}
