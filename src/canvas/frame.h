// What a scene records for one moment: a list of passes, and the targets that they read and write.
#pragma once

#include "canvas/draw_list.h"
#include "image/blend.h"
#include "image/blur.h"

typedef uint32_t TargetId; // from 1; 0 is none

typedef struct {
    PixelFormat format;
    Size size; // zero for the frame's. One with a size of its own is always drawn whole
    // It keeps its pixels from frame to frame, and starts clear. Every frame of a run has the same
    // lasting targets, in the same order.
    bool lasts;
    bool stays_in_gl; // only shader passes use it, and they keep it
    bool is_texture;  // a scene has finished it, and may use it as one
} Target;

enum { REACH_ANYWHERE = IMAGE_MAX_SIDE };

typedef struct {
    TargetId target;
    int reach; // how many pixels around its own a pixel of the output depends on
} PassInput;

typedef enum {
    PASS_DRAW,
    PASS_SHADER,
    PASS_DEFOCUS,
    PASS_BLUR,
    PASS_COMPOSITE,
    PASS_GROUND
} PassKind;

// Its inputs are the targets that the list uses as textures. With no output, it draws only depth.
typedef struct {
    const DrawList *list;
    Camera camera;                // the list's own, or a light's
    float pixel_scale;            // the target's pixels to one scene pixel
    FbColor background;           // premultiplied
    bool feeds_lens;              // a DEFOCUS pass follows
    bool draws_data;              // the recipe's normals or ids, in place of colours
    const DrawList *plain_meshes; // more for a map of depths, as raster/depth_map.h takes them
} DrawPass;

typedef struct {
    uint32_t index; // among the recipe's shaders
} ShaderPass;

// Reads one or two depths, of views up through a floor, and gives the shadow on it.
typedef struct {
    float darkness;
} GroundPass;

// A DEFOCUS pass has no settings. It follows a DRAW, and reads its output, its depth and its
// inputs. A COMPOSITE lays its first input on its output, through the mask that a second input is.
typedef struct {
    PassKind kind;
    TargetId output;
    TargetId depth;  // of a DRAW: a second output, in FORMAT_DEPTH
    bool is_sampled; // it sees each sample's own moment, and place in the pixel and on the lens
    uint32_t first_input, input_count; // frame_add_pass() sets these
    union {
        DrawPass draw;
        GroundPass ground;
        ShaderPass shader;
        Blur blur;
        Blending composite;
    };
} Pass;

// Starts as all zeros.
typedef struct {
    ARRAY(Target) targets;
    ARRAY(Pass) passes; // each after those whose outputs it reads
    ARRAY(PassInput) inputs;
    TargetId picture; // what goes to the sink
    size_t main_pass; // of a C scene: the DRAW whose camera and depth are the frame's
} Frame;

// Every frame has this target, for the depth of what its main camera sees.
enum { FRAME_DEPTH = 1 };

// Empties the frame, and keeps its memory.
void frame_begin(Frame *frame);
// The copy shares the original's draw lists.
void frame_copy(Frame *copy, const Frame *frame);
void frame_free(Frame *frame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, frame_free)
// Of all that decides its pixels.
uint64_t frame_hash(const Frame *frame);

TargetId frame_add_target(Frame *frame, Target target);
// The next pass to be added reads this.
void frame_add_input(Frame *frame, TargetId target, int reach);
void frame_add_pass(Frame *frame, Pass pass);
// Lasting targets are numbered from 0, in the order in which they were added. 0 past the last.
TargetId frame_lasting_target(const Frame *frame, int number);

static inline const Target *frame_target(const Frame *frame, TargetId id)
{
    return &frame->targets.items[id - 1];
}

// Of a C scene.
static inline const DrawPass *frame_main_pass(const Frame *frame)
{
    return &frame->passes.items[frame->main_pass].draw;
}

static inline Size target_size(const Target *target, Size frame_size)
{
    return target->size.width ? target->size : frame_size;
}

static inline const PassInput *pass_inputs(const Frame *frame, const Pass *pass)
{
    return frame->inputs.items + pass->first_input;
}
