#include "model/pose.h"

#include "base/simd.h"

void pose_free(Pose *pose)
{
    array_free(&pose->nodes);
    array_free(&pose->weights);
    array_free(&pose->transforms);
    array_free(&pose->is_animated);
    array_free(&pose->joints);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        array_free(&pose->deformed[i]);
}

// A channel's value is a weighted sum of up to four rows of its values.
typedef struct {
    const float *rows[4];
    double weights[4];
} Blend;

// The shorter way round the sphere, at a steady speed.
static void weigh_rotations(Blend *blend, double share)
{
    double cosine = 0;
    for (int i = 0; i < 4; i++)
        cosine += (double)blend->rows[0][i] * blend->rows[1][i];
    if (fabs(cosine) < 0.999999) {
        double angle = acos(fabs(cosine));
        blend->weights[0] = sin((1 - share) * angle) / sin(angle);
        blend->weights[1] = sin(share * angle) / sin(angle);
    }
    blend->weights[1] *= cosine < 0 ? -1 : 1;
}

// As appendix C of the glTF 2.0 specification has it.
static Blend blend_at(const Channel *channel, float seconds)
{
    size_t key = 0, end = channel->key_count, width = channel->width;
    while (end - key > 1) {
        size_t middle = key + (end - key) / 2;
        *(channel->times[middle] <= seconds ? &key : &end) = middle;
    }
    bool is_cubic = channel->interpolation == INTERPOLATE_CUBIC;
    const float *value = channel->values + (is_cubic ? 3 * key + 1 : key) * width;
    if (end == channel->key_count || seconds <= channel->times[key] ||
        channel->interpolation == INTERPOLATE_STEP)
        return (Blend){ { value }, { 1 } };
    double span = (double)channel->times[end] - channel->times[key];
    double t = ((double)seconds - channel->times[key]) / span, ease = t * t * (3 - 2 * t);
    if (is_cubic)
        return (Blend){ { value, value + width, value + 2 * width, value + 3 * width },
                        { 1 - ease, span * t * (t - 1) * (t - 1), span * t * t * (t - 1), ease } };
    Blend blend = { { value, value + width }, { 1 - t, t } };
    if (channel->path == CHANNEL_ROTATION)
        weigh_rotations(&blend, t);
    return blend;
}

static void apply_channel(Pose *pose, const Model *model, const Channel *channel, float seconds)
{
    NodeParts *transform = &pose->transforms.items[channel->node];
    double *const fields[] = { transform->translation, transform->rotation, transform->scale };
    Blend blend = blend_at(channel, seconds);
    for (size_t i = 0; i < channel->width; i++) {
        double sum = 0;
        for (int row = 0; row < 4 && blend.rows[row]; row++)
            sum += blend.weights[row] * blend.rows[row][i];
        if (channel->path == CHANNEL_WEIGHTS)
            pose->weights.items[model->nodes.items[channel->node].first_weight + i] = (float)sum;
        else
            fields[channel->path][i] = sum;
    }
    pose->is_animated.items[channel->node] |= channel->path != CHANNEL_WEIGHTS;
}

void pose_set(Pose *pose, const Model *model, const Transform *root,
              const ModelAnimation *animation, double seconds)
{
    size_t count = model->nodes.count;
    array_resize(&pose->nodes, count);
    array_resize(&pose->transforms, count);
    array_resize(&pose->is_animated, count);
    pose->weights.count = 0;
    array_append(&pose->weights, model->weights.items, model->weights.count);
    for (size_t i = 0; i < count; i++) {
        pose->transforms.items[i] = model->nodes.items[i].transform;
        pose->is_animated.items[i] = false;
    }
    if (animation) {
        double duration = animation->duration;
        seconds = duration > 0 ? seconds - duration * floor(seconds / duration) : 0;
        array_each (channel, &animation->channels)
            apply_channel(pose, model, channel, (float)seconds);
    }
    array_each (index, &model->node_order) {
        const ModelNode *node = &model->nodes.items[*index];
        const NodeParts *moved = &pose->transforms.items[*index];
        Transform local = pose->is_animated.items[*index]
                              ? transform_compose(moved->translation, moved->rotation, moved->scale)
                              : node->matrix;
        pose->nodes.items[*index] = transform_multiply(
            node->parent == NO_INDEX ? root : &pose->nodes.items[node->parent], &local);
    }
}

// 0 for a target that the node has no weight for.
static float morph_weight(const Pose *pose, const Model *model, const ModelPart *part,
                          size_t target)
{
    const ModelNode *node = &model->nodes.items[part->node];
    return target < node->weight_count ? pose->weights.items[node->first_weight + target] : 0;
}

