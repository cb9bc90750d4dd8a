/* stub.h: what every generated aclrtlaunch_NAME.h needs. For C, and for C++11 or later. */
#ifndef AICPU_STUB_H
#define AICPU_STUB_H

#include <acl/acl_base.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Projects that declare a stub themselves define this macro too. */
#ifndef ACLRT_LAUNCH_KERNEL
#define ACLRT_LAUNCH_KERNEL(kernel_func) aclrtlaunch_##kernel_func
#endif

#ifndef __cplusplus
#define AICPU_STUB_LINKAGE __attribute__((__visibility__("default")))
#else
#define AICPU_STUB_LINKAGE extern "C" __attribute__((__visibility__("default")))

extern "C++" {

/* Takes a struct of `Size` bytes, or its address. */
template <size_t Size>
struct aicpu_struct_argument {
    template <class Struct>
    aicpu_struct_argument(const Struct &object) : value(&object)
    {
        static_assert(sizeof(Struct) == Size,
                      "this argument differs in size from the kernel's parameter");
    }
    template <class Struct>
    aicpu_struct_argument(Struct *address) : value(address)
    {
    }
    const void *value;
};

/* Takes an enum, scoped or not. */
template <class Integer>
struct aicpu_enum_argument {
    template <class Enum>
    aicpu_enum_argument(Enum given) : value(static_cast<Integer>(given))
    {
    }
    Integer value;
};
}
#endif

#endif
