// A model that a scene has loaded: the file's data, where it is placed, and what draws it.
#pragma once

#include "flipbook.h"
#include "model/pose.h"
#include "resource/resources.h"

typedef struct {
    FbTexture of[MAP_COUNT];
} MaterialTextures;

typedef struct {
    Model model;
    Transform root;
    Pose pose;
    ARRAY(MaterialTextures) textures; // by material; empty if they were not read
    ARRAY(FbMesh) meshes;             // by primitive; the canvas makes them
} ModelAsset;

extern const ResourceType MODEL_RESOURCE;

// Reads all but the textures. The handle is zero on failure.
FbModel asset_load(Resources *resources, const char *path);

// Both end the render, in the name of `caller`, if the scene has misused them.
ModelAsset *scene_asset(FbModel model, const char *caller);
void asset_pose(ModelAsset *asset, FbPose pose, const char *caller);
