"""The checker finds each bug of suites/bugs.py at its Python lines, and accepts each cure."""

import ast
import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).with_name("suites").joinpath("bugs.py").read_text()
WAIT = "make its stream wait for the stream of the first, with wait_stream"

# The start of the report, and a part of its cure. A dot stands for any text.
EXPECTED = {
    "kernel_to_kernel": ("error: race: .kernel twice reads .kernel twice writes", WAIT),
    "kernel_to_operator": ("error: race: aten::add reads .kernel twice writes", WAIT),
    "operator_to_kernel": ("error: race: .kernel twice reads .aten::mul.writes", WAIT),
    "two_races_through_one_helper": ("error: race: .error: race: ", WAIT),
    "an_operator_hides_no_missing_wait": ("error: race: .twice reads .twice writes", WAIT),
    "kernel_to_copy": ("error: race: .copy.reads .kernel twice writes", WAIT),
    "record_stream": ("error: race: .frees .kernel twice reads", "call record_stream"),
    "backward": ("error: race: aten::mul reads .kernel twice writes", WAIT),
    "on_a_thread": ("error: out-of-bounds: .kernel twice writes past", "at least 256 bytes"),
    "unwritten_scalar": ("error: uninitialized-read: .kernel inspect", "torch.zeros"),
    "partly_written": ("error: uninitialized-read: .kernel inspect", "write all of the tensor"),
    "unwritten_input": ("warning: uninitialized-read: .copies undefined data", "torch.zeros"),
    "overrun": ("error: out-of-bounds: .kernel twice writes past", "stay within 224"),
    "cpu_tensor": ("error: host-pointer: .kernel twice reads", "move it with .npu()"),
    "host_reads_data_ptr": ("error: device-pointer: the host reads", ".cpu()"),
}
FUNCTIONS = {
    node.name.removeprefix("test_"): node
    for node in ast.parse(SOURCE).body
    if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
}


@pytest.fixture(scope="module", params=["eager", "lazy"])
def tests(request, run_pytest):
    return run_pytest("--aicpu-check", "bugs.py", AICPU_SCHEDULE=request.param).tests


def marked_lines(name):
    lines = SOURCE.splitlines()
    numbers = range(FUNCTIONS[name].lineno, FUNCTIONS[name].end_lineno + 1)
    return [number for number in numbers if "  # " in lines[number - 1]]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_bug_is_found(tests, name):
    start, cure = EXPECTED[name]
    test = tests[f"test_{name}[wrong]"]
    is_error = start.startswith("error")
    assert test["ends"] == (["call failed"] if is_error else [])
    text = test["text"] if is_error else "".join(test["warnings"])
    assert re.search("aicpu: " + start.replace(".", ".*"), text, re.DOTALL)
    assert cure in text.partition("cure: ")[2].splitlines()[0]
    assert "no line" not in text
    for number in marked_lines(name):
        assert re.search(rf"(at|from|,) bugs\.py:{number}\b", text)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_cured_program_is_clean(tests, name):
    assert tests[f"test_{name}[cured]"] == {"ends": [], "text": "", "warnings": []}


def test_a_script_gets_python_lines_without_the_plug_in(run_python):
    result = run_python(
        """\
        import torch
        名字 = torch.ones(64, device="npu")
        with torch.npu.stream(torch.npu.Stream()):
            exec(compile("名字 + 1", "/é 名字 😀.py", "exec"))
        """,
        AICPU_CHECK="1",
    )
    assert result.returncode == 66
    assert re.search(r"writes 256 bytes at /\S+/program\.py:2,", result.stderr)
    assert re.search(r"at /é 名字 😀\.py:1, .*\n +called from /\S+/program\.py:4\n", result.stderr)
    assert WAIT in result.stderr
