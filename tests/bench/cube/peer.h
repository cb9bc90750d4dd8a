// What both benchmarks of the cube unit compare with: a BLAS's sgemm, on every CPU.
#include <dlfcn.h>
#include <sched.h>

#include <thread>
#include <vector>

#include "measure.h"

#define OK(call) BENCH_CHECK((call) == ACL_SUCCESS)

static int left_at(int i)
{
    return i % 13 * 7 % 13 - 6;
}
static int right_at(int i)
{
    return i % 11 * 5 % 11 - 5;
}

// Square matrices in device memory, and how long each round took to multiply them.
template <int side, typename T, typename Sum>
struct Operands {
    static constexpr int cells = side * side;

    T *a = allocate<T>(), *b = allocate<T>();
    Sum *c = allocate<Sum>();
    double times[BENCH_ROUNDS];

    template <typename Element>
    static Element *allocate()
    {
        void *memory;
        OK(aclrtMalloc(&memory, cells * sizeof(Element), ACL_MEM_MALLOC_HUGE_FIRST));
        return static_cast<Element *>(memory);
    }

    Operands()
    {
        for (int i = 0; i < cells; i++)
            a[i] = T(left_at(i)), b[i] = T(right_at(i));
    }

    template <typename Work>
    void time(int round, const Work &work)
    {
        std::fill_n(c, cells, -1);
        const double start = bench_now();
        work();
        times[round] = bench_now() - start;
        for (int i = round; i < cells; i += cells / 1024 - 27) {
            int sum = 0;
            for (int p = 0; p < side; p++)
                sum += left_at(i / side * side + p) * right_at(p * side + i % side);
            BENCH_CHECK(c[i] == sum);
        }
    }

    // Each CPU takes a band of rows.
    void call(int round, const char *library)
    {
        void *handle = dlopen(library, RTLD_NOW | RTLD_DEEPBIND);
        BENCH_CHECK(handle);
        const auto sgemm = (void (*)(int, int, int, int, int, int, float, T *, int, T *, int, float,
                                     T *, int))dlsym(handle, "cblas_sgemm");
        const auto limit_threads = (void (*)(int))dlsym(handle, "omp_set_num_threads");
        cpu_set_t set;
        sched_getaffinity(0, sizeof set, &set);
        const int cpus = CPU_COUNT(&set);
        const auto band = [&](int i) {
            const int first = side * i / cpus, rows = side * (i + 1) / cpus - first;
            if (limit_threads)
                limit_threads(1);
            sgemm(101, 111, 111, rows, side, side, 1, a + first * side, side, b, side, 0,
                  c + first * side, side);
        };
        time(round, [&] {
            std::vector<std::thread> threads;
            for (int i = 1; i < cpus; i++)
                threads.emplace_back(band, i);
            band(0);
            for (auto &thread : threads)
                thread.join();
        });
    }
};
