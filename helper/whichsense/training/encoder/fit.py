"""The training loop: against the clock, on every core, and resumable."""

import copy
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from whichsense.parallel import THREADS
from whichsense.training.encoder import losses
from whichsense.training.encoder.batches import Batch, Course
from whichsense.training.encoder.lessons import Array, Source
from whichsense.training.encoder.network import Encoded, Network

_WARM_UP = 0.03
_SECONDS_BETWEEN_SAVES = 120
_DEV_LESSONS = 2_500


@dataclass(frozen=True)
class Plan:
    name: str
    rounds: Sequence[Array]
    """The lessons of one pass. A lesson may be in several rounds."""
    minutes: float
    learning_rate: float
    tokens_a_step: int


def fast_copy(model: Network, course: Course) -> Network:
    # Processors without bfloat16 instructions imitate them slowly.
    is_faster = course.device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return copy.deepcopy(model).to(torch.bfloat16 if is_faster else torch.float32)


def encode(network: Network, course: Course, batch: Batch) -> tuple[Encoded, Encoded]:
    definitions = course.definitions(batch.senses, is_training=network.training)
    return network(*course.contexts(batch.lessons)), network(*definitions)


def scores(network: Network, course: Course, batch: Batch) -> Tensor:
    contexts, definitions = encode(network, course, batch)
    return losses.log_odds(contexts.vectors, definitions.vectors, network.bias, batch)


def fit(
    model: Network, loss: Callable[[Network, Batch], Tensor], course: Course, plan: Plan, work: Path
) -> None:
    """Train until the plan's minutes are spent, counting those of earlier runs."""
    run = _Run(model, plan, work / f"{plan.name}.pt")
    draw = course.endless(plan.rounds, plan.tokens_a_step, run.seen)
    turn, stop = threading.Lock(), threading.Event()

    def learn() -> None:
        # Each core takes whole batches: one that splits a batch stalls whenever another core is busy.
        torch.set_num_threads(1)
        with turn:
            own = fast_copy(model, course).train()
        while not run.is_done and not stop.is_set():
            batch = draw()
            value = loss(own, batch)
            value.backward()
            with turn:
                run.step(own, len(batch.lessons), value.item())

    workers = 1 if course.device.type == "cuda" else THREADS
    with run.bar, ThreadPoolExecutor(workers) as pool:
        try:
            for each in [pool.submit(learn) for _ in range(workers)]:
                each.result()
        finally:
            stop.set()


class _Run:
    """The full-precision weights, their optimiser and the clock."""

    def __init__(self, model: torch.nn.Module, plan: Plan, checkpoint: Path) -> None:
        self._model, self._plan, self._checkpoint = model, plan, checkpoint
        self._weights = _trainable(model)
        self._optimiser = torch.optim.AdamW(
            [
                {"params": [each for each in self._weights if each.ndim > 1], "weight_decay": 0.01},
                {"params": [each for each in self._weights if each.ndim <= 1], "weight_decay": 0.0},
            ],
            betas=(0.9, 0.98),
            fused=True,
        )
        self._budget, self._spent, self.seen = 60 * plan.minutes, 0.0, 0
        if checkpoint.exists():
            saved = torch.load(checkpoint, self._weights[0].device)
            model.load_state_dict(saved["weights"])
            self._optimiser.load_state_dict(saved["optimiser"])
            self._spent, self.seen = saved["spent"], saved["seen"]
        self._losses: list[float] = []
        self._clock = time.monotonic()
        self.bar = tqdm(
            desc=plan.name, total=round(self._budget), initial=round(self._spent), unit="s", mininterval=10
        )

    @property
    def is_done(self) -> bool:
        return self._spent >= self._budget

    def step(self, copied: torch.nn.Module, lessons: int, loss: float) -> None:
        """Follow a copy's gradients, and bring the copy up to date."""
        done = min(self._spent / self._budget, 1.0)
        for group in self._optimiser.param_groups:
            group["lr"] = self._plan.learning_rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        pairs = list(zip(self._weights, _trainable(copied), strict=True))
        for weight, its_copy in pairs:
            weight.grad, its_copy.grad = its_copy.grad.float(), None
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
        self._optimiser.step()
        for weight, its_copy in pairs:
            its_copy.data.copy_(weight.data)

        earlier, now = self._spent, time.monotonic()
        self._spent, self._clock, self.seen = earlier + now - self._clock, now, self.seen + lessons
        self._losses.append(loss)
        self.bar.set_postfix(loss=np.mean(self._losses[-200:]), lessons=self.seen, refresh=False)
        self.bar.update(round(min(self._spent, self._budget)) - self.bar.n)
        if self.is_done or self._spent // _SECONDS_BETWEEN_SAVES > earlier // _SECONDS_BETWEEN_SAVES:
            self._save()

    def _save(self) -> None:
        state = {"weights": self._model.state_dict(), "optimiser": self._optimiser.state_dict()}
        save_whole({**state, "spent": self._spent, "seen": self.seen}, self._checkpoint)


def save_whole(contents: object, file: Path) -> None:
    """An interrupted run leaves no half-written file to resume from."""
    partial = file.with_suffix(".partial")
    torch.save(contents, partial)
    partial.replace(file)


def _trainable(model: torch.nn.Module) -> list[torch.nn.Parameter]:
    return [each for each in model.parameters() if each.requires_grad]


@torch.no_grad()
def dev_scores(network: Network, course: Course) -> str:
    network = fast_copy(network, course).eval()
    parts = []
    for source in Source:
        if source.name.startswith("DEV") and len(chosen := course.of(source)[:_DEV_LESSONS]):
            right = [
                losses.is_right(scores(network, course, batch), batch)
                for batch in course.batches([chosen], 8_000, np.random.default_rng(0))
            ]
            parts.append(f"{source.name.lower()} {100 * torch.cat(right).float().mean():.1f}")
    return ", ".join(parts)
