import subprocess

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension
from torch_npu.utils.cpp_extension import NpuExtension

subprocess.run(["aicpu-cc", "-shared", "-fPIC", "kernels.asc", "-o", "libkernels.so"], check=True)
setup(
    name="doubling",
    ext_modules=[
        NpuExtension(
            "doubling",
            ["module.cpp"],
            libraries=["kernels"],
            library_dirs=["."],
            runtime_library_dirs=["$ORIGIN"],
            extra_compile_args=["-O0", "-g0"],
        )
    ],
    cmdclass={"build_ext": BuildExtension.with_options(use_ninja=False)},
)
