/* aicpu_operator_base.h: what the headers of operator classes share. It needs C++11. */
#ifndef AICPU_OPERATOR_BASE_H
#define AICPU_OPERATOR_BASE_H
#pragma GCC system_header

/* Unit tests define these two as `public` around our headers. <sstream> does not compile then. */
#pragma push_macro("private")
#pragma push_macro("protected")
#undef private
#undef protected
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>
#pragma pop_macro("protected")
#pragma pop_macro("private")

#include "aicpu_operator_abi.h"

/* Each program or library gets its own copy of such a function, whatever else is loaded. */
#define AICPU_PER_MODULE __attribute__((__visibility__("hidden")))

/* Reports name the line that called the library, which is thus the user's own. */
#define AICPU_IN_CALLER inline __attribute__((__always_inline__))

namespace aicpu
{
namespace op_detail
{

/* The two directions between an object of the library and its class; see aicpu_operator_abi.h. */
template <class Class, class Object>
Class *View(Object *object)
{
    return reinterpret_cast<Class *>(object);
}

template <class Object, class Class>
Object *Unwrap(const Class *view)
{
    return *reinterpret_cast<Object *const *>(view);
}

/* Takes over one reference to the object. */
template <class Class, class Object>
std::shared_ptr<Class> Own(Object *object, void (*release)(Object *))
{
    return std::shared_ptr<Class>(View<Class>(object),
                                  [release](Class *view) { release(Unwrap<Object>(view)); });
}

/* No exception may pass through the library, which is C. One that comes here fails the kernel. */
template <class Function>
AICPU_IN_CALLER void CallAndCatch(const Function &function)
{
#ifdef __cpp_exceptions
    try {
        function();
    } catch (const std::exception &caught) {
        aicpu_abi_op_uncaught_exception(caught.what());
    } catch (...) {
        /* What is no C++ exception is pthread_exit, which the runtime handles. */
        if (!std::current_exception())
            throw;
        aicpu_abi_op_uncaught_exception(nullptr);
    }
#else
    function();
#endif
}

} // namespace op_detail
} // namespace aicpu

#endif
