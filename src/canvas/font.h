// Fonts behind their handles, and the pen's settings for text.
#pragma once

#include "canvas/canvas.h"
#include "text/layout.h"

// The pen points to one of these, which never changes; each setting makes a new one.
typedef struct TextPen {
    TextStyle style; // without its wrap_width
    float size, wrap_width;
} TextPen;

// As at the start of a frame, but in this font.
TextPen text_pen_new(FbFont font, float size, const char *caller);
TextPen canvas_text_pen(const FbCanvas *c, const char *caller);
// It holds until the next is asked for.
const TextLayout *text_pen_layout(const TextPen *pen, const char *text, const char *caller);

// The built-in faces and all that the scene has loaded.
Face *const *scene_faces(size_t *count);
