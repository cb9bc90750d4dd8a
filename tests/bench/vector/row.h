/* row.h: one row of the benchmark is a call on a tile, and the plain loop that does the same work.
 *
 *     ROW(add_floats, "Add, float", float, float, TILE, 0, Add(to, a, b, TILE));
 *
 * The arguments are the plain loop's name, the title, the types of the result and the sources, how
 * many results the two must agree on, their relative tolerance, and the call. The call can use the
 * local tensors `to`, `a` and `b`, and `work`, which has the type of the sources.
 */
#ifndef AICPU_BENCH_VECTOR_ROW_H
#define AICPU_BENCH_VECTOR_ROW_H

#include <acl/acl.h>
#include <kernel_operator.h>

#include "measure.h"
#include "plain.h"

/* Room for a tile of any type. The extra bytes keep the operands in different sets of the cache. */
constexpr uint32_t OPERAND_BYTES = TILE * 8 + 320;

/* The result comes first, and then the two sources. */
constexpr uint32_t ALL_BYTES = 3 * OPERAND_BYTES;

struct row {
    const char *title;
    int results;
    double tolerance;
    void (*fill)(uint8_t *operands);
    double (*result)(const uint8_t *operands, int index);
    void (*run_call)(uint8_t *operands, int times);
    void (*run_plain_loop)(uint8_t *operands, int times);
};

bool add_row(const row &row);

template <typename Call, typename To, typename From>
__global__ __vector__ void repeat_call(GM_ADDR operands, int times)
{
    using namespace AscendC;
    GlobalTensor<uint8_t> global;
    global.SetGlobalBuffer(operands, ALL_BYTES);
    const LocalTensor<uint8_t> local(TPosition::VECCALC, 0, ALL_BYTES + OPERAND_BYTES);
    const auto to = local.ReinterpretCast<To>();
    const auto a = local[OPERAND_BYTES].ReinterpretCast<From>();
    const auto b = local[2 * OPERAND_BYTES].ReinterpretCast<From>();
    const auto work = local[ALL_BYTES].ReinterpretCast<From>();
    DataCopy(local, global, ALL_BYTES);
    PipeBarrier<PIPE_ALL>();
    for (int i = 0; i < times; i++)
        Call::run(to, a, b, work);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global, local, OPERAND_BYTES);
}

template <typename Call, typename To, typename From,
          void (*plain_loop)(To *, const From *, const From *)>
struct typed_row {
    /* The sources are positive, and in no order. The result starts as zeros. */
    static void fill(uint8_t *operands)
    {
        __builtin_memset(operands, 0, ALL_BYTES);
        for (uint32_t source = 1, seed = 1; source <= 2; source++)
            for (int i = 0; i < TILE; i++) {
                seed = seed * 1664525 + 1013904223;
                const float value = 0.25f + float(seed >> 16) / 8192;
                reinterpret_cast<From *>(operands + source * OPERAND_BYTES)[i] =
                    From(std::is_integral_v<From> ? value * 15 : value);
            }
    }

    static double result(const uint8_t *operands, int index)
    {
        return double(reinterpret_cast<const To *>(operands)[index]);
    }

    static void run_call(uint8_t *operands, int times)
    {
        repeat_call<Call, To, From><<<1, nullptr, nullptr>>>(operands, times);
        BENCH_CHECK(aclrtSynchronizeStream(nullptr) == ACL_SUCCESS);
    }

    static void run_plain_loop(uint8_t *operands, int times)
    {
        for (int i = 0; i < times; i++)
            plain_loop(reinterpret_cast<To *>(operands),
                       reinterpret_cast<From *>(operands + OPERAND_BYTES),
                       reinterpret_cast<From *>(operands + 2 * OPERAND_BYTES));
    }

    static bool add(const char *title, int results, double tolerance)
    {
        return add_row({ title, results, tolerance, fill, result, run_call, run_plain_loop });
    }
};

#define ROW(name, title, To, From, results, tolerance, ...)                                        \
    extern "C" PLAIN_LOOP(name, To, From);                                                         \
    struct name##_call {                                                                           \
        __aicore__ static void run(const AscendC::LocalTensor<To> &to,                             \
                                   const AscendC::LocalTensor<From> &a,                            \
                                   const AscendC::LocalTensor<From> &b,                            \
                                   const AscendC::LocalTensor<From> &work)                         \
        {                                                                                          \
            using namespace AscendC;                                                               \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    };                                                                                             \
    static const bool name##_is_added =                                                            \
        typed_row<name##_call, To, From, name>::add(title, results, tolerance)

#endif
