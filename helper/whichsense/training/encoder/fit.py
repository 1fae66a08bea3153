"""The training loop: against the clock, and resumable."""

import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from whichsense.training.encoder import losses
from whichsense.training.encoder.batches import Batch, Course
from whichsense.training.encoder.lessons import Array, Source
from whichsense.training.encoder.network import Network

_WARM_UP = 0.04
_CHECKS = 2
_SECONDS_BETWEEN_SAVES = 600


@dataclass(frozen=True)
class Plan:
    name: str
    lessons: Array
    minutes: float
    learning_rate: float
    tokens_a_step: int


def low_precision(course: Course) -> torch.autocast:
    # Processors without bfloat16 instructions imitate them slowly.
    is_faster = course.device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(course.device.type, torch.bfloat16, enabled=is_faster)


def encode(network: Network, course: Course, batch: Batch) -> tuple[Tensor, Tensor]:
    """The batch's contexts and definitions, each in a short and a long half."""
    with low_precision(course):
        return (
            course.contexts(network, batch.lessons, -(-len(batch.lessons) // 2)),
            course.definitions(network, batch.senses, -(-len(batch.senses) // 2)),
        )


def fit(
    network: Network,
    extras: torch.nn.Module,
    loss: Callable[[Batch], Tensor],
    course: Course,
    plan: Plan,
    work: Path,
) -> None:
    """Train until the plan's minutes are spent, counting those of earlier runs. `extras` learn too."""
    modules = torch.nn.ModuleList([network, extras])
    optimiser = torch.optim.AdamW(
        [
            {"params": [each for each in modules.parameters() if each.ndim > 1], "weight_decay": 0.01},
            {"params": [each for each in modules.parameters() if each.ndim <= 1], "weight_decay": 0.0},
        ],
        betas=(0.9, 0.98),
        fused=True,
    )
    checkpoint = work / f"{plan.name}.pt"
    budget, spent, seen = 60 * plan.minutes, 0.0, 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, course.device)
        modules.load_state_dict(saved["weights"])
        spent, seen = saved["spent"], saved["seen"]
        if spent >= budget:
            return
        if saved["optimiser"]:
            optimiser.load_state_dict(saved["optimiser"])

    def save() -> None:
        moments = optimiser.state_dict() if spent < budget else None
        state = {"weights": modules.state_dict(), "optimiser": moments, "spent": spent, "seen": seen}
        torch.save(state, checkpoint.with_suffix(".partial"))
        checkpoint.with_suffix(".partial").replace(checkpoint)

    chance = np.random.default_rng(seen)
    passes = (course.batches(plan.lessons, plan.tokens_a_step, chance) for _ in itertools.count())
    modules.train()
    with tqdm(desc=plan.name, total=round(budget), initial=round(spent), unit="s", mininterval=10) as bar:
        clock = time.monotonic()
        for step, batch in enumerate(itertools.chain.from_iterable(passes)):
            done = spent / budget
            for group in optimiser.param_groups:
                group["lr"] = plan.learning_rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            value = loss(batch)
            value.backward()
            torch.nn.utils.clip_grad_norm_(modules.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()

            # The first steps pay for compiling, which must not eat the warm-up.
            earlier, now = spent, time.monotonic()
            spent, clock, seen = spent + (now - clock) * (step > 2), now, seen + len(batch.lessons)
            if step % 50 == 0:
                bar.set_postfix(loss=value.item(), steps=step, passes=seen / len(plan.lessons), refresh=False)
            bar.update(round(min(spent, budget)) - bar.n)
            if spent >= budget or spent // _SECONDS_BETWEEN_SAVES > earlier // _SECONDS_BETWEEN_SAVES:
                save()
            if spent * _CHECKS // budget > earlier * _CHECKS // budget:
                bar.write(
                    f"{plan.name} after {seen / len(plan.lessons):.2f} passes: {dev_scores(network, course)}"
                )
                modules.train()
            if spent >= budget:
                return


@torch.no_grad()
def dev_scores(network: Network, course: Course) -> str:
    network.eval()
    scores = []
    for source in Source:
        if source >= Source.DEV_SEMEVAL:
            batches = course.batches(course.of(source)[:2_500], 50_000, np.random.default_rng(0))
            with torch.compiler.set_stance("force_eager"):
                right = [
                    losses.is_right(
                        losses.log_odds(*encode(network, course, batch), network.bias, batch), batch
                    )
                    for batch in batches
                ]
            scores.append(f"{source.name.lower()} {100 * torch.cat(right).float().mean():.1f}")
    return ", ".join(scores)
