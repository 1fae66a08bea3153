"""The student learns from the tagged lessons, or from a teacher that did and can answer any lesson."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from whichsense.training._sources import BASE_MODEL
from whichsense.training.encoder import imitation, losses, syllabus
from whichsense.training.encoder.answers import Answers
from whichsense.training.encoder.batches import Batch, Course
from whichsense.training.encoder.fit import Plan, dev_scores, encode, fit, scores
from whichsense.training.encoder.lessons import Lessons, Source
from whichsense.training.encoder.network import Network
from whichsense.training.encoder.restore import restore

_ANSWER_WEIGHT = 0.5
_IMITATION_WEIGHT = 0.35
_TAGGED = (Source.TAGGED_TEXT, Source.EXAMPLE)
_HAS_GPU = torch.cuda.is_available()
_DEVICE = torch.device("cuda" if _HAS_GPU else "cpu")
# A processor is given so many minutes for each of a GPU's.
_PATIENCE = 1 if _HAS_GPU else 30


@dataclass(frozen=True)
class Recipe:
    """Both models must have the base model's vocabulary."""

    teacher: str | None = None
    student: str = BASE_MODEL
    teacher_minutes: float = 5 * _PATIENCE
    answer_minutes: float = 4 * _PATIENCE
    distil_minutes: float = 12 * _PATIENCE
    student_minutes: float | None = None
    """Of training alone, which only a student without a teacher needs."""


def distil(lessons: Lessons, recipe: Recipe, work: Path) -> Network:
    """The trained student. Finished stages are read back from `work`."""
    torch.manual_seed(0)
    # cuDNN plans attention anew for each shape, and ours change at every step.
    torch.backends.cuda.enable_cudnn_sdp(False)
    lessons, student = syllabus.cut(lessons), _network(recipe.student)
    if recipe.student_minutes or not recipe.teacher:
        _alone("alone", student, recipe.student_minutes or 3 * _PATIENCE, lessons, work)
    if recipe.teacher:
        teacher = _network(recipe.teacher)
        # Its second segment was never meant as a mark, and starts by doing no harm.
        segments = teacher.bert.embeddings.token_type_embeddings.weight.data
        segments[1] = segments[0]
        _alone("teacher", teacher, recipe.teacher_minutes, lessons, work)
        _follow(student, teacher, Course(lessons, _DEVICE), recipe, work)
    return student.cpu().eval()


def _network(base: str) -> Network:
    network = restore(Path(base)) if Path(base, "encoder.onnx").exists() else Network(base)
    if not _HAS_GPU:
        # The fused kernel is the slower one on a CPU.
        network.bert.set_attn_implementation("eager")
    return network.to(_DEVICE)


def _alone(name: str, network: Network, minutes: float, lessons: Lessons, work: Path) -> None:
    course = Course(syllabus.one_dictionary(lessons), _DEVICE)
    tagged = course.of(*_TAGGED)
    tagged = tagged[course.lessons.choice_sizes[lessons.choice[tagged]] > 1]

    def loss(own: Network, batch: Batch) -> Tensor:
        return losses.answer_loss(scores(own, course, batch), batch)

    # The tagged lessons are too few to move only some words' embeddings without harm.
    network.bert.embeddings.word_embeddings.requires_grad_(False)
    # Wider and deeper networks need smaller steps.
    config = network.bert.config
    rate = 1.7e-4 * (384 / config.hidden_size) * (6 / config.num_hidden_layers) ** 0.5
    _train(network, loss, course, Plan(name, [tagged], minutes, rate), work)


def _follow(student: Network, teacher: Network, course: Course, recipe: Recipe, work: Path) -> None:
    answers = Answers(teacher, course, recipe.answer_minutes, work / "answers.pt")
    config = student.bert.config
    student.vector_map = imitation.new_map(config.hidden_size, teacher.bert.config.hidden_size)
    student.requires_grad_().to(_DEVICE)
    imitations = [imitation.Imitation(config.vocab_size, student.vector_map.data) for _ in range(2)]

    def loss(own: Network, batch: Batch) -> Tensor:
        ours, theirs = encode(own, course, batch), answers.of(batch)
        said = losses.log_odds(*ours, own.bias, batch)
        taught = losses.log_odds(*theirs, teacher.bias.detach(), batch)
        value = losses.teacher_loss(said, taught, batch) + _ANSWER_WEIGHT * losses.answer_loss(said, batch)
        for each, vectors, models, words in zip(
            imitations, ours, theirs, course.headwords(batch), strict=True
        ):
            value += _IMITATION_WEIGHT * each.loss(vectors, models, words, own.vector_map)
        return value

    tagged = np.intersect1d(answers.lessons, course.of(*_TAGGED))
    rounds = [answers.lessons, np.union1d(tagged, syllabus.evened(answers.lessons, answers.favourites))]
    # A GPU's batches are twenty times larger, and bear larger steps.
    rate = 4e-4 if _HAS_GPU else 1.2e-4
    _train(student, loss, course, Plan("distilled", rounds, recipe.distil_minutes, rate), work)


def _train(
    network: Network, loss: Callable[[Network, Batch], Tensor], course: Course, plan: Plan, work: Path
) -> None:
    fit(network, loss, course, plan, work)
    tqdm.write(f"{plan.name}: {dev_scores(network, course)}")
