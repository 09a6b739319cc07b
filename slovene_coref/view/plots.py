"""Figures of Klemen and Žitnik (2022). The suffix of a path chooses the kind of image."""

from collections import Counter
from pathlib import Path
from typing import Any

from slovene_coref.errors import InputError
from slovene_coref.extras import require_extra
from slovene_coref.scoring.statistics import Statistics

_LAST_BAR = 30  # longer chains and distances share it


def plot(statistics: Statistics, path: Path) -> None:
    """The distributions of a corpus: Figures 3 and 4."""
    figure = new_figure(path, width=11, height=7)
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


def plot_weights(models: dict[str, dict[str, float]], path: Path) -> None:
    """The weights of linear models, feature by feature: Figure 8."""
    features = list({feature: None for weights in models.values() for feature in weights})
    figure = new_figure(path, width=7, height=1 + 0.35 * len(features))
    axes = figure.subplots()
    thickness = 0.8 / len(models)
    for index, (name, weights) in enumerate(models.items()):
        places = [features.index(feature) - 0.4 + index * thickness for feature in weights]
        axes.barh(places, list(weights.values()), thickness, align="edge", label=name)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_yticks(range(len(features)), features)
    axes.set(xlabel="weight")
    axes.invert_yaxis()
    axes.legend()
    figure.savefig(path)


def new_figure(path: Path, width: float, height: float) -> Any:
    require_extra("plot", "a plot")
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, height), layout="constrained")
    if path.suffix[1:].lower() not in figure.canvas.get_supported_filetypes():
        raise InputError("the name of a plot must end in .png, .svg or .pdf", path.name)
    return figure
