// The entries of a library for the AI CPU have no qualifiers.
#include <vector>

#include "../primitives.h"

#define ENTRY(name) extern "C" __attribute__((visibility("default"))) unsigned name(int **args)

extern "C" int count();

static const int steps[] = { 1, 2, 3 };
static std::vector<int> made_at_load(3, 1);

inline int &shared_static()
{
    static int value = count();
    return value;
}

ENTRY(use_globals)
{
    static int calls;
    **args = shared_static() + steps[calls] * made_at_load[calls];
    calls++;
    return char(-1) != 255;
}

ENTRY(produce)
{
    (*args)[0] = 7;
    dmb(ishst);
    static_cast<volatile int *>(*args)[1] = 1;
    return 0;
}

ENTRY(consume)
{
    while (!static_cast<volatile int *>(*args)[1])
        continue;
    return (*args)[0] != 7;
}

ENTRY(fault_in_a_static_initialiser)
{
    static const int value = *static_cast<volatile int *>(*args);
    return value;
}
