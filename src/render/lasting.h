// The pixels of the lasting targets, in memory that a team of workers shares. Each writes only its
// own bands. They wait for one another only when a pass reads beyond those.
#pragma once

#include "image/buffer.h"
#include "render/plan.h"

typedef struct Lasting Lasting;

// Call it before forking the workers.
Lasting *lasting_new(const Plan *plan, int workers);
void lasting_free(Lasting *lasting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lasting, lasting_free)

Buffer *lasting_buffer(Lasting *lasting, int number);

// All the workers must make the same calls of these, in the same order; but a call may be repeated.
void lasting_before_writing(Lasting *lasting);
void lasting_after_writing(Lasting *lasting);
void lasting_before_reading_others(Lasting *lasting);
