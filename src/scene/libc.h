// The C library as a compiled scene sees it. Its calls that reach outside the recipe come here:
// files that it opens join the identity, its clock shows the frame's moment, and the system's
// random numbers are refused. Like the scene API, these calls take no context.
#pragma once

// The linker's option that sends a scene's calls here.
extern const char LIBC_LINKER_OPTION[];

// What the clock shows at frame 0: the start of 2000, in UTC.
#define LIBC_START_DATE 946684800

// The moment that the scene is about to work on.
void libc_set_clock(double seconds);
