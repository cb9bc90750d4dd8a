#include "findings/catalog.h"

#include <string.h>

#define WHY_ONE_POINTER                                                                            \
    "A launch copies one block of bytes to the device, and the kernel gets the address of the "    \
    "copy. With --cce-aicpu-launch-with-interface on both sides, a kernel takes any trivially "    \
    "copyable parameters by value instead."

const struct aicpu_rule aicpu_rules[AICPU_RULE_COUNT] = {
    [AICPU_RULE_MISSING_GLOBAL] = {
        .id = "missing-global",
        .summary = "__aicpu__ without __global__",
        .hint = "a kernel has both qualifiers, and a helper in a device file has neither",
        .explanation = "__aicpu__ says where a kernel runs, and __global__ that the host starts "
                       "it. Only a function with both can be launched. Helpers need no "
                       "qualifier: everything in a .aicpu file is device code.",
    },
    [AICPU_RULE_MISSING_AICPU] = {
        .id = "missing-aicpu",
        .summary = "__global__ without __aicpu__, on what is no AI Core kernel",
        .hint = "write __global__ __aicpu__",
        .explanation = "__global__ alone does not say which processor runs the kernel. Add "
                       "__aicpu__, or for an AI Core kernel __aicore__, __vector__, __cube__ or "
                       "__mix__.",
    },
    [AICPU_RULE_VOID_RETURN] = {
        .id = "void-return",
        .summary = "a kernel that returns void",
        .hint = "return uint32_t, with 0 for success",
        .explanation = "The runtime reads the result of an AI CPU kernel, and fails the task "
                       "unless it is 0.",
    },
    [AICPU_RULE_PARAM_COUNT] = {
        .id = "param-count",
        .summary = "a kernel without exactly one parameter",
        .hint = "gather the arguments in a struct, and take a pointer to it",
        .explanation = WHY_ONE_POINTER,
    },
    [AICPU_RULE_PARAM_NOT_POINTER] = {
        .id = "param-not-pointer",
        .summary = "a kernel whose parameter is no pointer",
        .hint = "take a pointer, and launch with (&value, sizeof(value))",
        .explanation = WHY_ONE_POINTER,
    },
    [AICPU_RULE_MEMBER_KERNEL] = {
        .id = "member-kernel",
        .summary = "a kernel in a class",
        .hint = "make it a free function, which may call the member",
        .explanation = "A kernel is a free function. Static members are refused too.",
    },
    [AICPU_RULE_ANONYMOUS_NAMESPACE] = {
        .id = "anonymous-namespace",
        .summary = "a kernel inside an unnamed namespace, at any depth",
        .hint = "move it out, or name the namespace",
        .explanation = "The host finds a kernel by its name, from another file. An unnamed "
                       "namespace hides that name.",
    },
    [AICPU_RULE_HOST_DEFINITION] = {
        .id = "host-definition",
        .summary = "a kernel's body in a host file",
        .hint = "move the body to a .aicpu file, and keep an extern declaration here",
        .explanation = "Only .aicpu files are compiled for the AI CPU. A .asc or .cce file, and "
                       "the headers that it includes, can only declare such a kernel.",
    },
    [AICPU_RULE_MISSING_EXTERN] = {
        .id = "missing-extern",
        .summary = "a host declaration without extern",
        .hint = "start the declaration with extern",
        .explanation = "A host file must declare an AI CPU kernel with extern, although C++ "
                       "would not need it. extern \"C\" counts, as a prefix or as a block.",
    },
    [AICPU_RULE_DIRECT_CALL] = {
        .id = "direct-call",
        .summary = "the host calls a kernel without <<<>>>",
        .hint = "launch it: kernel<<<1, nullptr, stream>>>(&args, sizeof(args))",
        .explanation = "A kernel's code is on the device, so the host cannot call it. A launch "
                       "queues it on a stream.",
    },
    [AICPU_RULE_DEVICE_CALL] = {
        .id = "device-call",
        .summary = "device code calls or launches a kernel",
        .hint = "move the shared work into a plain function, and call that",
        .explanation = "Only the host starts kernels.",
    },
    [AICPU_RULE_LAUNCH_MISSING_SIZE] = {
        .id = "launch-missing-size",
        .summary = "a launch without its byte count",
        .hint = "pass the pointer and the number of bytes to copy: (&args, sizeof(args))",
        .explanation = WHY_ONE_POINTER,
    },
    [AICPU_RULE_LAUNCH_RESULT_USED] = {
        .id = "launch-result-used",
        .summary = "the launch of an AI CPU kernel used as a value",
        .hint = "check the result of aclrtSynchronizeStream instead",
        .explanation = "A launch returns before its kernel has run, and has no value. A result "
                       "other than 0 shows as an error from the next synchronize.",
    },
    [AICPU_RULE_LAUNCH_BLOCKS] = {
        .id = "launch-blocks",
        .is_warning = true,
        .summary = "a constant block count above 1",
        .hint = "launch one block, and loop in the kernel",
        .explanation = "An AI CPU kernel has no block index, so more blocks do not share the "
                       "work. The kernel runs that many times on the same arguments, perhaps at "
                       "once.",
    },
    [AICPU_RULE_LAUNCH_RESERVED] = {
        .id = "launch-reserved",
        .is_warning = true,
        .summary = "a second launch value that is not null or 0",
        .hint = "write <<<blocks, nullptr, stream>>>",
        .explanation = "The second launch value is reserved, and does nothing for an AI CPU "
                       "kernel. A stream in that place leaves the kernel on the default stream.",
    },
    [AICPU_RULE_LAUNCH_SIZE] = {
        .id = "launch-size",
        .is_warning = true,
        .summary = "a constant byte count that cannot be right",
        .hint = "pass the size of the object that the pointer points to",
        .explanation = "A launch copies exactly the bytes that it is told to. With the size of "
                       "the pointer the kernel gets only the start of its arguments; with more "
                       "than the object holds, the copy reads past its end.",
    },
    [AICPU_RULE_SIGNATURE_MISMATCH] = {
        .id = "signature-mismatch",
        .summary = "a host declaration that differs from the definition",
        .hint = "declare the kernel once, in a header that both files include",
        .explanation = "The two sides are compiled apart. Another result, or other parameters "
                       "under extern \"C\", would link in silence; any other difference ends in "
                       "an undefined symbol.",
    },
    [AICPU_RULE_MISSING_INSTANTIATION] = {
        .id = "missing-instantiation",
        .summary = "a launched template kernel that no device file instantiates so",
        .hint = "instantiate it there: template __global__ __aicpu__ uint32_t kernel<...>(...);",
        .explanation = "The device file cannot see which template arguments the host uses, so "
                       "it has to instantiate each set of them itself.",
    },
    [AICPU_RULE_LAYOUT_MISMATCH] = {
        .id = "layout-mismatch",
        .is_warning = true,
        .summary = "an argument's type that is laid out otherwise in the kernel's file",
        .hint = "define the type once, in a header that both files include, and compile both "
                "with the same macros and packing",
        .explanation = "A launch copies bytes, and the linker compares only the names of types. "
                       "Where the two files disagree about a type, the kernel reads its members "
                       "from the wrong bytes, and nothing fails.",
    },
    [AICPU_RULE_CORE_RESULT] = {
        .id = "core-result",
        .summary = "an AI Core kernel that returns a value",
        .hint = "return void, and leave results in global memory",
        .explanation = "Nothing receives the result of an AI Core kernel.",
    },
    [AICPU_RULE_CORE_KIND] = {
        .id = "core-kind",
        .summary = "an AI Core kernel whose qualifiers name no one kind of core",
        .hint = "in a .asc file, write one of __vector__, __cube__, __mix__(1, 1) and "
                       "__mix__(1, 2)",
        .explanation = "A kernel runs on one set of cores. It cannot also be __host__ or "
                       "__aicpu__, nor lie in a .aicpu file, and __mix__ takes (1, 0), (0, 1), "
                       "(1, 1) or (1, 2).",
    },
    [AICPU_RULE_CORE_PARAM] = {
        .id = "core-param",
        .summary = "a parameter that cannot be copied to an AI Core",
        .hint = "pass a scalar, a plain struct, or a pointer to global memory",
        .explanation = "A launch copies each argument byte by byte, so a reference or a "
                       "container would point into the host.",
    },
    [AICPU_RULE_CORE_CALL] = {
        .id = "core-call",
        .summary = "host code that calls an __aicore__ function",
        .hint = "call it from a kernel, or declare it __host__ __aicore__",
        .explanation = "An __aicore__ function exists only on the device. Kernels and other such"
                       " functions may call it.",
    },
    [AICPU_RULE_CORE_UNSUPPORTED] = {
        .id = "core-unsupported",
        .summary = "C++ that an AI Core lacks",
        .hint = "use loops, templates and local tensors instead",
        .explanation = "An AI Core has no virtual functions, recursion, heap, STL containers, "
                       "run-time type information or files.",
    },
    [AICPU_RULE_ADDRESS_SPACE] = {
        .id = "address-space",
        .summary = "an address space where none can be",
        .hint = "qualify what a pointer points to, with one address space",
        .explanation = "A type is in one address space, and what is passed or returned by value "
                       "is in none.",
    },
    [AICPU_RULE_CORE_HOST_USE] = {
        .id = "core-host-use",
        .is_warning = true,
        .summary = "AI Core code that uses a function or a variable of the host",
        .hint = "declare the function __aicore__; pass the value as an argument, or declare it __gm__",
        .explanation = "An AI Core cannot reach the host's code or memory, so the vendor's compiler refuses this. It runs here only because kernels share the host's process.",
    },
};

const struct aicpu_rule *aicpu_rule_find(const char *id)
{
    for (size_t i = 0; i < AICPU_RULE_COUNT; i++)
        if (strcmp(aicpu_rules[i].id, id) == 0)
            return &aicpu_rules[i];
    return NULL;
}
