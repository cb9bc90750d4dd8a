"""The base class and the entry point of tests that are written for unittest."""

import unittest
import warnings
from typing import Any

import torch


def _on_cpu(values: Any) -> torch.Tensor:
    if isinstance(values, torch.Tensor):
        return values.detach().cpu()
    # The copy also takes an array that is read-only, or that has negative strides.
    return torch.as_tensor(values.copy() if hasattr(values, "strides") else values)


class TestCase(unittest.TestCase):
    """A test case that can compare tensors and NumPy arrays."""

    def assertRtolEqual(self, x: Any, y: Any, prec: float = 1e-4, prec16: float = 1e-3) -> None:
        """Compares two tensors or arrays, or two lists of them, on any devices.

        The tolerance is `prec16` for 16-bit floats, and `prec` for wider ones. As in the vendor's
        standard of precision, it also bounds the share of the elements that may exceed it.
        """
        if isinstance(x, list | tuple) and isinstance(y, list | tuple):
            self.assertEqual(len(x), len(y), "the lengths differ")
            for left, right in zip(x, y, strict=True):
                self.assertRtolEqual(left, right, prec, prec16)
            return
        first, second = _on_cpu(x), _on_cpu(y)
        self.assertEqual(first.shape, second.shape, "the shapes differ")
        self.assertEqual(first.dtype, second.dtype, "the types differ")
        if first.is_floating_point() or first.is_complex():
            self._compare_floats(first, second, prec16 if first.element_size() <= 2 else prec)
        else:
            torch.testing.assert_close(first, second, rtol=0, atol=0)

    def _compare_floats(self, first: torch.Tensor, second: torch.Tensor, tolerance: float) -> None:
        wide = torch.complex128 if first.is_complex() else torch.float64
        first, second = first.to(wide), second.to(wide)
        is_finite = first.isfinite() & second.isfinite()
        if not torch.allclose(first[~is_finite], second[~is_finite], equal_nan=True):
            self.fail("the two have different infinities or NaNs")
        scale = torch.maximum(first.abs(), second.abs()).clamp(min=1)
        errors = ((first - second).abs() / scale).where(is_finite, 0)
        count = int((errors > tolerance).sum())
        if count == 0:
            return
        worst = tuple(int(i) for i in torch.unravel_index(errors.argmax(), errors.shape))
        text = (
            f"{count} of {errors.numel()} elements differ by more than {tolerance}; "
            f"the worst is at {worst}, with {first[worst].item()} and {second[worst].item()}"
        )
        if count > tolerance * errors.numel():
            self.fail(text)
        warnings.warn(f"assertRtolEqual passes, although {text}", stacklevel=3)


def run_tests() -> None:
    """Runs the test cases of the main module, and exits."""
    unittest.main()
