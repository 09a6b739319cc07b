"""The distributions of a corpus, as in Figures 3 and 4 of Klemen and Žitnik (2022)."""

from collections import Counter
from pathlib import Path

from slovene_coref.errors import InputError
from slovene_coref.scoring.statistics import Statistics

_LAST_BAR = 30  # longer chains and distances share it


def plot(statistics: Statistics, path: Path) -> None:
    """The suffix of `path` chooses the kind of image."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise InputError("--plot needs matplotlib: install slovene-coref's 'plot' extra") from None

    figure = Figure(figsize=(11, 7), layout="constrained")
    if path.suffix[1:].lower() not in figure.canvas.get_supported_filetypes():
        raise InputError("the name of a plot must end in .png, .svg or .pdf", path.name)
    (tags, chains), (distances, documents) = figure.subplots(2, 2)

    common = statistics.first_word_tags.most_common()
    tags.bar([tag for tag, _ in common], [count for _, count in common])
    tags.set(xlabel="part of speech of a mention's first word", ylabel="mentions")
    tags.tick_params(axis="x", rotation=45)
    if not common:
        tags.text(0.5, 0.5, "no tags: see --tags", ha="center", transform=tags.transAxes)

    for axes, values, across, up in (
        (chains, statistics.chain_sizes, "mentions in a chain", "chains"),
        (distances, statistics.distances, "mentions between two that follow in a chain", "links"),
    ):
        capped = Counter(min(value, _LAST_BAR) for value in values.elements())
        axes.bar(list(capped), list(capped.values()))
        axes.set(xlabel=across + f" ({_LAST_BAR}: or more)" * (_LAST_BAR in capped), ylabel=up)

    documents.hist(list(statistics.document_sizes.elements()), bins=30)
    documents.set(xlabel="mentions in a document", ylabel="documents")
    figure.savefig(path)
