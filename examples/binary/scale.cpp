// The kernel is an ordinary C function of a shared library. It gets the address of its arguments.
#include "scale.h"

extern "C" uint32_t scale_entry(const ScaleArgs *args)
{
    for (uint64_t i = 0; i < args->count; i++)
        args->values[i] *= args->factors[i % 2];
    return 0;
}
