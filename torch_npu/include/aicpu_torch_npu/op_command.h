// op_command.h: runs the function with which an extension launches its kernel.
#pragma once

#include <functional>
#include <string>

#include "streams.h"

#pragma GCC visibility push(default)

namespace at_npu::native
{

// The vendor's package may call the function later, on another thread. Here it is called at once.
class OpCommand
{
public:
    // It returns 0, or an error code, which becomes an exception.
    using Handler = std::function<int()>;

    static void RunOpApi(const std::string &name, const Handler &handler, bool waits = false);

    static void RunOpApiV2(const std::string &name, const Handler &handler, bool waits = false)
    {
        RunOpApi(name, handler, waits);
    }

    OpCommand &Name(const std::string &text)
    {
        stored_name = text;
        return *this;
    }

    OpCommand &SetCustomHandler(Handler function)
    {
        stored_handler = std::move(function);
        return *this;
    }

    void Run() { RunOpApi(stored_name, stored_handler); }

private:
    std::string stored_name;
    Handler stored_handler;
};

} // namespace at_npu::native

#pragma GCC visibility pop
