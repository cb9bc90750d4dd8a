#include "../contender.h"

extern "C" uint32_t job_entry(const job *args)
{
    run_job(args);
    return 0;
}
