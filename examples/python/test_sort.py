"""Compares the kernel with Python's own sort."""

import ctypes
import pathlib
import random
import unittest

library = ctypes.CDLL(str(pathlib.Path(__file__).resolve().with_name("libsort.so")))


def sort_on_device(values: list[int]) -> list[int]:
    array = (ctypes.c_int32 * len(values))(*values)
    result: int = library.sort_on_device(array, ctypes.c_size_t(len(values)))
    if result != 0:
        raise RuntimeError(f"the kernel failed with {result}")
    return list(array)


class SortTest(unittest.TestCase):
    def test_random_lists(self) -> None:
        generator = random.Random(1)
        for length in (1, 2, 100, 10_000):
            values = [generator.randrange(-1000, 1000) for _ in range(length)]
            self.assertEqual(sort_on_device(values), sorted(values))


if __name__ == "__main__":
    unittest.main()
