"""Trains the two networks that read pictures, and writes their weights. docs/pictures.md says what it needs.

python train.py DIGITS_FOLDER OUTPUT_FOLDER
"""

import sys
from pathlib import Path

import cv2
import examples
import numpy
import torch
from hands import Writers
from sheets import EMPTY, MARK
from torch import nn
from torch.nn import functional

SHEETS, SCENES = 15000, 5000
# Each layer's kernel, stride, padding and outputs.
CROSSING_LAYERS = [
    (4, 2, 1, 16),
    (2, 2, 0, 32),
    (3, 1, 1, 16),
    (3, 1, 1, 16),
    (3, 1, 1, 16),
    (3, 1, 1, 16),
    (1, 1, 0, 16),
]
SQUARE_LAYERS = [
    (6, 2, 2, 32),
    (3, 1, 1, 32),
    (3, 2, 1, 64),
    (3, 1, 1, 64),
    (3, 2, 1, 96),
    (3, 1, 1, 96),
    (5, 1, 0, 192),
    (1, 1, 0, 32),
]
# The second network's outputs: empty, a mark or a number; its tens; its units; quarter turns to the left.
KIND, TENS, UNITS, TURN = slice(0, 3), slice(3, 13), slice(13, 23), slice(23, 27)


def network(layers):
    torch.manual_seed(1)
    parts, inputs = [], 1
    for kernel, stride, padding, outputs in layers:
        parts += [nn.Conv2d(inputs, outputs, kernel, stride, padding), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
        inputs = outputs
    return nn.Sequential(*parts[:-2]).to(memory_format=torch.channels_last)


def fit(net, loss_of, count, batch, epochs, rate):
    net, steps = net.train(), count // batch
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=epochs * steps, pct_start=0.08, anneal_strategy="linear"
    )

    def outputs_for(pixels):
        with torch.autocast("cpu", torch.bfloat16):
            return net(pixels[:, None].contiguous(memory_format=torch.channels_last)).float()

    mean = 0
    for step, chosen in enumerate(
        torch.cat([torch.randperm(count)[: steps * batch] for _ in range(epochs)]).split(batch)
    ):
        loss = loss_of(outputs_for, chosen)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        mean += (loss.item() - mean) / min(step + 1, 200)
        if step % 500 == 0:
            print(f"step {step} of {epochs * steps}: loss {mean:.4f}", flush=True)
    return net.eval()


def crossing_loss(data):
    scenes, offsets = torch.from_numpy(data["scenes"]), torch.from_numpy(data["offsets"])

    def loss_of(outputs_for, chosen):
        pixels, offset = scenes[chosen].float(), offsets[chosen].float().permute(0, 3, 1, 2)
        if torch.rand(1) < 0.5:
            pixels, offset = pixels.transpose(1, 2), offset.transpose(2, 3).flip(1)
        outputs, apart = outputs_for(torch.log(pixels + 16) - 5), (offset**2).sum(1)
        heat = functional.binary_cross_entropy_with_logits(outputs[:, 0], torch.exp(-apart / 0.9))
        return 10 * heat + (outputs[:, 1:3] - offset).abs().sum(1)[apart < 1].mean().nan_to_num() * 0.3

    return loss_of


def square_loss(data):
    cells, labels = torch.from_numpy(data["cells"]), torch.from_numpy(data["labels"]).long()

    def loss_of(outputs_for, chosen):
        pixels, label, turn = cells[chosen].float(), labels[chosen], torch.zeros(len(chosen), dtype=torch.long)
        for quarters in (1, 2, 3):
            some = slice(quarters * 4, quarters * 4 + 4)
            pixels[some], turn[some] = pixels[some].rot90(quarters, (1, 2)), quarters
        spread, mean = torch.std_mean(pixels, (1, 2), correction=0, keepdim=True)
        outputs = outputs_for((pixels - mean) / (spread + 4)).flatten(1)
        is_number, kind = label > 0, torch.where(label == EMPTY, 0, torch.where(label == MARK, 1, 2))
        is_read = is_number & (turn == 0)
        weights = torch.tensor([0.1, 1.0, 1.0, 1.0])
        return (
            functional.cross_entropy(outputs[:, KIND], kind)
            + functional.cross_entropy(outputs[is_read, TENS], label[is_read] // 10)
            + functional.cross_entropy(outputs[is_read, UNITS], label[is_read] % 10)
            + 0.2 * functional.cross_entropy(outputs[is_number, TURN], turn[is_number], weights)
        )

    return loss_of


def as_source(net):
    """A weight is one printable character, as in the move model, with a scale for each output."""
    text = "// Written by tests/training/pictures/train.py.\n"
    for i in range(0, len(net), 3):
        layer = nn.utils.fuse_conv_bn_eval(net[i], net[i + 1]) if i + 1 < len(net) else net[i]
        weights = layer.weight.detach().permute(2, 3, 1, 0).flatten(0, 2).numpy()
        scales = abs(weights).max(0) / 47 + 1e-9
        letters = (numpy.round(weights / scales) + ord("O")).astype("u1").tobytes().decode()
        text += f"{{{layer.kernel_size[0]}, {layer.stride[0]}, {layer.padding[0]},\n"
        for numbers in (scales, layer.bias.detach().numpy()):
            text += "{" + ", ".join(f"{number:.4e}F" for number in numbers) + "},\n"
        text += "".join(f'R"weights({letters[at : at + 960]})weights"\n' for at in range(0, len(letters), 960)) + "},\n"
    return text


if __name__ == "__main__":
    cv2.setNumThreads(1)
    writers = Writers(Path(sys.argv[1]), are_kept_out=False)
    data = examples.make(writers, SHEETS, SCENES, seed=1)
    crossings = fit(network(CROSSING_LAYERS), crossing_loss(data), SCENES, batch=8, epochs=8, rate=1e-2)
    Path(sys.argv[2], "crossing_weights.inc").write_text(as_source(crossings))
    squares = fit(network(SQUARE_LAYERS), square_loss(data), 64 * SHEETS, batch=128, epochs=4, rate=3e-3)
    data = examples.make(writers, SHEETS, 1, seed=2)
    torch.manual_seed(2)
    squares = fit(squares, square_loss(data), 64 * SHEETS, batch=128, epochs=3, rate=1.5e-3)
    Path(sys.argv[2], "square_weights.inc").write_text(as_source(squares))
