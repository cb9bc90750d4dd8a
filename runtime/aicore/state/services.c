#include "aicore/state/services.h"

const struct aicpu_services *aicore_services;

__attribute__((constructor)) static void find_services(void)
{
    aicore_services = aicpu_abi_services();
}
