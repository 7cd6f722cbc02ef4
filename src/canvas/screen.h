// How the current axes appear in the frame, for things whose geometry depends on that.
#pragma once

#include "canvas/canvas.h"
#include "mesh/curve.h"

// Takes a point to (x, y, w), which is seen at (x / w, y / w): scene pixels from the middle of the
// frame, with y up. Under an orthographic camera w is 1, and otherwise the view depth.
typedef struct {
    FbVec3 axes[3], origin;
    float least_w; // what is nearer is cut away
    float reach;   // nothing beyond this many scene pixels from the middle can affect the frame
    float pixel_scale;
    Size output;
} ScreenMap;

ScreenMap canvas_screen_map(const FbCanvas *c);

static inline FbVec3 screen_project(const ScreenMap *map, FbVec3 point)
{
    return fb_add(fb_add(fb_times(map->axes[0], point.x), fb_times(map->axes[1], point.y)),
                  fb_add(fb_times(map->axes[2], point.z), map->origin));
}

// Whether the plane z = 0 faces the camera squarely, so that it is only stretched and moved.
bool screen_is_affine(const ScreenMap *map);
// Whether circles in that plane also stay circles.
bool screen_is_conformal(const ScreenMap *map);
// Whether each side of a box in that plane lies between output pixels, or out of the frame.
bool screen_fits_pixels(const ScreenMap *map, FbBox box);
// A point of that plane in output pixels, from the top left, if the map is affine.
Affine screen_to_pixels(const ScreenMap *map);
// At most how many scene pixels one unit of that plane covers within a box.
float screen_scale(const ScreenMap *map, FbBox box);
// How far a curve within a box may stray, in the current units, without showing it.
float screen_tolerance(const ScreenMap *map, FbBox box);

// The pen's width in scene pixels. One that scales is taken at the origin of the current axes.
static inline float canvas_stroke_width(const FbCanvas *c)
{
    if (!c->pen.scales_stroke)
        return c->pen.stroke_width;
    ScreenMap map = canvas_screen_map(c);
    return c->pen.stroke_width * screen_scale(&map, (FbBox){});
}
