/* A program as the first release compiled it. It includes nothing, because its layouts and numbers
 * are those of that release. Never change them. */
struct param {
    unsigned long size, align;
};
struct signature {
    void (*trampoline)(void);
    const struct param *params;
    unsigned count;
};
struct site {
    const char *kernel, *file;
    unsigned line;
    void *prepared;
};
struct value {
    int kind;
    unsigned size;
    unsigned long long bits;
    long double real;
};

void aicpu_abi_launch_buffer(struct site *, const struct signature *, void (*)(void), long long,
                             void *, const void *, unsigned long);
void aicpu_abi_launch_values(struct site *, const struct signature *, void (*)(void), long long,
                             void *, const void *const *);
void aicpu_abi_printf(const char *, const struct value *, unsigned);
int aclrtSetDevice(int), aclrtSynchronizeStream(void *);

static long long kernel(const int *n)
{
    const struct value values[] = { { 0, 4, *n, 0 },
                                    { 2, 8, 0, 0.5 },
                                    { 3, 8, (unsigned long)"text", 0 } };
    aicpu_abi_printf("%d %.1f %s\n", values, 3);
    return *n == 2;
}

static long long trampoline(long long (*function)(const int *), const int *n)
{
    return function(n);
}

int main(void)
{
    static struct site first = { "kernel", "old.asc", 7 }, second = { "kernel", "old.asc", 8 };
    static const struct param param = { 4, 4 };
    static const struct signature by_buffer = { (void (*)(void))trampoline },
                                  by_value = { (void (*)(void))trampoline, &param, 1 };
    const int one = 1, two = 2;
    aclrtSetDevice(0);
    aicpu_abi_launch_buffer(&first, &by_buffer, (void (*)(void))kernel, 1, 0, &one, sizeof one);
    aicpu_abi_launch_values(&second, &by_value, (void (*)(void))kernel, 1, 0,
                            (const void *[]){ &two });
    return aclrtSynchronizeStream(0) != 507018;
}
