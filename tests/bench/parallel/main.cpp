// Both libraries run the same function over the same items, from a host thread. ParallelFor gets
// two hints for the length of a range: the one that most operators compute, and the smallest.
#include <algorithm>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include "cpu_kernel_utils.h"
#include "measure.h"

namespace
{

constexpr int64_t ITEMS = 1000;

alignas(128) uint32_t values[ITEMS];
int steps_per_item;

// A light item is one multiplication and one addition.
__attribute__((noinline)) void work(int64_t begin, int64_t end)
{
    for (int64_t i = begin; i < end; i++) {
        uint32_t value = values[i];
        for (int step = 0; step < steps_per_item; step++)
            value = value * 1664525U + 1013904223U;
        values[i] = value;
    }
}

// Returns the nanoseconds of one loop. Every item must have made the same number of steps.
template <class Loop>
double time_loops(int repeats, const Loop &loop)
{
    // Both pools poll for a while after a loop, which must not take a CPU from the other.
    bench_sleep(5e6);
    for (int i = 0; i < repeats / 10; i++)
        loop();
    const uint32_t before = values[0];
    const double start = bench_now();
    for (int i = 0; i < repeats; i++)
        loop();
    const double elapsed = bench_now() - start;
    BENCH_CHECK(values[0] != before && std::count(values, values + ITEMS, values[0]) == ITEMS);
    return elapsed / repeats;
}

void compare(const char *title, int steps, int repeats, bool has_target)
{
    const aicpu::CpuKernelContext context(aicpu::HOST);
    const int64_t usual_unit = ITEMS / (aicpu::CpuKernelUtils::GetCPUNum(context) - 2);
    const auto ours = [&](int64_t unit) {
        return time_loops(repeats, [&] {
            BENCH_CHECK(aicpu::CpuKernelUtils::ParallelFor(context, ITEMS, unit, work) == 0);
        });
    };
    steps_per_item = steps;
    double serial[BENCH_ROUNDS], usual[BENCH_ROUNDS], finest[BENCH_ROUNDS], peer[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        serial[round] = time_loops(repeats, [] { work(0, ITEMS); });
        usual[round] = ours(usual_unit);
        finest[round] = ours(1);
        peer[round] = time_loops(repeats, [] {
            tbb::parallel_for(
                tbb::blocked_range<int64_t>(0, ITEMS),
                [](const tbb::blocked_range<int64_t> &range) { work(range.begin(), range.end()); });
        });
    }

    const double usual_ratio = bench_ratio(usual, peer, BENCH_ROUNDS);
    const double finest_ratio = bench_ratio(finest, peer, BENCH_ROUNDS);
    bench_heading(title);
    bench_figure("a plain loop", bench_median(serial, BENCH_ROUNDS) / 1e3, "us");
    bench_figure("oneTBB's parallel_for", bench_median(peer, BENCH_ROUNDS) / 1e3, "us");
    bench_figure("ParallelFor, per_unit 250", bench_median(usual, BENCH_ROUNDS) / 1e3, "us");
    bench_figure("ParallelFor, per_unit 1", bench_median(finest, BENCH_ROUNDS) / 1e3, "us");
    const char *const names[] = { "per_unit 250 / oneTBB", "per_unit 1 / oneTBB" };
    const double ratios[] = { usual_ratio, finest_ratio };
    for (int i = 0; i < 2; i++) {
        if (has_target)
            bench_at_most(names[i], ratios[i], 1);
        else
            bench_figure(names[i], ratios[i], "x");
    }
}

} // namespace

int main()
{
    compare("A parallel loop over 1,000 light items", 1, 3000, true);
    compare("A parallel loop over 1,000 items of 200 steps each", 200, 60, false);
}
