// Kernels as a communication library writes them: plain C++, with no qualifiers.
#include <cstring>
#include <stdexcept>
#include <vector>

#include "args.h"

extern "C" int twice(int value);

// Its constructor runs on the host thread that loads the library, and yet the memory is the
// device's.
static const std::vector<int> offsets = { 100, 200 };

extern "C" unsigned scale(Args *args)
{
    for (long i = 0; i < args->count; i++) {
        const int value = args->in[i];                // reads
        args->out[i] = twice(value) + offsets[i % 2]; // writes
    }
    return 0;
}

// A copy of the whole struct also reads the padding after its last member.
extern "C" unsigned store(const void *args)
{
    struct {
        int *out;
        int value;
    } copy;
    std::memcpy(&copy, args, sizeof copy);
    *copy.out = copy.value + offsets[0];
    return 0;
}

extern "C" unsigned throws(Args *)
{
    throw std::runtime_error("no such rank");
}
