import re
from pathlib import Path
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.training import GradientDescentTrainer, TrainerCallback

from slovene_coref.extras import require_extra
from slovene_coref.training.sentence_links import SENTENCE_LINKS, gold_links
from slovene_coref.view.sentence_matrix import draw_matrices


@TrainerCallback.register("draw_sentence_links")
class DrawSentenceLinks(TrainerCallback):
    """Draws `scrb`'s matrix beside the gold one for the first dev `documents` of each epoch.

    The images are `sentence_links/epoch_N/ID.png` in the run's folder.
    """

    def __init__(self, serialization_dir: str, documents: int = 4) -> None:
        super().__init__(serialization_dir)
        require_extra("plot", "'draw_sentence_links'")
        self.documents = documents
        self._drawn = 0

    def on_batch(
        self,
        trainer: GradientDescentTrainer,
        batch_inputs: list[dict[str, Any]],
        batch_outputs: list[dict[str, Any]],
        batch_metrics: dict[str, Any],
        epoch: int,
        batch_number: int,
        is_training: bool,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        if is_training or not is_primary:
            return
        folder = Path(self.serialization_dir, SENTENCE_LINKS, f"epoch_{epoch}")
        folder.mkdir(parents=True, exist_ok=True)
        (inputs,), (outputs,) = batch_inputs, batch_outputs
        for tokens, answer in zip(inputs["tokens"], outputs["document"], strict=True):
            if SENTENCE_LINKS not in answer.extra:
                raise ConfigurationError("'draw_sentence_links' needs the 'scrb' model")
            if self._drawn < self.documents and len(tokens):
                self._drawn += 1
                name = re.sub(r"[^\w.]+", "-", answer.id) or self._drawn
                gold, predicted = gold_links(tokens.document), answer.extra[SENTENCE_LINKS]
                draw_matrices({"gold": gold, "predicted": predicted}, folder / f"{name}.png")

    def on_epoch(self, *args: Any, **kwargs: Any) -> None:
        self._drawn = 0