bool pose_deforms(const Pose *pose, const Model *model, const ModelPart *part)
{
    for (size_t i = 0; i < model->primitives.items[part->primitive].morph_targets.count; i++) {
        if (morph_weight(pose, model, part, i) != 0)
            return true;
    }
    return part->skin != NO_INDEX;
}

VECTORIZED static void add_weighted(float *restrict sums, const float *restrict offsets,
                                    size_t count, float weight)
{
    for (size_t i = 0; i < count; i++)
        sums[i] += weight * offsets[i];
}

static Attributes morph(Pose *pose, const Model *model, const ModelPart *part)
{
    const Primitive *primitive = &model->primitives.items[part->primitive];
    Attributes morphed = {};
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (!primitive->attributes.of[i])
            continue;
        size_t count = primitive->vertex_count * ATTRIBUTE_WIDTHS[i];
        pose->deformed[i].count = 0;
        array_append(&pose->deformed[i], primitive->attributes.of[i], count);
        morphed.of[i] = pose->deformed[i].items;
        for (size_t target = 0; target < primitive->morph_targets.count; target++) {
            const float *offsets = primitive->morph_targets.items[target].of[i];
            float weight = morph_weight(pose, model, part, target);
            if (offsets && weight != 0)
                add_weighted(morphed.of[i], offsets, count, weight);
        }
    }
    return morphed;
}

enum { JOINT_FLOATS = 12 };

static void transform_in_place(const float m[JOINT_FLOATS], float *v, float w)
{
    const float x = v[0], y = v[1], z = v[2];
    for (size_t row = 0; row < 3; row++)
        v[row] = m[4 * row] * x + m[4 * row + 1] * y + m[4 * row + 2] * z + m[4 * row + 3] * w;
}

// Gives the matrix for the result, which is kept near its own origin for the sake of floats.
static Transform skin(Pose *pose, const Primitive *primitive, const Skin *joints,
                      Attributes vertices)
{
    Transform origin = transform_translation(primitive->origin), place = TRANSFORM_IDENTITY;
    pose->joints.count = 0;
    array_each (joint, joints) {
        Transform bound = transform_multiply(&joint->inverse_bind, &origin);
        Transform moved = transform_multiply(&pose->nodes.items[joint->node], &bound);
        for (int row = 0; row < 3; row++) {
            if (joint == joints->items)
                place.rows[row][3] = moved.rows[row][3];
            moved.rows[row][3] -= place.rows[row][3];
            for (int column = 0; column < 4; column++)
                array_push(&pose->joints, (float)moved.rows[row][column]);
        }
    }
    const Influence *influence = primitive->influences;
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        float matrix[JOINT_FLOATS] = {};
        for (int n = 0; n < primitive->influence_count; n++, influence++) {
            for (size_t k = 0; k < JOINT_FLOATS; k++)
                matrix[k] +=
                    influence->weight * pose->joints.items[JOINT_FLOATS * influence->joint + k];
        }
        for (int a = ATTRIBUTE_POSITION; a <= ATTRIBUTE_TANGENT; a++) {
            if (vertices.of[a])
                transform_in_place(matrix, vertices.of[a] + i * ATTRIBUTE_WIDTHS[a],
                                   a == ATTRIBUTE_POSITION);
        }
    }
    return place;
}

Attributes pose_vertices(Pose *pose, const Model *model, const ModelPart *part, Transform *matrix)
{
    const Primitive *primitive = &model->primitives.items[part->primitive];
    Transform origin = transform_translation(primitive->origin);
    *matrix = transform_multiply(&pose->nodes.items[part->node], &origin);
    if (!pose_deforms(pose, model, part))
        return primitive->attributes;
    Attributes vertices = morph(pose, model, part);
    if (part->skin != NO_INDEX)
        *matrix = skin(pose, primitive, &model->skins.items[part->skin], vertices);
    return vertices;
}

ModelBounds pose_bounds(Pose *pose, const Model *model)
{
    ModelBounds bounds = { { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } };
    array_each (part, &model->parts) {
        Transform matrix;
        const float *at = pose_vertices(pose, model, part, &matrix).of[ATTRIBUTE_POSITION];
        size_t count = model->primitives.items[part->primitive].vertex_count;
        for (size_t i = 0; i < count; i++, at += 3) {
            for (int axis = 0; axis < 3; axis++) {
                const double *row = matrix.rows[axis];
                double value = row[0] * at[0] + row[1] * at[1] + row[2] * at[2] + row[3];
                bounds.low[axis] = MIN(bounds.low[axis], value);
                bounds.high[axis] = MAX(bounds.high[axis], value);
            }
        }
    }
    return bounds;
}
