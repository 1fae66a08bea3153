"""The student learns from tagged lessons, and then, if it has a teacher, from their joint answers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from whichsense.ranking.encoder_input import PAD
from whichsense.training._sources import BASE_MODEL
from whichsense.training.encoder import imitation, losses, syllabus
from whichsense.training.encoder.answers import Answers
from whichsense.training.encoder.batches import Batch, Course
from whichsense.training.encoder.fit import Plan, dev_scores, encode, fit, scores
from whichsense.training.encoder.lessons import WIKTIONARY, Array, Lessons, Source
from whichsense.training.encoder.network import Network
from whichsense.training.encoder.restore import restore

_ANSWER_WEIGHT = 0.5
_IMITATION_WEIGHT = 0.5
_CUT_SHARE = 0.75
# On a CPU the teacher learns more from further lessons than from its lowest layers.
_FIXED_LAYERS = 4
_HEADWORD_PLACE = 2


@dataclass(frozen=True)
class Recipe:
    """Both models must have the base model's vocabulary."""

    teacher: str | None = None
    student: str = BASE_MODEL
    teacher_minutes: float = 36
    student_minutes: float = 94
    distil_minutes: float = 43


def distil(lessons: Lessons, recipe: Recipe, work: Path) -> Network:
    """The trained student. Finished stages are read back from `work`."""
    torch.manual_seed(0)
    # cuDNN plans attention anew for each shape, and ours change at every step.
    torch.backends.cuda.enable_cudnn_sdp(False)
    student = _network(recipe.student)
    if recipe.student_minutes:
        _alone("alone", student, recipe.student_minutes, lessons, work)
    if recipe.teacher:
        teacher = _teacher(recipe.teacher)
        _alone("teacher", teacher, recipe.teacher_minutes, lessons, work)
        _follow(student, teacher, lessons, recipe.distil_minutes, work)
    return student.cpu().eval()


def _device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _tokens(on_cpu: int) -> int:
    return 8 * on_cpu if torch.cuda.is_available() else on_cpu


def _network(base: str) -> Network:
    network = restore(Path(base)) if Path(base, "encoder.onnx").exists() else Network(base)
    network.bert.embeddings.word_embeddings.requires_grad_(False)
    if not torch.cuda.is_available():
        # The fused kernel is the slower one on a CPU.
        network.bert.set_attn_implementation("eager")
    return network.to(_device())


def _teacher(base: str) -> Network:
    """Blind to the marks, so that its vector of any token is that token's meaning."""
    teacher = _network(base)
    segments = teacher.bert.embeddings.requires_grad_(False).token_type_embeddings.weight
    segments[1] = segments[0]
    if not torch.cuda.is_available():
        teacher.bert.encoder.layer[:_FIXED_LAYERS].requires_grad_(False)
    return teacher


def _answered(lessons: Lessons, *sources: Source) -> tuple[Course, Array]:
    """A course for learning from answers alone, and its lessons of these sources that have a choice."""
    is_cut = np.random.default_rng(0).random(len(lessons.source)) < _CUT_SHARE
    lessons = syllabus.cut(lessons, is_cut & (lessons.source == Source.TAGGED_TEXT))
    course = Course(syllabus.one_dictionary(lessons), _device())
    chosen = course.of(*sources)
    return course, chosen[course.lessons.choice_sizes[lessons.choice[chosen]] > 1]


def _alone(name: str, network: Network, minutes: float, lessons: Lessons, work: Path) -> None:
    course, tagged = _answered(lessons, Source.TAGGED_TEXT, Source.EXAMPLE)

    def loss(own: Network, batch: Batch) -> Tensor:
        return losses.answer_loss(scores(own, course, batch), batch)

    # Readers' dictionaries are more like Wiktionary than WordNet, which has three times the lessons.
    rounds = [tagged, tagged[course.dictionaries[tagged] == WIKTIONARY]]
    # Wider and deeper networks need smaller steps.
    config = network.bert.config
    rate = 1.7e-4 * (384 / config.hidden_size) * (6 / config.num_hidden_layers) ** 0.4
    tokens = _tokens(4_000 * 384 // config.hidden_size)
    _train(network, loss, course, Plan(name, rounds, minutes, rate, tokens), work)


def _follow(student: Network, teacher: Network, lessons: Lessons, minutes: float, work: Path) -> None:
    is_running_text = np.isin(lessons.source, [Source.TAGGED_TEXT, Source.UNTAGGED_TEXT])
    is_long = lessons.widths.sum(axis=1) > 24
    course = Course(syllabus.cut(lessons, is_running_text & is_long), _device())
    chosen, senses = syllabus.to_distil(course)
    answers = Answers(teacher, student, course, chosen, senses, work)
    config = student.bert.config
    student.vector_map = imitation.new_map(config.hidden_size, teacher.bert.config.hidden_size)
    student.to(course.device)
    of_uses, of_senses = (imitation.Imitation(config.vocab_size, student.vector_map.data) for _ in range(2))
    # Among so many examples the student would forget what running text taught it.
    texts, tagged = _answered(lessons, Source.TAGGED_TEXT)
    draw_revision = texts.endless([tagged], _tokens(2_000), 0)

    def loss(own: Network, batch: Batch) -> Tensor:
        contexts, definitions = encode(own, course, batch)
        ours = losses.log_odds(contexts.vectors, definitions.vectors, own.bias, batch)
        taught, their_contexts, their_definitions = answers.of(batch)
        ids = course.contexts(batch.lessons)[0]
        headwords = course.definitions(batch.senses)[0][:, _HEADWORD_PLACE]
        unlike = of_uses.loss(contexts.tokens, their_contexts.tokens, ids[ids != PAD], own.vector_map)
        unlike += of_senses.loss(definitions.vectors, their_definitions, headwords, own.vector_map)
        revision = draw_revision()
        wrong = losses.answer_loss(ours, batch) + losses.answer_loss(scores(own, texts, revision), revision)
        return losses.teacher_loss(ours, taught, batch) + _ANSWER_WEIGHT * wrong + _IMITATION_WEIGHT * unlike

    _train(student, loss, course, Plan("distilled", [chosen], minutes, 1.2e-4, _tokens(4_000)), work)


def _train(
    network: Network, loss: Callable[[Network, Batch], Tensor], course: Course, plan: Plan, work: Path
) -> None:
    fit(network, loss, course, plan, work)
    tqdm.write(f"{plan.name}: {dev_scores(network, course)}")
