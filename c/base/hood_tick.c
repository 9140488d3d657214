#include "hood_tick.h"

static const hood_workspace *attached;
static unsigned percent_done;

void hood_tick_attach(const hood_workspace *workspace)
{
    attached = workspace;
    percent_done = 0;
}

void hood_tick_progress(unsigned percent)
{
    percent_done = percent;
}

void hood_tick(void)
{
    if (attached != NULL && attached->progress != NULL) {
        attached->progress(attached->context, percent_done);
    }
}
