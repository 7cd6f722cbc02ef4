// flipbook's scene API. This header is all that a scene includes, and it is the reference manual.
//
// A scene is a `draw` function that paints one moment, an optional `setup` that runs once before
// it, and an FB_SCENE declaration, which is described at the end:
//
//     #include <flipbook.h>
//
//     static void draw(FbCanvas *c, FbTime t)
//     {
//         fb_background(c, fb_rgb(0x102030));
//         fb_lights(c);
//         fb_rotate_y(c, FB_TAU * t.phase);
//         fb_box(c, 200, 200, 200);
//     }
//
//     FB_SCENE(cube, .duration = 4, .draw = draw);
//
// The one rule: `draw` must work from the time it is given, and keep no state between calls. Frames
// are drawn out of order, in several processes, and sometimes more than once. Update state that
// must carry over from frame to frame in a `step` function.
//
// Space is right-handed with y up. Angles are radians and times are seconds. In a struct of
// options, a field left at zero takes the default that its comment gives. A scene never has to free
// what flipbook gives it. A call with invalid arguments stops the render, with a message that names
// it.
//
// A "scene pixel" is a pixel at the scene's own .height; --size scales it. "View depth" is the
// distance in front of the camera, along the direction in which it looks.
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

// What `draw` paints on. Its matrix, style, camera and lights are reset for every frame.
typedef struct FbCanvas FbCanvas;

// The chapters, in reading order.
// clang-format off
#include "flipbook/numbers.h"
#include "flipbook/motion.h"
#include "flipbook/color.h"
#include "flipbook/random.h"
#include "flipbook/table.h"
#include "flipbook/frame.h"
#include "flipbook/camera.h"
#include "flipbook/transform.h"
#include "flipbook/style.h"
#include "flipbook/light.h"
#include "flipbook/material.h"
#include "flipbook/pbr.h"
#include "flipbook/shape.h"
#include "flipbook/path.h"
#include "flipbook/paint.h"
#include "flipbook/text.h"
#include "flipbook/image.h"
#include "flipbook/solid.h"
#include "flipbook/mesh.h"
#include "flipbook/model.h"
#include "flipbook/layer.h"
#include "flipbook/shader.h"
#include "flipbook/param.h"
#include "flipbook/scene.h"
// clang-format on
