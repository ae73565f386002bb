"""Trains the three networks that read pictures, and writes their weights. docs/pictures.md says what it needs.

python train.py DIGITS_FOLDER OUTPUT_FOLDER
"""

import re
import sys
from pathlib import Path

import blurs
import cv2
import examples
import numpy
import torch
from hands import Writers
from sheets import EMPTY, MARK
from torch import nn
from torch.nn import functional

SHEETS, VARIED_SHEETS, SCENES, BLURS = 15000, 14000, 7000, 16000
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
BLUR_LAYERS = [
    (4, 2, 1, 16),
    (4, 2, 1, 32),
    (4, 2, 1, 32),
    (3, 1, 1, 32),
    (3, 1, 1, 32),
    (3, 1, 1, 32),
    (3, 1, 1, 32),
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
# The outputs for a square: empty, a mark or a number; its tens; its units; quarter turns to the left; no ink.
KIND, TENS, UNITS, TURN, BARE = slice(0, 3), slice(3, 13), slice(13, 23), slice(23, 27), 27
TURN_WEIGHTS = torch.tensor([0.1, 1.0, 1.0, 1.0])


def network(layers):
    torch.manual_seed(1)
    parts, inputs = [], 1
    for kernel, stride, padding, outputs in layers:
        parts += [nn.Conv2d(inputs, outputs, kernel, stride, padding), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
        inputs = outputs
    return nn.Sequential(*parts[:-2]).to(memory_format=torch.channels_last)


def outputs_of(net, pixels):
    with torch.autocast("cpu", torch.bfloat16):
        return net(pixels[:, None].contiguous(memory_format=torch.channels_last)).float()


def fit(net, loss_of, count, batch, epochs, rate):
    net, steps = net.train(), count // batch
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=epochs * steps, pct_start=0.08, anneal_strategy="linear"
    )

    mean = 0
    for step, chosen in enumerate(
        torch.cat([torch.randperm(count)[: steps * batch] for _ in range(epochs)]).split(batch)
    ):
        loss = loss_of(net, chosen)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        mean += (loss.item() - mean) / min(step + 1, 200)
        if step % 500 == 0:
            print(f"step {step} of {epochs * steps}: loss {mean:.4f}", flush=True)
    return net.eval()


def crossing_loss(data):
    scenes, offsets = map(torch.from_numpy, data)

    def loss_of(net, chosen):
        pixels, offset = scenes[chosen].float(), offsets[chosen].float().permute(0, 3, 1, 2)
        if torch.rand(1) < 0.5:
            pixels, offset = pixels.transpose(1, 2), offset.transpose(2, 3).flip(1)
        outputs, apart = outputs_of(net, torch.log(pixels + 16) - 5), (offset**2).sum(1)
        heat = functional.binary_cross_entropy_with_logits(outputs[:, 0], torch.exp(-apart / 0.9))
        return 10 * heat + (outputs[:, 1:3] - offset).abs().sum(1)[apart < 1].mean().nan_to_num() * 0.3

    return loss_of


def blur_loss(data):
    scenes, boards = map(torch.from_numpy, data)

    def loss_of(net, chosen):
        quarters = int(torch.randint(4, ()))
        marks, board = (planes[chosen].float().rot90(quarters, (1, 2)) for planes in (scenes, boards))
        return functional.binary_cross_entropy_with_logits(outputs_of(net, marks)[:, 0], board / 255)

    return loss_of


def square_answers(net, cells, labels):
    """The outputs, what kind each square is, and how far it was turned: a few of each batch are."""
    pixels, turn = cells.float(), torch.zeros(len(cells), dtype=torch.long)
    for quarters in (1, 2, 3) if net.training else ():
        some = slice(quarters * 4, quarters * 4 + 4)
        pixels[some], turn[some] = pixels[some].rot90(quarters, (1, 2)), quarters
    spread, mean = torch.std_mean(pixels, (1, 2), correction=0, keepdim=True)
    kind = torch.where(labels > 0, 2, (labels == MARK).long())
    return outputs_of(net, (pixels - mean) / (spread + 4)).flatten(1), kind, turn


def square_loss(data):
    cells, labels = map(torch.from_numpy, data)

    def loss_of(net, chosen):
        label = labels[chosen].long()
        outputs, kind, turn = square_answers(net, cells[chosen], label)
        is_number, is_read = label > 0, (label > 0) & (turn == 0)
        return (
            functional.cross_entropy(outputs[:, KIND], kind)
            + functional.cross_entropy(outputs[is_read, TENS], label[is_read] // 10)
            + functional.cross_entropy(outputs[is_read, UNITS], label[is_read] % 10)
            + 0.2 * functional.cross_entropy(outputs[is_number, TURN], turn[is_number], TURN_WEIGHTS)
        )

    return loss_of


def each_loss(net, cells, labels):
    outputs, kind, turn = square_answers(net, cells, labels)

    def loss(answers, truth, weights=None):
        return functional.cross_entropy(outputs[:, answers], truth, weights, reduction="none")

    number = labels.clamp(min=0)
    digits = (loss(TENS, number // 10) + loss(UNITS, number % 10)) * (turn == 0)
    bare = functional.binary_cross_entropy_with_logits(outputs[:, BARE], (labels == EMPTY).float(), reduction="none")
    return loss(KIND, kind) + bare + (digits + loss(TURN, turn, TURN_WEIGHTS)) * (labels > 0), turn == 0


def refine(net, data, steps, batch, rate):
    """Easy squares teach little, so they are mostly left out, and count for more when they are not."""
    cells, labels = torch.from_numpy(data[0]), torch.from_numpy(data[1]).long()
    layers = [layer for layer in net if isinstance(layer, nn.Conv2d)]
    rates = [rate * layer.weight.std().item() for layer in layers]
    optimiser = torch.optim.AdamW([{"params": layer.parameters()} for layer in layers], weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, steps, pct_start=0.05, anneal_strategy="linear")
    with torch.no_grad():
        losses = torch.cat(
            [each_loss(net.eval(), *some)[0] for some in zip(cells.split(256), labels.split(256), strict=True)]
        )
    net, step, mean = net.train(), 0, 0
    while step < steps:
        chances = (0.1 + 1.5 * losses.sqrt()).clamp(max=1)
        taken = torch.bernoulli(chances).nonzero()[:, 0]
        for chosen in taken[torch.randperm(len(taken))].split(batch)[:-1][: steps - step]:
            each, is_upright = each_loss(net, cells[chosen], labels[chosen])
            loss = (each / chances[chosen]).mean()
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(net.parameters(), 10)
            optimiser.step()
            schedule.step()
            losses[chosen[is_upright]] = each.detach()[is_upright]
            step, mean = step + 1, mean + (loss.item() - mean) / min(step + 1, 200)
            if step % 500 == 0:
                print(f"step {step} of {steps}: loss {mean * len(taken) / len(cells):.4f}", flush=True)
    return net.eval()


def as_source(net):
    """A weight is one printable character, as in the move model, with a scale for each output."""
    text = "// Written by tests/training/pictures/train.py.\n"
    for layer, after in zip(net, [*net[1:], None], strict=True):
        if not isinstance(layer, nn.Conv2d):
            continue
        if isinstance(after, nn.BatchNorm2d):
            layer = nn.utils.fuse_conv_bn_eval(layer, after)
        weights = layer.weight.detach().permute(2, 3, 1, 0).flatten(0, 2).numpy()
        scales = abs(weights).max(0) / 47 + 1e-9
        letters = (numpy.round(weights / scales) + ord("O")).astype("u1").tobytes().decode()
        text += f"{{{layer.kernel_size[0]}, {layer.stride[0]}, {layer.padding[0]},\n"
        for numbers in (scales, layer.bias.detach().numpy()):
            text += "{" + ", ".join(f"{number:.4e}F" for number in numbers) + "},\n"
        text += "".join(f'R"weights({letters[at : at + 960]})weights"\n' for at in range(0, len(letters), 960)) + "},\n"
    return text


def from_source(text, layers):
    """The network as the program has it: rounded, and without its normalising layers."""
    net = nn.Sequential(*(part for part in network(layers) if not isinstance(part, nn.BatchNorm2d)))
    for layer, stored in zip(net[::2], re.split(r"^\{\d+, \d+, \d+,$", text, flags=re.M)[1:], strict=True):
        scales, biases = (numpy.array(line[1:-3].split("F, "), "f4") for line in stored.split("\n")[1:3])
        letters = numpy.frombuffer("".join(re.findall(r'R"weights\((.*)\)weights"', stored)).encode(), "u1")
        weights = (letters.astype("f4") - ord("O")).reshape(*layer.kernel_size, -1, len(scales)) * scales
        layer.load_state_dict({"weight": torch.tensor(weights).permute(3, 2, 0, 1), "bias": torch.tensor(biases)})
    return net


def train_crossings(writers):
    loss = crossing_loss(examples.scenes(writers, SCENES, seed=4))
    return as_source(fit(network(CROSSING_LAYERS), loss, SCENES, batch=8, epochs=14, rate=1e-2))


def train_blurs(writers):
    loss = blur_loss(blurs.scenes(writers, BLURS, seed=5))
    return as_source(fit(network(BLUR_LAYERS), loss, BLURS, batch=16, epochs=8, rate=6e-3))


def train_squares(writers):
    net = network(SQUARE_LAYERS)
    for seed, epochs, rate in ((1, 4, 3e-3), (2, 3, 1.5e-3)):
        if seed > 1:
            torch.manual_seed(seed)
        net = fit(net, square_loss(examples.squares(writers, SHEETS, seed)), 64 * SHEETS, 128, epochs, rate)
    return as_source(net)


def with_bare_output(source):
    net = from_source(source, SQUARE_LAYERS)
    with torch.no_grad():
        net[-1].weight[BARE], net[-1].bias[BARE] = net[-1].weight[0] - net[-1].weight[2], -1
    return net


def widen_squares(plain, writers):
    net, data = with_bare_output(plain), examples.squares(writers, VARIED_SHEETS, seed=3, is_varied=True)
    return as_source(refine(net, data, steps=24000, batch=128, rate=7e-3))


def settle_squares(plain, widened, writers):
    """The widened network is too sure of itself, so it takes a step back and sees new sheets of both kinds."""
    net = from_source(widened, SQUARE_LAYERS)
    with torch.no_grad():
        for own, earlier in zip(net.parameters(), with_bare_output(plain).parameters(), strict=True):
            own.lerp_(earlier, 0.35)
    kinds = examples.squares(writers, 8000, seed=6), examples.squares(writers, 9000, seed=7, is_varied=True)
    data = [numpy.concatenate(parts) for parts in zip(*kinds, strict=True)]
    return as_source(refine(net, data, steps=6500, batch=128, rate=2.5e-3))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    taught = Writers(Path(sys.argv[1]), are_kept_out=False)
    Path(sys.argv[2], "crossing_weights.inc").write_text(train_crossings(taught))
    Path(sys.argv[2], "blur_weights.inc").write_text(train_blurs(taught))
    first = train_squares(taught)
    Path(sys.argv[2], "square_weights.inc").write_text(settle_squares(first, widen_squares(first, taught), taught))
