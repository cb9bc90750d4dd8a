import math

import numpy
import pytest
import torch
from torch_npu.testing import testcase

compare = testcase.TestCase().assertRtolEqual


def one_off(count, value=2.0):
    tensor = torch.ones(count)
    tensor[3] = value
    return tensor


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("x", "y", "options"),
    [
        (torch.tensor([1e6, 0]), torch.tensor([1e6 + 50, 5e-5]), {}),
        (numpy.array([2.0, 1.0])[::-1], numpy.array([1.005, 2.0]), {"prec": 7e-3}),
        (torch.tensor([1.0]).half(), torch.tensor([1.001]).half(), {}),
        (torch.tensor([1.0]).bfloat16(), torch.tensor([1.01]).bfloat16(), {"prec16": 1e-2}),
        (torch.tensor([math.nan, math.inf]), torch.tensor([math.nan, math.inf]), {}),
        ((torch.arange(3), torch.empty(0)), [torch.arange(3), torch.empty(0)], {}),
    ],
)
def test_close_values_pass(x, y, options):
    compare(x, y, **options)


@pytest.mark.parametrize(
    ("x", "y", "text"),
    [
        (torch.ones(9999), one_off(9999), r"1 of 9999 elements .* \(3,\), with 1.0 and 2.0"),
        (torch.tensor(1.0), torch.tensor(1.001), "1 of 1 elements"),
        (torch.ones(100_000), one_off(100_000, math.nan), "NaNs"),
        (torch.tensor([math.inf]), torch.tensor([-math.inf]), "infinities"),
        (torch.tensor([1_000_000]), torch.tensor([1_000_001]), "not equal"),
        (torch.ones(2, 1), torch.ones(2), "shapes differ"),
        (torch.ones(2), torch.ones(2).half(), "types differ"),
        ([torch.ones(1)], [], "lengths differ"),
    ],
)
def test_other_values_fail(x, y, text):
    with pytest.raises(AssertionError, match=text):
        compare(x, y)


def test_a_rare_outlier_warns():
    with pytest.warns(UserWarning, match="passes, although 1 of 20000 elements"):
        compare(torch.ones(20_000), one_off(20_000))


def test_run_tests(run_python):
    result = run_python("""
        import torch
        from torch_npu.testing.testcase import TestCase, run_tests

        class Tests(TestCase):
            def test_right(self):
                self.assertRtolEqual(torch.ones(2, requires_grad=True).npu(), torch.ones(2))

            def test_wrong(self):
                self.assertRtolEqual(torch.ones(2).npu(), torch.zeros(2))

        run_tests()
    """)
    assert result.returncode == 1
    assert "Ran 2 tests" in result.stderr
    assert "FAILED (failures=1)" in result.stderr
