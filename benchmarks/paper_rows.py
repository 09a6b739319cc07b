"""Tables 4 to 10 of Klemen and Žitnik (2022): how each row is run, and the paper's figure."""

from dataclasses import dataclass, field

WORDS = "model.text_field_embedder.token_embedders.words"
TRANSFORMER = "model.text_field_embedder.token_embedders.transformer"
FROZEN = {f"{TRANSFORMER}.train_parameters": False, f"{TRANSFORMER}.cache_vectors": True}
ALL_LAYERS = {f"{TRANSFORMER}.layers": list(range(1, 13))}


@dataclass(frozen=True)
class Row:
    config: str
    scored_on: str
    paper: float
    variant: str = ""
    overrides: dict[str, object] = field(default_factory=dict)

    @property
    def trained_on(self) -> str:
        return self.config.split("_")[0]

    @property
    def is_cross_validated(self) -> bool:
        return self.scored_on == "coref149" and self.trained_on != "senticoref"

    @property
    def run(self) -> str:
        return f"{self.config}_{self.variant}" if self.variant else self.config

    @property
    def predictions(self) -> str:
        home = "coref149" if self.trained_on == "coref149" else "senticoref"
        return self.run + f".{self.scored_on}" * (self.scored_on != home) + ".given.jsonl"


def _models(trained_on: str, scored_on: str, *figures: float) -> list[Row]:
    rankers = [
        f"ranker_{name}" for name in ("word2vec", "fasttext", "elmo", "mbert", "crosloengual")
    ]
    models = ["each_in_own", "all_in_one", "linear", *rankers][-len(figures) :]
    rows = zip(models, figures, strict=True)
    return [Row(f"{trained_on}_{model}", scored_on, figure) for model, figure in rows]


def _widths(corpus: str, vectors: str, *figures: float) -> list[Row]:
    config = f"{corpus}_ranker_{vectors}"
    return [
        Row(config, corpus, figure)
        if width == 100
        else Row(config, corpus, figure, str(width), {f"{WORDS}.embedding_dim": width})
        for width, figure in zip((50, 100, 300), figures, strict=True)
    ]


def _ablation(embedder: str, paper: float, variant: str = "", overrides: dict | None = None) -> Row:
    return Row(f"senticoref_ranker_{embedder}", "senticoref", paper, variant, overrides or {})


TABLES = {
    4: _models("coref149", "coref149", 0.417, 0.376, 0.678, 0.525, 0.473, 0.594, 0.787, 0.788),
    5: _models("senticoref", "senticoref", 0.305, 0.350, 0.620, 0.690, 0.768, 0.828, 0.900, 0.922),
    6: _widths("coref149", "word2vec", 0.483, 0.525, 0.486)
    + _widths("coref149", "fasttext", 0.494, 0.473, 0.477),
    7: _widths("senticoref", "word2vec", 0.679, 0.690, 0.721)
    + _widths("senticoref", "fasttext", 0.761, 0.768, 0.777),
    8: _models("senticoref", "coref149", 0.560, 0.578, 0.686, 0.757, 0.823, 0.869)
    + _models("both", "coref149", 0.652, 0.615, 0.704, 0.790, 0.843, 0.864),
    9: _models("coref149", "senticoref", 0.623, 0.462, 0.352, 0.535, 0.710, 0.743)
    + _models("both", "senticoref", 0.623, 0.673, 0.771, 0.840, 0.895, 0.897),
    10: [
        _ablation("elmo", 0.812, "segments", {f"{WORDS}.by_sentence": False}),
        _ablation("elmo", 0.819, "frozen", {f"{WORDS}.trainable": False}),
        _ablation("mbert_frozen", 0.810),
        _ablation("crosloengual", 0.825, "frozen", FROZEN),
        _ablation("mbert", 0.901, "all_layers", ALL_LAYERS),
        _ablation("crosloengual", 0.910, "all_layers", ALL_LAYERS),
    ],
}
