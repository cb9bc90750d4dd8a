"""Tests for test_plugin.py, which says how each must end. Many fail on purpose."""

import unittest

import pytest
import torch
from kernels import inspect, ones, race, twice

kept = []  # so that no tensor dies while a kernel uses it


@pytest.fixture(autouse=True)
def _synchronize_afterwards():
    yield
    torch.npu.synchronize()


@pytest.mark.parametrize("repeat", range(2))
def test_race(repeat):
    kept.append(race())


@pytest.mark.parametrize("repeat", range(2))
def test_warning(repeat):
    twice(ones(), ones(), count=12)


@pytest.mark.filterwarnings("error")
def test_warning_as_error():
    twice(ones(), ones(), count=12)


def test_clean():
    assert twice(ones(), ones()).tolist() == [2] * 64


def test_unwritten_zeros():
    result = torch.empty(128, device="npu")
    twice(result, ones() * 0)
    torch.testing.assert_close(result.cpu(), torch.zeros(128))


@pytest.fixture
def racing_setup():
    kept.append(race())


def test_setup(racing_setup):
    pass


@pytest.fixture
def later_writer():
    x, y = ones(), ones()
    kept.append((x, y))
    yield x, y
    with torch.npu.stream(torch.npu.Stream()):
        twice(y, x)


def test_race_with_teardown(later_writer):
    x, y = later_writer
    twice(y, x)


def test_race_and_assertion():
    kept.append(race())
    assert ones().sum() == 0, "its own failure"


def test_race_and_skip():
    kept.append(race())
    pytest.skip("its own reason")


@pytest.mark.xfail(strict=True)
def test_xfail():
    kept.append(race())


@pytest.mark.xfail(raises=ZeroDivisionError)
def test_xfail_for_another_reason():
    kept.append(race())


def test_unseen_kernel_failure():
    inspect(-ones())


def test_seen_kernel_failure():
    inspect(-ones())
    with pytest.raises(RuntimeError, match="inspect failed"):
        torch.npu.synchronize()


class TestUnittest(unittest.TestCase):
    def test_unittest_race(self):
        kept.append(race())

    def test_unittest_race_and_assertion(self):
        kept.append(race())
        self.fail("its own failure")

    def test_unittest_race_and_skip(self):
        kept.append(race())
        self.skipTest("its own reason")
