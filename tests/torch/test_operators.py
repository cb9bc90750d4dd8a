"""Compares operators and modules on the NPU with the same calls on the CPU."""

import copy
import re

import pytest
import torch
from torch import nn
from torch.nn import functional

FLOATS = [torch.float32, torch.float16, torch.bfloat16, torch.float64]
DTYPES = [*FLOATS, torch.int8, torch.int32, torch.int64, torch.uint8, torch.bool, torch.complex64]

# Each makes a view of the shape (4, 6) from a tensor of the shape (8, 12).
VIEWS = {
    "contiguous": lambda base: base.view(-1)[5:29].view(4, 6),
    "transposed": lambda base: base[1:7, 2:6].t(),
    "gaps": lambda base: base[::2, 1::2],
    "expanded": lambda base: base[2, :6].expand(4, 6),
}

# The second argument is a tensor of indices below 4, on the same device.
OPERATORS = """
    x + x.flip(0)
    x * 2.5
    x // (x.abs() + 1)
    x + torch.tensor(3)
    x.abs().sqrt()
    x.conj() @ x.t()
    torch.einsum("ab,cb->ac", x, x)
    x.sum(0), x.prod(), x.cumsum(1)
    x.max(1), x.argmin(), x.sort(stable=True), x.topk(2).values
    x.softmax(-1), x.var(1), x.norm()
    x.half(), x.long(), x.bool(), x.to("cpu", torch.float64)
    x.reshape(-1), x.clone(), x.unfold(1, 2, 2) + 1, x.view(torch.uint8) + 1
    x[i], x[:, i], x[i, i], x[i.cpu()], x.index_select(0, i), x.gather(1, i[None])
    x[x != 0], x.nonzero(), x.masked_select(x != 0), x.unique(return_counts=True)
    i.bincount(), x.repeat_interleave(i, 0), x.equal(x), x[1, 2].item()
    torch.where(x != 0, x, 1), x.tril(), x.roll(1, 1), x.masked_fill(x == 0, 1)
    torch.cat([x, x[:0], x]), torch.stack(x.split(3, 1)), functional.pad(x, (1, 2))
    torch.arange(5, device=x.device), torch.eye(3, device=x.device)
    torch.tril_indices(3, 3, device=x.device)
    torch.linalg.qr(x), torch.linalg.svdvals(x), torch.fft.rfft(x)
    x[:0] + 1, x[:0].sum(), x[0, 0] * x[1, 1]
    x.add_(x), x.zero_()
    x[1:3, ::2].fill_(1), x[:, 0].mul_(x[:, 1])
    torch.ones(2).fill_(x[0, 0].real), x[1].fill_(x[0, 0])
    x.copy_(torch.arange(6)), x[0].copy_(x[1].cpu())
    x.index_put_((i[:2],), x[3].clone()), x.index_add_(0, i, x.clone()), x.scatter_(1, i[None], 1)
    x.__setitem__(x == 0, 1)
    torch.add(x[0], 1, out=x[1]), torch.cumsum(x, 0, out=x.new_empty(0))
    torch.nonzero(x, out=i.new_empty(0)), torch.sort(x, out=(x.new_empty(0), i.new_empty(0)))[0]
    torch.linalg.cholesky(x @ x.t() + 50 * torch.eye(4, device=x.device), out=x.new_empty(4, 4))
    torch._foreach_add_([x[0], x[1]], 1)
    x + x.t()
""".strip().split("\n    ")


def evaluate(source, view, base, device):
    """Returns the results and the whole base afterwards, or the error."""
    base = base.to(device, copy=True)
    names = {"x": view(base), "i": torch.tensor([2, 0, 3, 0], device=device)}
    try:
        results = eval(source, globals(), names)
    except (RuntimeError, TypeError) as error:
        return type(error)
    return results, base


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("source", OPERATORS)
def test_an_operator_gives_the_results_or_the_error_of_the_cpu(source):
    values = torch.randn(8, 12, generator=torch.Generator().manual_seed(1)).mul(3).abs()
    compared = 0
    for dtype in DTYPES:
        for name, view in VIEWS.items():
            expected = evaluate(source, view, values.to(dtype), "cpu")
            actual = evaluate(source, view, values.to(dtype), "npu")
            if isinstance(expected, type):
                assert actual is expected, (dtype, name)
                continue
            compared += 1
            torch.testing.assert_close(
                actual,
                expected,
                check_device=False,
                equal_nan=True,
                msg=lambda text, case=(dtype, name): f"{case}: {text}",
            )
    assert compared or source == "x + x.t()"


