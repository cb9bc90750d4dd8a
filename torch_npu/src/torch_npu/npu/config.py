"""Settings that only choose how the vendor's operators get their results. They change nothing."""

# This permits the private tensor formats, and the stand-in never chooses one.
allow_internal_format = False


def set_compile_mode(jit_compile: bool = False) -> None:
    """Chooses between prebuilt operators and ones that are compiled on demand."""
