"""Training the classic methods and reproducing the paper's tables, on a miniature data folder."""

import gzip
import io
import json
import tarfile
from itertools import count

import numpy as np
import pytest

from whichsense.corpora.document import is_held_out
from whichsense.evaluation import paper
from whichsense.ranking.methods import model_file
from whichsense.ranking.methods.collocations import ANYWHERE, Counts
from whichsense.ranking.methods.feature_vectors import View, log_ratios
from whichsense.ranking.methods.word_pairs import WordPairs
from whichsense.training import collocation, overlap, word_pairs

SLOPE, FIRM = "bank%1:17:01::", "bank%1:14:00::"
TEXT = (
    f"The river {SLOPE} slopes . A savings {FIRM} lends money . We run%2:38:00:: fast%4:02:01:: big%3:00:01::"
)


def semcor_document(text):
    words = []
    for token in text.split():
        word, _, sense = token.partition("%")
        words.append(f'<wf lemma="{word}" lexsn="{sense}">{word}</wf>' if sense else f"<wf>{word}</wf>")
    return f"<context><p>{''.join(words)}</p></context>"


def write_tar(path, mode, files):
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))


def name(held_out):
    return next(each for each in (f"brown1/{n}.xml" for n in count()) if is_held_out(each) == held_out)


@pytest.fixture
def data(home, tmp_path):
    texts = {name(False): f"{TEXT} . " * 6, name(True): f"{TEXT} . A secret {FIRM}"}
    write_tar(tmp_path / "semcor.tar.xz", "w:xz", {key: semcor_document(text) for key, text in texts.items()})
    word = '<word text="{}" sense="{}" break_level="SPACE_BREAK"/>'.format
    words = word("muddy", "") + word("bank", "x")
    write_tar(tmp_path / "noad-masc/masc.tar.gz", "w:gz", {name(False): f"<doc>{words}</doc>"})
    (tmp_path / "noad-masc/manual_map.txt").write_text(f"x\t{SLOPE}\n")
    (tmp_path / "wikipedia-en").mkdir()
    article = {"title": "Farm", "text": "Geese eat the grass.\nDucks eat grass.\nBanks lend money.\n" * 3}
    (tmp_path / "wikipedia-en/0.jsonl.gz").write_bytes(gzip.compress(json.dumps(article).encode()))
    return tmp_path


@pytest.fixture
def trained(data, monkeypatch):
    def train(module):
        monkeypatch.setattr(module, "FILE", data / "model.npz")
        module.train(data)
        return model_file.load(module.FILE, module.FORMAT)

    return train


def test_overlap_learns_that_valid_senses_overlap_more(trained):
    model = trained(overlap)
    just_left = int(model["reach"])
    assert model["unweighted"][just_left, 1] > model["unweighted"][just_left, 0]


def test_exported_table_agrees_with_scikit_learn():
    chance = np.random.default_rng(0)
    vectors = np.column_stack([chance.integers(0, 4, 300), chance.integers(0, 9, (300, 40))]).astype(np.uint8)
    sample = overlap.balance(overlap.Examples(vectors, chance.random(300) < 0.25), chance)
    assert sample.valid.mean() == 0.5
    view = View(-3, 5, 8)
    fitted = overlap.fit(sample, view)
    invalid, valid = fitted.predict_log_proba(view.of(vectors)).T
    np.testing.assert_allclose(log_ratios(overlap.export(fitted), view.of(vectors)), valid - invalid)


def test_collocations_are_counted_on_training_documents_only(trained):
    counts = Counts(trained(collocation)).of([SLOPE, FIRM], [ANYWHERE, "river _", "muddy _", "secret _"])
    assert counts.tolist() == [[7, 6, 1, 0], [6, 0, 0, 0]]


def test_word_pairs_are_of_base_forms_within_a_paragraph(trained):
    arrays = trained(word_pairs)
    pairs = WordPairs(arrays)
    partners = pairs.mixture(pairs.indices(["goose"]), np.ones(1))
    assert arrays["words"][partners > 0].tolist() == ["eat", "grass"]


def test_tied_senses_share_a_tier():
    assert paper.tiers(np.array([0.1 + 0.2, -1.0, 0.3, 2.0])).tolist() == [1, 2, 1, 0]


def test_report_sets_measurements_beside_the_papers(data, monkeypatch):
    monkeypatch.setattr(paper, "_FOLDS", 2)
    rows = [
        line.strip("| ").split(" | ") for line in paper.report(data).splitlines() if "| -1 to 1 |" in line
    ]
    pairs, ranks, sizes = rows
    assert (pairs[2], ranks[2], sizes[2]) == ("64.1 (3.0)", "57.0", "3.66 (3.95)")
    assert float(pairs[1].split()[0]) > 50
    blind, top_tier, top_two = float(ranks[5]), float(ranks[1]), float(ranks[3])
    assert 0 < blind <= top_tier <= top_two
