// A model at one moment of an animation.
#pragma once

#include "model/model.h"

// Starts as all zeros, and keeps its memory from one use to the next.
typedef struct {
    ARRAY(Transform) nodes; // from each node's space to the posed model's
    ARRAY(float) weights;
    ARRAY(NodeParts) transforms; // the rest is scratch
    ARRAY(bool) is_animated;
    ARRAY(float) joints;
    ARRAY(float) deformed[ATTRIBUTE_COUNT];
} Pose;

void pose_free(Pose *pose);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pose, pose_free)

// `root` places the whole model. With no animation it is at rest; past the end, that starts again.
void pose_set(Pose *pose, const Model *model, const Transform *root,
              const ModelAnimation *animation, double seconds);

// True if a skin or a morph target moves the part's vertices.
bool pose_deforms(const Pose *pose, const Model *model, const ModelPart *part);
// The part's vertices, which hold until the next call, and the matrix that places them.
Attributes pose_vertices(Pose *pose, const Model *model, const ModelPart *part, Transform *matrix);

typedef struct {
    double low[3], high[3];
} ModelBounds;

// Around the vertices themselves, and not around their parts' boxes.
ModelBounds pose_bounds(Pose *pose, const Model *model);
