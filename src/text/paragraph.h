// Text with no newline in it: its directions, scripts and faces, and where it may be broken.
#pragma once

#include "text/style.h"

typedef struct {
    const TextStyle *style;
    const gunichar *text;
    size_t length;
    // One of each for a character.
    int8_t *levels; // odd where it reads from right to left
    GUnicodeScript *scripts;
    uint8_t *faces;
    bool is_right_to_left;
} Paragraph;

// Borrows the style and the text, which is not empty. Free it either way.
bool paragraph_open(Paragraph *paragraph, const TextStyle *style, const gunichar *text,
                    size_t length);
void paragraph_free(Paragraph *paragraph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paragraph, paragraph_free)

// Replaces `glyphs` with those of one line, from left to right. Each cluster's advance includes the
// letter spacing, but for the last. Fails on a character that no face has.
bool paragraph_shape(Paragraph *paragraph, size_t start, size_t end, ShapedGlyphs *glyphs);

typedef enum { BREAK_NEVER, BREAK_IN_WORD, BREAK_ALLOWED } LineBreak;

// Whether a line may start at each character. nullptr on failure.
LineBreak *paragraph_breaks(const Paragraph *paragraph);

// Says that none of `fonts`, which is words, has the character.
bool fail_lacking(const char *fonts, gunichar character);