def test_large_operators_give_the_results_of_the_cpu():
    def compute(x):
        y = (x @ x).tanh_().add_(x)
        return functional.layer_norm(y, [400]), y.abs().t().cumsum(1), torch.mul(x, 2, out=y)

    x = torch.randn(400, 400) / 20
    torch.testing.assert_close(compute(x.npu()), compute(x), check_device=False)


def test_results_keep_the_memory_format():
    x = torch.randn(2, 3, 4, 5).to(memory_format=torch.channels_last)
    for compute in (torch.relu, lambda x: x + 1, lambda x: functional.max_pool2d(x, 2)):
        assert compute(x.npu()).stride() == compute(x).stride()


class Recurrent(nn.Module):
    def __init__(self, kind):
        super().__init__()
        self.layers = kind(6, 5, num_layers=2, bidirectional=True)

    def forward(self, x):
        return self.layers(x)[0]


MODULES = {
    "mlp": (lambda: nn.Sequential(nn.Linear(6, 8), nn.GELU(), nn.RMSNorm(8)), (3, 6)),
    "convolution": (
        lambda: nn.Sequential(
            nn.Conv2d(2, 4, 3, padding=1, bias=False),
            nn.BatchNorm2d(4),
            nn.ReLU(inplace=True),
            nn.MaxPool2d(2),
            nn.ConvTranspose2d(4, 4, 2),
            nn.GroupNorm(2, 4),
            nn.Upsample(scale_factor=2, mode="bilinear"),
        ),
        (2, 2, 6, 6),
    ),
    "transformer": (lambda: nn.TransformerEncoderLayer(8, 2, 16, dropout=0), (5, 2, 8)),
    "lstm": (lambda: Recurrent(nn.LSTM), (4, 2, 6)),
    "gru": (lambda: Recurrent(nn.GRU), (4, 2, 6)),
    "embedding": (lambda: nn.Sequential(nn.Embedding(10, 4), nn.Linear(4, 3)), None),
}


def train(model, x, optimizer_type):
    optimizer = optimizer_type(model.parameters(), lr=0.01)
    for _ in range(3):
        optimizer.zero_grad()
        y = model(x).flatten(1)
        loss = functional.cross_entropy(y, torch.arange(len(y), device=y.device))
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
    return loss, model.state_dict(), model.eval()(x)


@pytest.mark.parametrize("optimizer", [torch.optim.SGD, torch.optim.AdamW])
@pytest.mark.parametrize("name", MODULES)
def test_a_module_trains_as_on_the_cpu(name, optimizer):
    torch.manual_seed(1)
    make, shape = MODULES[name]
    model = make().double()
    x = torch.randn(shape, dtype=torch.float64) if shape else torch.randint(10, (3, 5))
    actual = train(copy.deepcopy(model).npu(), x.npu(), optimizer)
    assert actual[0].is_npu
    torch.testing.assert_close(actual, train(model, x, optimizer), check_device=False)


def test_inference_mode_takes_the_fast_paths():
    model = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True).eval()
    x = torch.randn(2, 5, 8)
    with torch.inference_mode():
        expected = model(x), torch.lstm_cell(x[0], (x[0], x[1]), *torch.ones(2, 32, 8))
        x = x.npu()
        actual = model.npu()(x), torch.lstm_cell(x[0], (x[0], x[1]), *torch.ones(2, 32, 8).npu())
    torch.testing.assert_close(actual, expected, check_device=False)


@pytest.mark.parametrize(
    "source",
    [
        "x + torch.ones(3)",
        "torch.ones(3).add_(x)",
        "torch.cat([x, torch.ones(3)])",
        "x.index_select(0, torch.tensor([0]))",
        "x + x.to('npu:1')",
    ],
)
def test_tensors_on_different_devices_are_refused(source):
    with pytest.raises(RuntimeError, match="Expected all tensors to be on the same device"):
        eval(source, globals(), {"x": torch.ones(3, device="npu")})


def test_a_wrong_argument_raises_at_once_with_the_words_of_the_cpu():
    with pytest.raises(RuntimeError) as on_cpu:
        torch.ones(3).flip(0, 0)
    with pytest.raises(RuntimeError, match=re.escape(str(on_cpu.value))):
        torch.ones(3, device="npu").flip(0, 0)


def test_the_cpu_kernel_of_an_extension_does_not_pass_as_an_npu_kernel():
    library = torch.library.Library("only_cpu", "DEF")
    library.define("twice(Tensor x) -> Tensor")
    library.impl("twice", lambda x: 2 * x, "CPU")
    with pytest.raises(NotImplementedError, match="only_cpu::twice has no kernel for the NPU"):
        torch.ops.only_cpu.twice(torch.ones(3, device="npu"))
