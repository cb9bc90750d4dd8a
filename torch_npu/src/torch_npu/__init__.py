"""aicpu's stand-in for torch_npu. It is not the vendor's package, and it needs no NPU.

It gives PyTorch the device "npu", whose memory, streams, events and graphs are those of aicpu.
So an extension's own kernels run on aicpu, and PyTorch's operators run with their CPU kernels.

PYTEST_DONT_REWRITE: pytest would otherwise warn when a script imports this before pytest.main().
"""


def _autoload() -> None:
    """PyTorch calls this at the end of its own import. Importing this package has done the work.

    It comes before the imports, because `import torch` below may be what calls it.
    """


import sys  # noqa: E402

import torch  # noqa: E402

from . import _built_for, _composites, _reports, npu, utils  # noqa: E402, F401
from ._formats import Format, empty_with_format, get_npu_format, npu_format_cast  # noqa: E402
from ._lacking import LackingModules, lacking_attribute  # noqa: E402

__all__ = ["Format", "empty_with_format", "get_npu_format", "npu", "npu_format_cast", "utils"]
__version__ = _built_for.VERSION
__getattr__ = lacking_attribute(__name__)

sys.meta_path.append(LackingModules())
torch._register_device_module("npu", npu)
for _name, _module in list(sys.modules.items()):
    if _name.startswith(f"{npu.__name__}."):
        _alias = _name.replace(__name__, "torch", 1)
        sys.modules[_alias] = _module
        vars(_module)["__getattr__"] = lacking_attribute(_alias)
torch.utils.backend_registration.generate_methods_for_privateuse1_backend(for_storage=True)
_reports.install()
