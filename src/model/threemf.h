// Reads 3MF, a zip file of XML. assimp is not used for it, since it crashes on the thumbnail that
// slicers put in, and drops colours and the objects that lie in parts of their own.
#pragma once

#include "model/model.h"

bool threemf_read(Model *model, GBytes *file);
