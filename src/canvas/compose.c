#include "canvas/compose.h"

#include "base/error.h"
#include "canvas/shadow.h"

// The lens needs this many sharp rows around a band. It draws any others itself, a few at a time.
enum { DEFOCUS_REACH = 64 };

static TargetId add_target(const Composition *picture, PixelFormat format)
{
    return frame_add_target(picture->frame, (Target){ format, .size = picture->size });
}

static void add_texture_input(FbTexture texture, void *context)
{
    Frame *frame = context;
    TargetId id = texture.id & ~TEXTURE_IS_TARGET;
    if (id == texture.id)
        return;
    if (id == 0 || id > frame->targets.count || !frame_target(frame, id)->is_texture)
        die("a texture from fb_texture_end is good only for the rest of its own frame");
    frame_add_input(frame, id, REACH_ANYWHERE);
}

static Camera fitted_camera(const Composition *picture, Camera camera)
{
    float scale = picture->settings->view_scale;
    if (scale != 0 && !picture->size.width) {
        camera.tan_half_fov *= scale;
        camera.height *= scale;
    }
    return camera;
}

// For the last pass, which is a DRAW.
static TargetId add_defocus(const Composition *picture)
{
    Frame *frame = picture->frame;
    const Pass drawing = *array_last(&frame->passes);
    TargetId blurred = add_target(picture, frame_target(frame, drawing.output)->format);
    frame_add_input(frame, drawing.output, DEFOCUS_REACH);
    frame_add_input(frame, drawing.depth, DEFOCUS_REACH);
    for (uint32_t i = 0; i < drawing.input_count; i++)
        frame_add_input(frame, pass_inputs(frame, &drawing)[i].target, REACH_ANYWHERE);
    frame_add_pass(frame, (Pass){ PASS_DEFOCUS, .output = blurred });
    return blurred;
}

size_t compose_drawing(Composition *picture, const DrawList *list, FbColor background,
                       PixelFormat format)
{
    Frame *frame = picture->frame;
    bool defocuses = picture->settings->defocuses && list->camera.aperture > 0;
    // Bytes are half a level out at most, but only where the picture is opaque.
    if ((format == FORMAT_RGBA8 && background.a < 1) || (format == FORMAT_RGBA32F && defocuses))
        format = FORMAT_RGBA16;
    Pass pass = { PASS_DRAW, add_target(picture, format), .is_sampled = true,
                  .draw = { list, fitted_camera(picture, list->camera), picture->pixel_scale,
                            background, .feeds_lens = defocuses } };
    pass.depth = defocuses ? add_target(picture, FORMAT_DEPTH) : 0;
    shadow_passes_add(frame, list);
    draw_list_each_texture(list, add_texture_input, frame);
    size_t index = frame->passes.count;
    frame_add_pass(frame, pass);
    TargetId drawing = defocuses ? add_defocus(picture) : pass.output;
    if (picture->target)
        compose_over(picture, drawing, (Blending){ .opacity = 1 }, 0);
    else
        picture->target = drawing;
    return index;
}

static void add_composite(const Composition *picture, TargetId source, Blending blending,
                          TargetId mask)
{
    Frame *frame = picture->frame;
    bool lasts = frame_target(frame, picture->target)->lasts;
    frame_add_input(frame, source, 0);
    if (mask)
        frame_add_input(frame, mask, 0);
    frame_add_pass(frame, (Pass){ PASS_COMPOSITE, picture->target,
                                  .is_sampled = picture->settings->has_shutter && !lasts,
                                  .composite = blending });
}

void compose_over(Composition *picture, TargetId source, Blending blending, TargetId mask)
{
    TargetId below = picture->target;
    if (frame_target(picture->frame, below)->lasts) { // what goes on top must not stay
        picture->target = add_target(picture, FORMAT_RGBA16);
        add_composite(picture, below, (Blending){ .opacity = 1, .fade = 1 }, 0);
    }
    add_composite(picture, source, blending, mask);
}

TargetId compose_blur(const Composition *picture, Blur blur)
{
    TargetId blurred = add_target(picture, FORMAT_RGBA16);
    frame_add_input(picture->frame, picture->target, blur_reach(&blur));
    frame_add_pass(
        picture->frame,
        (Pass){ PASS_BLUR, blurred, .is_sampled = picture->settings->has_shutter, .blur = blur });
    return blurred;
}

// It is kept in floats: in anything less, a slow fade would stall and leave ghosts.
void compose_trails(Composition *picture, float fade, FbColor wash)
{
    TargetId drawing = picture->target;
    picture->target = frame_add_target(picture->frame, (Target){ FORMAT_RGBA32F, .lasts = true });
    add_composite(picture, drawing, (Blending){ .opacity = 1, .fade = fade, .wash = wash }, 0);
}
