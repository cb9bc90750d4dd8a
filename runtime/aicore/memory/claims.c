#include "aicore/memory/claims.h"

static bool overlaps(const struct claim *claim, enum aicore_buffer buffer, int64_t start,
                     int64_t end)
{
    return claim->buffer == buffer && claim->start < end && start < claim->end;
}

void claims_remove(struct claims *claims, enum aicore_buffer buffer, uint64_t address,
                   uint64_t size)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < claims->count; i++)
        if (!overlaps(&claims->list[i], buffer, (int64_t)address, (int64_t)(address + size)))
            claims->list[kept++] = claims->list[i];
    claims->count = kept;
}

void claims_add(struct claims *claims, enum aicore_buffer buffer, uint64_t address, uint64_t size)
{
    claims_remove(claims, buffer, address, size);
    if (size && claims->count < MAX_CLAIMS)
        claims->list[claims->count++] =
            (struct claim){ (uint32_t)address, (uint32_t)(address + size), buffer };
}

const struct claim *claims_find(const struct claims *claims, enum aicore_buffer buffer,
                                int64_t start, int64_t end, const struct claim *except)
{
    for (const struct claim *claim = claims->list; claim < claims->list + claims->count; claim++)
        if (claim != except && overlaps(claim, buffer, start, end))
            return claim;
    return NULL;
}
