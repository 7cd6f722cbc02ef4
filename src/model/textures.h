// Reads the images that a model's materials use.
#pragma once

#include "model/asset.h"

bool asset_load_textures(ModelAsset *asset, Resources *resources);
