// Runs COMPOSITE passes.
#pragma once

#include "render/pass_run.h"

void composite_pass_run(const PassRun *run);
