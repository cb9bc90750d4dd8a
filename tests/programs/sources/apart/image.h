// Names that the host and both device files each define, with their own value of IMAGE.
#pragma once

#include "../args.h"

int global = IMAGE;
int zeroed_global;
inline int inline_global = IMAGE;
thread_local int per_thread = IMAGE;
inline thread_local int inline_per_thread = IMAGE;

int helper()
{
    return IMAGE;
}

extern "C" int c_helper()
{
    return IMAGE;
}

inline int inline_helper()
{
    return IMAGE;
}

inline int &inline_static()
{
    static int value = helper();
    return value;
}

template <typename T>
struct Holder {
    static inline T value = IMAGE;
    virtual T get() const { return IMAGE; }
};

struct Constructed {
    Constructed() { zeroed_global += IMAGE; }
} constructed;

// One decimal digit for each kind of name, so that a mix-up shows which kind it was.
static int64_t fingerprint()
{
    const Holder<int> holder;
    const Holder<int> *volatile unknown = &holder;
    const int digits[] = { global,         zeroed_global,     inline_global,     helper(),
                           c_helper(),     inline_helper(),   inline_static(),   per_thread,
                           unknown->get(), inline_per_thread, Holder<int>::value };
    int64_t number = 0;
    for (const int digit : digits)
        number = number * 10 + digit;
    return number;
}
