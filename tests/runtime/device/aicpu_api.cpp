#include <aicpu/aicpu.h>
#include <alloca.h>
#include <criterion/criterion.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <string>
#include <thread>
#include <vector>

#include <aicpu_api.h>

namespace
{

const size_t cap = 1 << 20;

/* Sends stdout and stderr to files in memory. */
void capture()
{
    dup2(memfd_create("stdout", 0), STDOUT_FILENO);
    dup2(memfd_create("stderr", 0), STDERR_FILENO);
    static char buffer[BUFSIZ];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

/* What has reached the file since the last call. It flushes nothing. */
std::string take(int file)
{
    static off_t taken[3];
    std::string text(lseek(file, 0, SEEK_END) - taken[file], '\0');
    taken[file] += pread(file, text.data(), text.size(), taken[file]);
    return text;
}

void expect_output(const std::string &out, const std::string &err = "")
{
    const std::string actual_out = take(STDOUT_FILENO), actual_err = take(STDERR_FILENO);
    cr_expect(actual_out == out, "stdout has '%.200s' (%zu bytes), not '%.200s'",
              actual_out.c_str(), actual_out.size(), out.c_str());
    cr_expect(actual_err == err, "stderr has '%.300s', not '%s'", actual_err.c_str(), err.c_str());
}

void expect_stderr_has(const std::string &part)
{
    const std::string err = take(STDERR_FILENO);
    cr_expect(err.find(part) != err.npos, "stderr has '%.300s'", err.c_str());
}

template <typename... Args>
void expect_text(const std::string &text, const char *format, Args... args)
{
    AscendC::printf(format, args...);
    expect_output(text);
}

template <typename... Args>
void expect_as_in_c(const std::string &format, Args... args)
{
    char text[256];
    const int length = snprintf(text, sizeof text, format.c_str(), args...);
    expect_text(std::string(text, length), format.c_str(), args...);
}

template <typename... Args>
void expect_warning(const char *text, const std::string &mistake, const char *format, Args... args)
{
    AscendC::printf(format, args...);
    expect_output(text,
                  "aicpu: warning: printf: " + mistake + "\n  in the format \"" + format + "\"\n");
}

aclError run(uint32_t (*kernel)(void *), int blocks = 1)
{
    cr_assert_eq(aclrtSetDevice(0), ACL_SUCCESS);
    cr_assert_eq(aicpu_launch(kernel, blocks, nullptr, nullptr, 0), ACL_SUCCESS);
    return aclrtSynchronizeStream(nullptr);
}

/* Takes stdout's lock on this thread, and then on a worker. */
void expect_stdout_unlocked()
{
    cr_assert_eq(ftrylockfile(stdout), 0);
    funlockfile(stdout);
    cr_expect_eq(run([](void *) { return AscendC::printf("next"), 0U; }), ACL_SUCCESS);
    expect_output("next");
}

} // namespace

TestSuite(aicpu_api, .init = capture);

Test(aicpu_api, plain_conversions_take_every_integer_size)
{
    expect_text("-9223372036854775808 9223372036854775807", "%d %i", INT64_MIN, INT64_MAX);
    expect_text("18446744073709551615 123456789abcdef0", "%u %x", UINT64_MAX, 0x123456789abcdef0);
    expect_text("-128 -32768 255 65535", "%d %d %u %u", int8_t(-128), int16_t(-32768), uint8_t(255),
                uint16_t(65535));
    expect_text("1 0 ffffffff 4294967295 -1", "%d %u %x %u %d", true, false, -1, -1, UINT32_MAX);
    expect_text("-5 7", "%ld %zu", -5, uint8_t(7));
}

Test(aicpu_api, enums_halves_and_addresses_print)
{
    enum {
        plain = 3
    };
    enum class wide : int64_t {
        low = -5000000000
    };
    struct half {
        operator float() const { return 1.625F; }
    };
    expect_text("3 -5000000000 1.625000 0.250000", "%d %d %f %f", plain, wide::low, half(), 0.25F);
#ifdef __FLT16_MAX__
    expect_text("1.500000", "%f", static_cast<_Float16>(1.5F));
#endif
    expect_text("0x1000 0x2000 3000 0x0|  0x0", "%p %p %lx %p|%5p", reinterpret_cast<int *>(0x1000),
                uint64_t(0x2000), reinterpret_cast<char *>(0x3000), nullptr, NULL);
    const uint8_t bytes[] = "bytes";
    expect_text("bytes 你好 100%\n", "%s %s 100%%\n", bytes, "你好");
}

Test(aicpu_api, flags_widths_and_modifiers_work_as_in_c)
{
    for (const std::string flags : { "%", "%-", "%+", "% ", "%#", "%0", "%-+0", "%00#" }) {
        for (const char *amounts : { "", "3", "24", ".", ".3", "24.12" }) {
            const std::string start = flags + amounts;
            for (const char *letter : { "d", "u", "o", "x", "X", "hhd", "hx" })
                expect_as_in_c(start + letter, -1234567);
            for (const char *letter : { "ld", "llu", "zu", "jx", "td" })
                expect_as_in_c(start + letter, -123456789012345L);
            for (const char *letter : { "f", "lf", "e", "G", "a" })
                expect_as_in_c(start + letter, 1234.56789);
            expect_as_in_c(start + "Lf", 1.1L);
            expect_as_in_c(start + "s", "string");
        }
    }
    expect_as_in_c("%*d|%*d|%-*d|%0*d|%.*f|%.*f", 5, 1, -5, 2, -5, 3, -5, 4, 2, 0.5, -1, 0.5);
    expect_as_in_c("%c%3c%c|%20p|%-20p|", 'a', 'b', 0, &cap, &cap);
    const char unterminated[] = { 'a', 'b' };
    expect_text("ab", "%.*s", sizeof unterminated, unterminated);
}

Test(aicpu_api, a_mismatch_is_printed_safely_with_a_warning)
{
    int number = 7;
    expect_warning("42", "%s cannot print argument 1, which is an integer", "%s", 42);
    expect_warning("1 2.500000", "%d cannot print argument 2, which is a floating-point number",
                   "%d %d", 1, 2.5);
    expect_warning("3", "%f cannot print argument 1, which is an integer", "%.2f", 3);
    expect_warning("0x8",
                   "%s cannot print argument 1, which is a pointer to something other than "
                   "characters",
                   "%4s", reinterpret_cast<int *>(8));
    expect_warning("[(null)]", "the string for %s is a null pointer", "[%s]", nullptr);
    expect_warning("1 %5s", "argument 2 is missing", "%d %5s", 1);
    expect_warning("1", "argument 2 has no conversion", "%i", 1, 2);
    expect_warning("5", "* needs an integer, but argument 1 is a pointer", "%*d", "wide", 5);
    expect_warning("5", "a width or precision is above 1048576", "%99999999999999999999d", 5);
    expect_warning("5", "a width or precision is above 1048576", "%*u", INT64_MIN, 5);
    expect_warning("50%", "it ends inside a conversion; write %% for a percent sign", "50%");
    expect_warning("a%n", "there is no conversion %n; write %% for a percent sign", "a%n", &number);
    cr_expect_eq(number, 7);

    AscendC::printf(nullptr);
    expect_stderr_has("the format is a null pointer");
}

Test(aicpu_api, each_format_warns_once)
{
    char format[] = "%d a\n";
    for (const char letter : { 'a', 'a', 'b', 'a' }) {
        format[3] = letter;
        AscendC::printf(format);
    }
    expect_output("%d a\n%d a\n%d b\n%d a\n",
                  "aicpu: warning: printf: argument 1 is missing\n  in the format \"%d a\\n\"\n"
                  "aicpu: warning: printf: argument 1 is missing\n  in the format \"%d b\\n\"\n");
}

Test(aicpu_api, texts_of_any_length_come_out_whole)
{
    for (const size_t length : { 0UL, 1021UL, 1022UL, 1023UL, 1024UL, 2 * cap }) {
        const std::string text(length, 'x');
        expect_text("<" + text + ">", "<%s>", text.c_str());
        expect_text(text + "12", (text + "%d").c_str(), 12);
    }
}

Test(aicpu_api, output_is_written_at_once_and_after_the_hosts)
{
    std::printf("host, ");
    cr_assert_eq(run([](void *) { return AscendC::printf("kernel"), 0U; }), ACL_SUCCESS);
    expect_output("host, kernel");
}

Test(aicpu_api, blocks_that_print_together_do_not_mix)
{
    const auto kernel = [](void *) {
        for (int i = 0; i < 5; i++)
            AscendC::printf("%s%9000d%s", "<", 1, ">\n");
        return 0U;
    };
    cr_assert_eq(run(kernel, 40), ACL_SUCCESS);
    std::string lines;
    for (int i = 0; i < 200; i++)
        lines += "<" + std::string(8999, ' ') + "1>\n";
    expect_output(lines);
}

Test(aicpu_api, each_run_may_print_one_mebibyte)
{
    const auto fills = [](void *) { return AscendC::printf("%*s", cap, ""), 0U; };
    cr_assert_eq(run(fills, 2), ACL_SUCCESS);
    expect_output(std::string(2 * cap, ' '));

    const auto overflows = [](void *) {
        AscendC::printf("%*s", cap - 2, "");
        AscendC::printf("abcd");
        AscendC::printf("more");
        return 0U;
    };
    cr_assert_eq(run(overflows), ACL_SUCCESS);
    expect_output(std::string(cap - 2, ' ') + "ab",
                  "aicpu: warning: printf: a kernel printed more than 1 MiB in one run; the rest "
                  "of its output is dropped, as on the device\n");
}

Test(aicpu_api, a_bad_string_fails_the_kernel_and_leaves_stdout_usable)
{
    static void *const unreadable =
        mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cr_assert_eq(run([](void *) { return AscendC::printf("lost %s", unreadable), 0U; }), 507018);
    expect_stderr_has("segmentation fault");
    expect_stdout_unlocked();
}

/* The steps are small, so that the first frame to overflow is the deepest one under printf. */
static uint32_t print_ever_deeper(void *)
{
    for (size_t step = (8 << 20) - (128 << 10);; step = 1) {
        *static_cast<volatile char *>(alloca(step)) = 0;
        AscendC::printf(".");
    }
}

Test(aicpu_api, a_stack_overflow_while_printing_leaves_stdout_usable)
{
    cr_assert_eq(run(print_ever_deeper), 507018);
    expect_stderr_has("stack overflow");
    cr_expect_gt(take(STDOUT_FILENO).size(), 100);
    expect_stdout_unlocked();
}

Test(aicpu_api, a_failed_assert_ends_the_kernel)
{
    static int steps;
    const std::string place = __FILE__ ":" + std::to_string(__LINE__ + 3);
    const auto kernel = [](void *) {
        assert(++steps == 1);
        assert(steps % 2 == 0);
        steps = 100;
        return 0U;
    };
    cr_assert_eq(run(kernel), 507018);
    cr_expect_eq(steps, 1);
    expect_stderr_has("assert(steps % 2 == 0) is false at " + place);
    expect_output("[ASSERT]` steps % 2 == 0 ' at " + place + "\n");
    expect_stdout_unlocked();
}

Test(aicpu_api, a_failed_assert_aborts_the_host, .signal = SIGABRT)
{
    const rlimit no_core_file = {};
    setrlimit(RLIMIT_CORE, &no_core_file);
    assert(getpid() == 0);
}

/* Each side stores its round, then reads the other's. Without a fence both can miss the other's
 * store, on x86 too. */
Test(aicpu_api, the_barrier_keeps_a_store_ahead_of_a_later_load)
{
    const size_t rounds = 500000;
    std::atomic<size_t> round[2] = {}, ready{};
    std::vector<size_t> seen[2] = { std::vector<size_t>(rounds + 1),
                                    std::vector<size_t>(rounds + 1) };
    const auto side = [&](int self) {
        for (ready++; ready < 2;)
            continue;
        for (size_t i = 1; i <= rounds; i++) {
            round[self].store(i, std::memory_order_relaxed);
            AscendC::DataStoreBarrier();
            seen[self][i] = round[!self].load(std::memory_order_relaxed);
        }
    };
    std::thread other(side, 1);
    side(0);
    other.join();

    size_t both_missed = 0;
    for (size_t i = 1; i <= rounds; i++)
        both_missed += seen[0][i] < rounds && seen[1][seen[0][i] + 1] < i;
    cr_assert_eq(both_missed, 0);
}
