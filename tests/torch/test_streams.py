import torch


def test_smoke():
    x = torch.arange(6.0).npu()
    s = torch.npu.Stream()
    s.wait_stream(torch.npu.current_stream())
    with torch.npu.stream(s):
        y = (x + 1).view(2, 3).t() @ x.view(2, 3)
    torch.npu.current_stream().wait_stream(s)
    c = torch.arange(6.0)
    assert torch.equal(y.cpu(), (c + 1).view(2, 3).t() @ c.view(2, 3))
