"""What the checker learns of queued operators. All scenes run in one checked process."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

RIGHT = [
    "different_columns",
    "different_rows_by_index",
    "two_readers",
    "recorded_stream",
    "ordered_reuse",
    "padding_left_out",
    "padding_masked",
    "unwritten_on_its_own",
    "training",
    "graph_replays",
]
WRONG = {
    "operator_after_operator": ["race", "aten::add", "aten::mul"],
    "one_shared_column": ["race", "aten::fill_"],
    "one_shared_row_by_index": ["race", "aten::_index_put_impl_", "aten::index_select"],
    "unrecorded_stream": ["dead tensor"],
    "dead_input_of_a_graph": ["use-after-free", "aten::add"],
    "undefined_through_arithmetic": ["uninitialized-read", "DataCopy"],
    "undefined_through_moves": ["uninitialized-read", "DataCopy"],
    "undefined_through_allclose": ["uninitialized-read", "DataCopy"],
    "unwritten_through_an_operator": ["uninitialized-read", "when aten::add read it"],
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    sources = Path(__file__).with_name("footprints")
    library = tmp_path_factory.mktemp("footprints") / "libkernel.so"
    flags = {"AICPU_CC_FLAGS": "--check"}
    compiler = ["aicpu-cc", "-shared", "-fPIC", sources / "kernel.asc", "-o", library]
    subprocess.run(compiler, env=os.environ | flags, check=True)
    command = [sys.executable, sources / "scenes.py", library, *RIGHT, *WRONG]
    return json.loads(subprocess.check_output(command, env=os.environ | flags, timeout=300))


@pytest.mark.parametrize("scene", RIGHT)
def test_a_right_program_is_clean(reports, scene):
    assert reports[scene] == []


@pytest.mark.parametrize("scene", WRONG)
def test_a_wrong_program_is_reported(reports, scene):
    (report,) = reports[scene]
    assert [words for words in WRONG[scene] if words not in report] == [], report
