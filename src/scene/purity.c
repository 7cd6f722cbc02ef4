#include "scene/purity.h"

#include "base/error.h"
#include "base/hash.h"
#include "scene/guard.h"

static bool hash_state(const PurityCheck *check, uint64_t *hash)
{
    *hash = hash_bytes(0, check->random, sizeof *check->random);
    return scene_memory_hash(&check->scene->memory, hash);
}

// False if `draw` is known to have left everything as it was.
static bool record_may_change_state(const PurityCheck *check, int frame, double fraction)
{
    uint64_t before = 0, after = 0;
    bool is_known = hash_state(check, &before);
    check->record(check->context, frame, fraction);
    return !is_known || !hash_state(check, &after) || after != before;
}

static void record_again(const PurityCheck *check, int frame, double fraction)
{
    guard_restart_clock();
    check->record(check->context, frame, fraction);
}

static void expect(const PurityCheck *check, int frame, double fraction, uint64_t hash)
{
    record_again(check, frame, fraction);
    if (check->hash(check->context) != hash)
        die("draw painted the same moment differently twice, so frames would depend on how the work "
            "is shared. Work from t alone, move changes such as `angle += 0.01` to a `step` "
            "function, and use fb_hash or fb_noise in place of rand()");
}

void purity_record(PurityCheck *check, int frame, double fraction)
{
    bool is_in_doubt = record_may_change_state(check, frame, fraction);
    bool is_first = !check->has_started, simulates = check->scene->definition.step;
    check->has_started = true;
    if (is_first && check->scene->memory.variables.count)
        check->first_hash = check->hash(check->context);
    if (!is_in_doubt)
        return;

    // Another moment shows up state that changes once a frame. Frame 0 also shows what has been
    // switched on since, unless a simulation has moved on from it.
    uint64_t hash = check->hash(check->context);
    if (frame > 0 && !simulates)
        expect(check, 0, 0, check->first_hash);
    else if (frame > 0 || !simulates)
        record_again(check, frame > 0 ? frame - 1 : 1, 0);
    expect(check, frame, fraction, hash);
}
