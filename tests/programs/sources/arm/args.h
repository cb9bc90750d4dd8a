#pragma once

#include <stdint.h>

struct Memory {
    alignas(64) unsigned char bytes[192];
    int data;
    volatile int flag;
};

struct Args {
    Memory *memory;
    int variant;
};
