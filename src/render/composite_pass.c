#include "render/composite_pass.h"

enum { INPUT_SOURCE, INPUT_MASK };

void composite_pass_lay(const PassRun *run, int left, const Buffer *source)
{
    blend(&run->pass->composite, run->output, left, source,
          run->pass->input_count > INPUT_MASK ? pass_run_input(run, INPUT_MASK) : nullptr);
}

void composite_pass_run(const PassRun *run)
{
    Buffer source = buffer_view(pass_run_input(run, INPUT_SOURCE), run->rows);
    composite_pass_lay(run, 0, &source);
}
