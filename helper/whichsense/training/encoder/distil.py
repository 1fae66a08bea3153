"""The student learns from tagged lessons alone, or from a teacher's answers to untagged ones as well."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity
from tqdm import tqdm

from whichsense.ranking.encoder_input import WORD_TOKENS
from whichsense.training.encoder import losses
from whichsense.training.encoder.batches import Batch, Course
from whichsense.training.encoder.fit import Plan, encode, fit, low_precision
from whichsense.training.encoder.lessons import Lessons, Source
from whichsense.training.encoder.network import Network

_TAGGED = (Source.TAGGED_TEXT, Source.DICTIONARY_EXAMPLE)
_ANSWER_WEIGHT = 2.0
_IMITATION_WEIGHT = 2.0
# Tokens before the word, in it and after it. When time is short, more lessons beat longer ones.
_SHORT_WINDOW = (14, WORD_TOKENS, 12)


@dataclass(frozen=True)
class Recipe:
    """The two models must share a vocabulary."""

    teacher: str | None = None
    student: str = "sentence-transformers/all-MiniLM-L6-v2"
    teacher_minutes: float = 7
    student_minutes: float = 75


def distil(lessons: Lessons, recipe: Recipe, work: Path) -> Network:
    """The trained student. Finished stages are read back from `work`."""
    torch.manual_seed(0)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    # cuDNN plans attention anew for each shape, and ours change at every step.
    torch.backends.cuda.enable_cudnn_sdp(False)
    if not recipe.teacher:
        return _alone(lessons, device, recipe, work).cpu().eval()
    course = Course(lessons, device)
    answers = work / "teacher-vectors.pt"
    if not answers.exists():
        torch.save(
            _vectors(_teacher(course, recipe.teacher, recipe.teacher_minutes, work), course),
            answers.with_suffix(".partial"),
        )
        answers.with_suffix(".partial").replace(answers)
    return _student(course, torch.load(answers, course.device), recipe, work).cpu().eval()


def _network(base: str, dropout: float, course: Course) -> Network:
    network = Network(base, dropout).to(course.device)
    if course.device.type == "cuda":
        for layer in network.bert.encoder.layer:
            layer.compile(dynamic=True)
    else:
        # The fused kernel is the slower one on a CPU.
        network.bert.set_attn_implementation("eager")
    return network


def _tokens_a_step(course: Course, on_gpu: int) -> int:
    return on_gpu if course.device.type == "cuda" else 4_000


def _alone(lessons: Lessons, device: torch.device, recipe: Recipe, work: Path) -> Network:
    is_tagged = np.isin(lessons.source, _TAGGED)[:, None]
    widths = np.where(is_tagged, np.minimum(lessons.widths, _SHORT_WINDOW), lessons.widths)
    course = Course(replace(lessons, widths=widths), device)
    student = _network(recipe.student, 0.0, course)
    student.bert.embeddings.word_embeddings.requires_grad_(False)
    plan = Plan("alone", course.of(*_TAGGED), recipe.student_minutes, 1.3e-4, _tokens_a_step(course, 26_000))
    return _fit_answers(student, course, plan, work)


def _teacher(course: Course, base: str, minutes: float, work: Path) -> Network:
    plan = Plan("teacher", course.of(*_TAGGED), minutes, 4e-5, _tokens_a_step(course, 26_000))
    return _fit_answers(_network(base, 0.1, course), course, plan, work)


def _fit_answers(network: Network, course: Course, plan: Plan, work: Path) -> Network:
    def loss(batch: Batch) -> Tensor:
        return losses.answer_loss(
            losses.log_odds(*encode(network, course, batch), network.bias, batch), batch
        )

    fit(network, torch.nn.Identity(), loss, course, plan, work)
    return network.eval()


@torch.no_grad()
def _vectors(teacher: Network, course: Course) -> dict[str, Tensor]:
    vectors = {"bias": teacher.bias.detach()}
    rows = _tokens_a_step(course, 64_000) // 64
    for name, encode_some, count in [
        ("definitions", course.definitions, len(course.lessons.definitions)),
        ("contexts", course.contexts, len(course.lessons.source)),
    ]:
        parts = tqdm(np.array_split(np.arange(count), 100), desc=f"teacher's {name}", mininterval=10)
        with low_precision(course):
            vectors[name] = torch.cat([encode_some(teacher, part, rows).half() for part in parts])
    return vectors


def _student(course: Course, taught: dict[str, Tensor], recipe: Recipe, work: Path) -> Network:
    student = _network(recipe.student, 0.0, course)
    widen = torch.nn.Linear(student.bert.config.hidden_size, taught["contexts"].shape[1]).to(course.device)
    centre = taught["definitions"].mean(dim=0, dtype=torch.float32)

    def loss(batch: Batch) -> Tensor:
        ours = encode(student, course, batch)
        theirs = (
            taught["contexts"][course.put(batch.lessons)],
            taught["definitions"][course.put(batch.senses)],
        )
        scores = losses.log_odds(*ours, student.bias, batch)
        # A whole vector teaches far more than its cosines with a dozen candidates.
        imitation = 1 - cosine_similarity(widen(torch.cat(ours)), torch.cat(theirs).float() - centre).mean()
        return (
            losses.teacher_loss(scores, losses.log_odds(*theirs, taught["bias"], batch), batch)
            + _ANSWER_WEIGHT * losses.answer_loss(scores, batch)
            + _IMITATION_WEIGHT * imitation
        )

    lessons = course.of(*_TAGGED, Source.UNTAGGED_TEXT)
    plan = Plan("student", lessons, recipe.student_minutes, 4e-4, _tokens_a_step(course, 80_000))
    fit(student, widen, loss, course, plan, work)
    return student
