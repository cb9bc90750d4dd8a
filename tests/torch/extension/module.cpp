// An extension in the style of real projects: pybind11, and every header that the package has.
#include <torch/csrc/utils/pybind.h>

#include "acl/acl.h"
#include "torch_npu/csrc/aten/NPUNativeFunctions.h"
#include "torch_npu/csrc/aten/common/from_blob.h"
#include "torch_npu/csrc/core/npu/DeviceUtils.h"
#include "torch_npu/csrc/core/npu/NPUFormat.h"
#include "torch_npu/csrc/core/npu/NPUFunctions.h"
#include "torch_npu/csrc/core/npu/NPUGuard.h"
#include "torch_npu/csrc/core/npu/NPUStream.h"
#include "torch_npu/csrc/framework/OpCommand.h"
#include "torch_npu/csrc/framework/interface/EnvVariables.h"
#include "torch_npu/csrc/framework/utils/CalcuOpUtil.h"
#include "torch_npu/csrc/framework/utils/OpAdapter.h"
#include "torch_npu/csrc/framework/utils/OpPreparation.h"
#include "torch_npu/csrc/npu/Module.h"

extern "C" void launch_twice(void *stream, void *to, void *from, int32_t count);

static at::Tensor twice(const at::Tensor &x)
{
    TORCH_CHECK(torch_npu::utils::is_npu(x), "x is not on an NPU");
    const c10_npu::OptionalNPUGuard guard(x.device());
    const at::Tensor from = x.contiguous();
    at::Tensor to = at_npu::native::empty_with_format(x.sizes(), x.options(),
                                                      at_npu::native::get_npu_format(x));
    aclrtStream stream = c10_npu::getCurrentNPUStream().stream(false);
    at_npu::native::OpCommand::RunOpApi("twice", [=] {
        launch_twice(stream, to.data_ptr(), from.data_ptr(), static_cast<int32_t>(x.numel()));
        return 0;
    });
    return to;
}

static void run_handler(int result)
{
    at_npu::native::OpCommand command;
    command.Name("handler");
    command.SetCustomHandler([=] { return result; });
    command.Run();
}

static int32_t current_device()
{
    int32_t device = -1;
    c10_npu::GetDevice(&device);
    return device;
}

static at::Tensor wrap(const at::Tensor &x)
{
    const at::TensorOptions options(torch_npu::utils::get_npu_device_type());
    return at_npu::native::from_blob(x.data_ptr(), x.sizes(), options.dtype(x.dtype()));
}

PYBIND11_MODULE(doubling, module)
{
    module.def("twice", twice);
    module.def("run_handler", run_handler);
    module.def("current_device", current_device);
    module.def("wrap", wrap);
    module.def("trap", [] { launch_twice(c10_npu::getCurrentNPUStream(), nullptr, nullptr, -1); });
    module.def("vendor_operator", [] { at_npu::native::OpCommand().Name("Add").Run(); });
}
