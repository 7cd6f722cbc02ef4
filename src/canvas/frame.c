#include "canvas/frame.h"

#include "base/hash.h"

void frame_begin(Frame *frame)
{
    frame->targets.count = frame->passes.count = frame->inputs.count = 0;
    array_reserve(&frame->inputs, 1);
    frame->picture = 0;
    frame_add_target(frame, (Target){ .format = FORMAT_DEPTH });
}

void frame_copy(Frame *copy, const Frame *frame)
{
    copy->targets.count = copy->passes.count = copy->inputs.count = 0;
    array_append(&copy->targets, frame->targets.items, frame->targets.count);
    array_append(&copy->passes, frame->passes.items, frame->passes.count);
    array_append(&copy->inputs, frame->inputs.items, frame->inputs.count);
    copy->picture = frame->picture;
    copy->main_pass = frame->main_pass;
}

uint64_t frame_hash(const Frame *frame)
{
    uint64_t hash = hash_bytes(0, frame->inputs.items, array_bytes(&frame->inputs));
    array_each (target, &frame->targets)
        hash = hash_bytes(hash, &target->size, sizeof target->size);
    array_each (pass, &frame->passes) {
        if (pass->kind == PASS_DRAW)
            hash = hash_number(hash, draw_list_hash(pass->draw.list));
        if (pass->kind == PASS_GROUND)
            hash = hash_bytes(hash, &pass->ground, sizeof pass->ground);
        if (pass->kind == PASS_BLUR)
            hash = hash_bytes(hash, &pass->blur, sizeof pass->blur);
        if (pass->kind == PASS_COMPOSITE)
            hash = hash_bytes(hash, &pass->composite, sizeof pass->composite);
    }
    return hash;
}

void frame_free(Frame *frame)
{
    array_free(&frame->targets);
    array_free(&frame->passes);
    array_free(&frame->inputs);
}

TargetId frame_add_target(Frame *frame, Target target)
{
    array_push(&frame->targets, target);
    return (TargetId)frame->targets.count;
}

void frame_add_input(Frame *frame, TargetId target, int reach)
{
    array_push(&frame->inputs, (PassInput){ target, reach });
}

void frame_add_pass(Frame *frame, Pass pass)
{
    const Pass *last = frame->passes.count ? array_last(&frame->passes) : nullptr;
    pass.first_input = last ? last->first_input + last->input_count : 0;
    pass.input_count = (uint32_t)frame->inputs.count - pass.first_input;
    array_push(&frame->passes, pass);
}

TargetId frame_lasting_target(const Frame *frame, int number)
{
    for (TargetId id = 1; id <= frame->targets.count; id++) {
        if (frame_target(frame, id)->lasts && number-- == 0)
            return id;
    }
    return 0;
}
