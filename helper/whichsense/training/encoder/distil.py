"""The student learns from tagged lessons alone, or from a teacher's answers to untagged ones as well."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity
from tqdm import tqdm

from whichsense.ranking.encoder_input import WORD_TOKENS
from whichsense.training._sources import BASE_MODEL
from whichsense.training.encoder import losses
from whichsense.training.encoder.batches import Batch, Course
from whichsense.training.encoder.fit import Plan, dev_scores, encode, fast_copy, fit
from whichsense.training.encoder.lessons import WIKTIONARY, Lessons, Source
from whichsense.training.encoder.network import Network

_TAGGED = (Source.TAGGED_TEXT, Source.EXAMPLE)
_ANSWER_WEIGHT = 2.0
_IMITATION_WEIGHT = 2.0
# Tokens before the word, in it and after it. When time is short, more lessons beat longer ones.
_SHORT_WINDOW = (12, WORD_TOKENS, 10)
_CUT_SHARE = 0.75


@dataclass(frozen=True)
class Recipe:
    """Both models must have the base model's vocabulary."""

    teacher: str | None = None
    student: str = BASE_MODEL
    teacher_minutes: float = 7
    student_minutes: float = 94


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
    if course.device.type == "cpu":
        # The fused kernel is the slower one on a CPU.
        network.bert.set_attn_implementation("eager")
    return network


def _tokens_a_step(course: Course, on_gpu: int) -> int:
    return on_gpu if course.device.type == "cuda" else 4_000


def _alone(lessons: Lessons, device: torch.device, recipe: Recipe, work: Path) -> Network:
    is_cut = np.random.default_rng(0).random(len(lessons.source)) < _CUT_SHARE
    is_cut &= lessons.source == Source.TAGGED_TEXT
    widths = np.where(is_cut[:, None], np.minimum(lessons.widths, _SHORT_WINDOW), lessons.widths)
    course = Course(replace(lessons, widths=widths), device)
    student = _network(recipe.student, 0.0, course)
    student.bert.embeddings.word_embeddings.requires_grad_(False)
    tagged = course.of(*_TAGGED)
    # Readers' dictionaries are more like Wiktionary than WordNet, which has six times the lessons.
    rounds = [tagged, tagged[course.dictionaries[tagged] == WIKTIONARY]]
    plan = Plan("alone", rounds, recipe.student_minutes, 1.7e-4, _tokens_a_step(course, 26_000))
    return _fit_answers(student, course, plan, work)


def _teacher(course: Course, base: str, minutes: float, work: Path) -> Network:
    plan = Plan("teacher", [course.of(*_TAGGED)], minutes, 4e-5, _tokens_a_step(course, 26_000))
    return _fit_answers(_network(base, 0.1, course), course, plan, work)


def _fit_answers(network: Network, course: Course, plan: Plan, work: Path) -> Network:
    def loss(own: Network, batch: Batch) -> Tensor:
        return losses.answer_loss(losses.log_odds(*encode(own, course, batch), own.bias, batch), batch)

    fit(network, loss, course, plan, work)
    tqdm.write(f"{plan.name}: {dev_scores(network, course)}")
    return network.eval()


@torch.no_grad()
def _vectors(teacher: Network, course: Course) -> dict[str, Tensor]:
    vectors = {"bias": teacher.bias.detach()}
    teacher, texts_a_step = fast_copy(teacher, course), _tokens_a_step(course, 64_000) // 40
    for name, encode_some, count in [
        ("definitions", course.definitions, len(course.lessons.definitions)),
        ("contexts", course.contexts, len(course.lessons.source)),
    ]:
        parts = np.array_split(np.arange(count), -(-count // texts_a_step))
        vectors[name] = torch.cat(
            [encode_some(teacher, part).half() for part in tqdm(parts, f"teacher's {name}", mininterval=10)]
        )
    return vectors


def _student(course: Course, taught: dict[str, Tensor], recipe: Recipe, work: Path) -> Network:
    student = _network(recipe.student, 0.0, course)
    widen = torch.nn.Linear(student.bert.config.hidden_size, taught["contexts"].shape[1]).to(course.device)
    centre = taught["definitions"].mean(dim=0, dtype=torch.float32)

    def loss(own: torch.nn.ModuleList, batch: Batch) -> Tensor:
        network, widening = own
        ours = encode(network, course, batch)
        theirs = (
            taught["contexts"][course.put(batch.lessons)],
            taught["definitions"][course.put(batch.senses)],
        )
        scores = losses.log_odds(*ours, network.bias, batch)
        # A whole vector teaches far more than its cosines with a dozen candidates.
        widened = widening(torch.cat(ours).to(widening.weight.dtype)).float()
        imitation = 1 - cosine_similarity(widened, torch.cat(theirs).float() - centre).mean()
        return (
            losses.teacher_loss(scores, losses.log_odds(*theirs, taught["bias"], batch), batch)
            + _ANSWER_WEIGHT * losses.answer_loss(scores, batch)
            + _IMITATION_WEIGHT * imitation
        )

    lessons = course.of(*_TAGGED, Source.UNTAGGED_TEXT)
    plan = Plan("student", [lessons], recipe.student_minutes, 4e-4, _tokens_a_step(course, 80_000))
    fit(torch.nn.ModuleList([student, widen]), loss, course, plan, work)
    tqdm.write(f"{plan.name}: {dev_scores(student, course)}")
    return student
