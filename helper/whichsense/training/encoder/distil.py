"""The student learns from tagged lessons, and then, if it has a teacher, from their joint answers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from whichsense.training._sources import BASE_MODEL
from whichsense.training.encoder import losses, syllabus
from whichsense.training.encoder.batches import Batch, Course
from whichsense.training.encoder.fit import Plan, dev_scores, encode, fast_copy, fit, save_whole
from whichsense.training.encoder.lessons import WIKTIONARY, Array, Lessons, Source
from whichsense.training.encoder.network import Network

_ANSWER_WEIGHT = 0.5
_CUT_SHARE = 0.75
_TEACHERS_USES_A_SENSE = 4


@dataclass(frozen=True)
class Recipe:
    """Both models must have the base model's vocabulary."""

    teacher: str | None = None
    student: str = BASE_MODEL
    teacher_minutes: float = 54
    student_minutes: float = 94
    distil_minutes: float = 24


def distil(lessons: Lessons, recipe: Recipe, work: Path) -> Network:
    """The trained student. Finished stages are read back from `work`."""
    torch.manual_seed(0)
    # cuDNN plans attention anew for each shape, and ours change at every step.
    torch.backends.cuda.enable_cudnn_sdp(False)
    student = _alone("alone", recipe.student, recipe.student_minutes, lessons, work)
    if recipe.teacher:
        fewer = lessons if torch.cuda.is_available() else syllabus.thinned(lessons, _TEACHERS_USES_A_SENSE)
        teacher = _alone("teacher", recipe.teacher, recipe.teacher_minutes, fewer, work)
        _follow(student, teacher, lessons, recipe.distil_minutes, work)
    return student.cpu().eval()


def _course(lessons: Lessons) -> Course:
    return Course(lessons, torch.device("cuda" if torch.cuda.is_available() else "cpu"))


def _tokens(on_cpu: int) -> int:
    return 8 * on_cpu if torch.cuda.is_available() else on_cpu


def _alone(name: str, base: str, minutes: float, lessons: Lessons, work: Path) -> Network:
    is_cut = np.random.default_rng(0).random(len(lessons.source)) < _CUT_SHARE
    course = _course(syllabus.cut(lessons, is_cut & (lessons.source == Source.TAGGED_TEXT), 12, 10))
    network = Network(base).to(course.device)
    network.bert.embeddings.word_embeddings.requires_grad_(False)
    if course.device.type == "cpu":
        # The fused kernel is the slower one on a CPU.
        network.bert.set_attn_implementation("eager")

    def loss(own: Network, batch: Batch) -> Tensor:
        return losses.answer_loss(losses.log_odds(*encode(own, course, batch), own.bias, batch), batch)

    tagged = course.of(Source.TAGGED_TEXT, Source.EXAMPLE)
    # Readers' dictionaries are more like Wiktionary than WordNet, which has six times the lessons.
    rounds = [tagged, tagged[course.dictionaries[tagged] == WIKTIONARY]]
    # Wider and deeper networks need smaller steps.
    config = network.bert.config
    rate = 1.7e-4 * (384 / config.hidden_size) * (6 / config.num_hidden_layers) ** 0.4
    _train(network, loss, course, Plan(name, rounds, minutes, rate, _tokens(4_000)), work)
    return network


def _follow(student: Network, teacher: Network, lessons: Lessons, minutes: float, work: Path) -> None:
    """The two err on different words, so their mean score is a better guide than the teacher's alone."""
    course = _course(syllabus.cut(lessons, lessons.source < Source.DEV_SEMEVAL, 11, 9))
    chosen, senses = syllabus.to_distil(course, _tokens(5_000_000))
    chosen.sort()
    file = work / "joint-vectors.pt"
    if not file.exists():
        both = [fast_copy(each, course).eval() for each in (student, teacher)]
        vectors = [_joint(both, course.contexts, chosen), _joint(both, course.definitions, senses)]
        save_whole(vectors, file)
    contexts, definitions = torch.load(file, course.device)
    bias = (student.bias + teacher.bias).detach() / 2

    def loss(own: Network, batch: Batch) -> Tensor:
        scores = losses.log_odds(*encode(own, course, batch), own.bias, batch)
        taught = losses.log_odds(
            contexts[course.put(chosen.searchsorted(batch.lessons))],
            definitions[course.put(senses.searchsorted(batch.senses))],
            bias,
            batch,
        )
        return losses.teacher_loss(scores, taught, batch) + _ANSWER_WEIGHT * losses.answer_loss(scores, batch)

    _train(student, loss, course, Plan("distilled", [chosen], minutes, 1e-4, _tokens(4_000)), work)


@torch.no_grad()
def _joint(networks: list[Network], encode_some: Callable[[Network, Array], Tensor], texts: Array) -> Tensor:
    """The networks' vectors end to end, so that a cosine is the mean of theirs."""
    parts = tqdm(np.array_split(texts, -(-len(texts) // _tokens(100))), "joint answers", mininterval=10)
    rows = [torch.cat([encode_some(each, part) for each in networks], dim=1).half() for part in parts]
    return torch.cat(rows).mul_(len(networks) ** -0.5)


def _train(
    network: Network, loss: Callable[[Network, Batch], Tensor], course: Course, plan: Plan, work: Path
) -> None:
    fit(network, loss, course, plan, work)
    tqdm.write(f"{plan.name}: {dev_scores(network, course)}")
