/* Launches of described functions, with any scalar signature. */

#include "runtime/fixtures.h"

TestSuite(launch_values, .init = start_on_device);

#define describe(function, result, params, count)                                                  \
    describe_as(#function, (aicpu_function)(function), result, params, count)

static aicpu_kernel describe_as(const char *name, aicpu_function function, aicpu_type result,
                                const aicpu_type *params, size_t count)
{
    aicpu_kernel kernel = NULL;
    assert_ok(aicpu_describe(&kernel, name, function, result, params, count));
    return kernel;
}

static struct scalars {
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    float f;
    double d;
    long double ld;
    void *p;
} received;

static void receive(int8_t i8, uint8_t u8, int16_t i16, uint16_t u16, int32_t i32, uint32_t u32,
                    int64_t i64, uint64_t u64, float f, double d, long double ld, void *p)
{
    received = (struct scalars){ i8, u8, i16, u16, i32, u32, i64, u64, f, d, ld, p };
}

Test(launch_values, each_type_arrives_as_it_was_at_the_launch)
{
    static struct gate gate;
    const aicpu_type params[] = { AICPU_INT8,  AICPU_UINT8,  AICPU_INT16,       AICPU_UINT16,
                                  AICPU_INT32, AICPU_UINT32, AICPU_INT64,       AICPU_UINT64,
                                  AICPU_FLOAT, AICPU_DOUBLE, AICPU_LONG_DOUBLE, AICPU_POINTER };
    struct scalars s = { INT8_MIN,  UINT8_MAX,  INT16_MIN, UINT16_MAX, INT32_MIN, UINT32_MAX,
                         INT64_MIN, UINT64_MAX, 1.5F,      -0.1,       1.0L / 3,  &gate };
    const void *const values[] = { &s.i8,  &s.u8,  &s.i16, &s.u16, &s.i32, &s.u32,
                                   &s.i64, &s.u64, &s.f,   &s.d,   &s.ld,  &s.p };
    hold(NULL, &gate);
    assert_ok(aicpu_launch_values(describe(receive, AICPU_VOID, params, 12), 1, NULL, values));
    explicit_bzero(&s, sizeof s);
    gate.open = 1;
    assert_ok(aclrtSynchronizeStream(NULL));

    cr_assert(received.i8 == INT8_MIN && received.u8 == UINT8_MAX);
    cr_assert(received.i16 == INT16_MIN && received.u16 == UINT16_MAX);
    cr_assert(received.i32 == INT32_MIN && received.u32 == UINT32_MAX);
    cr_assert(received.i64 == INT64_MIN && received.u64 == UINT64_MAX);
    cr_assert(received.f == 1.5F && received.d == -0.1 && received.ld == 1.0L / 3);
    cr_assert(received.p == &gate);
}

/* Parameters of alternating types, and the check that they count up from n. */
#define FOUR(x) int32_t x##0, double x##1, int32_t x##2, double x##3
#define SIXTEEN(x) FOUR(x##0), FOUR(x##1), FOUR(x##2), FOUR(x##3)
#define FOUR_RISE(x, n) (x##0 == (n) && x##1 == (n) + 1 && x##2 == (n) + 2 && x##3 == (n) + 3)
#define SIXTEEN_RISE(x, n)                                                                         \
    (FOUR_RISE(x##0, n) && FOUR_RISE(x##1, (n) + 4) && FOUR_RISE(x##2, (n) + 8) &&                 \
     FOUR_RISE(x##3, (n) + 12))

static int32_t want_0_to_63(SIXTEEN(a), SIXTEEN(b), SIXTEEN(c), SIXTEEN(d))
{
    return !(SIXTEEN_RISE(a, 0) && SIXTEEN_RISE(b, 16) && SIXTEEN_RISE(c, 32) &&
             SIXTEEN_RISE(d, 48));
}

Test(launch_values, there_may_be_64_parameters)
{
    aicpu_type params[AICPU_MAX_PARAMS + 1];
    int32_t integers[COUNT_OF(params)];
    double reals[COUNT_OF(params)];
    const void *values[COUNT_OF(params)];
    for (int i = 0; i <= AICPU_MAX_PARAMS; i++) {
        reals[i] = integers[i] = i;
        params[i] = i % 2 ? AICPU_DOUBLE : AICPU_INT32;
        values[i] = i % 2 ? (void *)&reals[i] : (void *)&integers[i];
    }
    aicpu_kernel kernel = describe(want_0_to_63, AICPU_INT32, params, 64);
    assert_ok(aicpu_launch_values(kernel, 1, NULL, values));
    assert_ok(aclrtSynchronizeStream(NULL));

    assert_invalid(
        aicpu_describe(&kernel, "k", (aicpu_function)want_0_to_63, AICPU_INT32, params, 65),
        "at most 64");
}

static atomic_int ticks;

static void tick(void)
{
    ticks++;
}

Test(launch_values, there_may_be_none_and_many_blocks)
{
    assert_ok(aicpu_launch_values(describe(tick, AICPU_VOID, NULL, 0), 300, NULL, NULL));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(ticks, 300);
}

#define ECHO(name, type)                                                                           \
    static type name(type value)                                                                   \
    {                                                                                              \
        return value;                                                                              \
    }

ECHO(echo_int8, int8_t)
ECHO(echo_uint16, uint16_t)
ECHO(echo_int64, int64_t)
ECHO(echo_float, float)
ECHO(echo_double, double)
ECHO(echo_long_double, long double)
ECHO(echo_pointer, void *)

static void expect_only_zero_succeeds(aicpu_function echo, aicpu_type type, const void *not_zero)
{
    static const long double zero;
    aicpu_kernel kernel = describe_as("echo", echo, type, &type, 1);
    assert_ok(aicpu_launch_values(kernel, 1, NULL, (const void *[]){ &zero }));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_ok(aicpu_launch_values(kernel, 1, NULL, &not_zero));
    assert_fails(aclrtSynchronizeStream(NULL), 507018, "echo failed");
}

Test(launch_values, a_result_of_any_type_fails_the_task_unless_it_is_zero)
{
    cr_redirect_stderr();
    expect_only_zero_succeeds((aicpu_function)echo_int8, AICPU_INT8, &(int8_t){ -1 });
    expect_only_zero_succeeds((aicpu_function)echo_uint16, AICPU_UINT16, &(uint16_t){ 256 });
    expect_only_zero_succeeds((aicpu_function)echo_int64, AICPU_INT64, &(int64_t){ INT64_MIN });
    expect_only_zero_succeeds((aicpu_function)echo_float, AICPU_FLOAT, &(float){ 0.25F });
    expect_only_zero_succeeds((aicpu_function)echo_double, AICPU_DOUBLE, &(double){ -1e-300 });
    expect_only_zero_succeeds((aicpu_function)echo_long_double, AICPU_LONG_DOUBLE,
                              &(long double){ 0.5L });
    expect_only_zero_succeeds((aicpu_function)echo_pointer, AICPU_POINTER, &(void *){ &received });
}

Test(launch_values, a_description_needs_no_context_and_outlives_its_inputs)
{
    cr_redirect_stderr();
    assert_ok(aclFinalize());
    char name[] = "echo_int8";
    aicpu_type type = AICPU_INT8;
    aicpu_kernel kernel = describe_as(name, (aicpu_function)echo_int8, type, &type, 1);
    assert_equal(describe(echo_int8, type, &type, 1), kernel);
    explicit_bzero(name, sizeof name);
    explicit_bzero(&type, sizeof type);

    assert_ok(aclrtSetDevice(0));
    const void *const values[] = { &(int8_t){ -5 } };
    assert_ok(aicpu_launch_values_at("place.c", 12, kernel, 1, NULL, values));
    assert_fails(aclrtSynchronizeStream(NULL), 507018, "echo_int8 failed: it returned -5");
    assert_has(take_stderr(), "launched at place.c:12");
}

Test(launch_values, a_bad_description_is_refused)
{
    aicpu_kernel kernel = NULL;
    const aicpu_type params[] = { AICPU_INT8, AICPU_VOID, (aicpu_type)13 };
    assert_invalid(aicpu_describe(NULL, "k", tick, AICPU_VOID, NULL, 0), "`kernel`");
    assert_invalid(aicpu_describe(&kernel, NULL, tick, AICPU_VOID, NULL, 0), "`name`");
    assert_invalid(aicpu_describe(&kernel, "k", NULL, AICPU_VOID, NULL, 0), "`function`");
    assert_invalid(aicpu_describe(&kernel, "k", tick, AICPU_VOID, NULL, 1), "`params`");
    assert_invalid(aicpu_describe(&kernel, "k", tick, (aicpu_type)-1, NULL, 0), "result's type");
    assert_invalid(aicpu_describe(&kernel, "k", tick, AICPU_VOID, params, 2), "params[1] is 0");
    assert_invalid(aicpu_describe(&kernel, "k", tick, AICPU_VOID, params + 2, 1), "[0] is 13");
    cr_assert_null(kernel);
}

Test(launch_values, a_bad_launch_is_refused)
{
    const aicpu_type type = AICPU_INT8;
    aicpu_kernel kernel = describe(echo_int8, type, &type, 1);
    const void *const values[] = { &(int8_t){ 1 }, NULL };
    assert_invalid(aicpu_launch_values(kernel, 1, NULL, NULL), "values[0]");
    assert_invalid(aicpu_launch_values(kernel, 1, NULL, values + 1), "values[0]");
    assert_invalid(aicpu_launch_values(kernel, 0, NULL, values), "block count");
    assert_invalid(aicpu_launch_values_at(NULL, 1, kernel, 1, NULL, values), "`file`");
    assert_fails(aicpu_launch_values(kernel, 1, new_event(), values), 107017, "is no stream");
    assert_ok(aclrtSynchronizeStream(NULL));
}
