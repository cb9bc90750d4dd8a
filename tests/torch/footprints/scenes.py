"""Runs the named scenes under the checker, and prints the reports of each as JSON."""

import ctypes
import json
import sys

import torch

# The device is in use before the checked library is loaded.
torch.ones(1).npu()
kernel = ctypes.CDLL(sys.argv[1])
runtime = ctypes.CDLL("libaicpu.so.1")


class Report(ctypes.Structure):
    _fields_ = [("kind", ctypes.c_char_p), ("text", ctypes.c_char_p)]


def take_reports():
    texts = []

    @ctypes.CFUNCTYPE(None, ctypes.POINTER(Report), ctypes.c_void_p)
    def receive(report, context):
        texts.append(f"{report[0].kind.decode()}: {report[0].text.decode()}")

    assert runtime.aicpu_take_reports(-1, receive, None) == 0
    return texts


def on_side_stream():
    return torch.npu.stream(torch.npu.Stream())


def passed_on(x):
    y = torch.empty(16, device="npu")
    addresses = [ctypes.c_void_p(each.data_ptr()) for each in (y, x)]
    kernel.pass_on(torch.npu.current_stream(), *addresses)
    return y


def with_undefined_tail():
    """Returns 16 floats that a kernel has stored, of which the first 12 are defined."""
    x = torch.empty(16, device="npu")
    x[:12] = 1
    return passed_on(x)


def columns(first, second):
    x = torch.zeros(8, 8, dtype=torch.int8).npu()
    with on_side_stream():
        x[:, first].fill_(1)
    x[:, second].fill_(2)


def different_columns():
    columns(slice(0, None, 2), slice(1, None, 2))


def one_shared_column():
    columns(slice(0, 4), slice(3, 8))


def rows_by_index(written, read):
    x, row = torch.zeros(8, 8).npu(), torch.ones(8).npu()
    written, read = torch.tensor(written).npu(), torch.tensor(read).npu()
    with on_side_stream():
        x[written] = row
    x.index_select(0, read)
    torch.npu.synchronize()


def different_rows_by_index():
    rows_by_index([5, 1], [0, 2, 6])


def one_shared_row_by_index():
    rows_by_index([5, 1], [0, 5])


def two_readers():
    x = torch.ones(8).npu()
    with on_side_stream():
        x + 1
    x * 2


def operator_after_operator():
    x = torch.ones(8).npu()
    y = x + 1
    with on_side_stream():
        y * 2


def die_in_use(before_death):
    x = torch.ones(8).npu()
    with on_side_stream():
        x + 1
        side = torch.npu.current_stream()
    before_death(x, side)
    del x
    torch.empty(8, device="npu")


def recorded_stream():
    die_in_use(torch.Tensor.record_stream)


def unrecorded_stream():
    die_in_use(lambda x, side: None)


def ordered_reuse():
    """The side stream's tensor dies unrecorded, but that stream waits before it allocates again."""
    side, main = torch.npu.Stream(), torch.npu.current_stream()
    for _ in range(3):
        side.wait_stream(main)
        with torch.npu.stream(side):
            x = torch.ones(8, device="npu")
        main.wait_stream(side)
        x + 1
        del x


def graph_replays(keeps_input=True):
    x, graph = torch.ones(8).npu(), torch.npu.NPUGraph()
    with torch.npu.graph(graph):
        y = (x + 1) * torch.rand(8, device="npu")
    if not keeps_input:
        del x
        torch.npu.synchronize()
    for _ in range(2):
        graph.replay()
    y.cpu()


def dead_input_of_a_graph():
    graph_replays(keeps_input=False)


def padding_left_out():
    y = (with_undefined_tail().half() + 1).flip(0)
    y[4:].sum().item()
    y[torch.tensor([4, 15]).npu()].cpu()


def padding_masked():
    y, is_valid = with_undefined_tail(), torch.arange(16, device="npu") < 12
    torch.where(is_valid, y, 0).cpu()
    y.masked_fill(~is_valid, 0).cpu()
    ((y == 1) | ~is_valid).all().item()
    ((y == 1) & is_valid).cpu()


def unwritten_on_its_own():
    (torch.empty(16, device="npu") + 1).half().cpu()


def undefined_through_arithmetic():
    (with_undefined_tail().view(4, 4).t().double() + 1).cpu()


def undefined_through_moves():
    y = with_undefined_tail()
    torch.cat([y[:4], y])[torch.tensor([0, 19]).npu()].cpu()


def undefined_through_allclose():
    torch.allclose(with_undefined_tail(), torch.ones(16, device="npu"))


def unwritten_through_an_operator():
    passed_on(torch.empty(16, device="npu") + 1).cpu()


def training():
    model = torch.nn.TransformerEncoderLayer(8, 2, 16).npu()
    optimizer = torch.optim.Adam(model.parameters())
    for _ in range(2):
        x = torch.randn(4, 2, 8).pin_memory().npu(non_blocking=True)
        loss = model(x).square().mean()
        loss.backward()
        optimizer.step()
    loss.item()


runtime.aicpu_keep_reports()
reports = {}
for name in sys.argv[2:]:
    globals()[name]()
    torch.npu.synchronize()
    reports[name] = take_reports()
print(json.dumps(reports))
