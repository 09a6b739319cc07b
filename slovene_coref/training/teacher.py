import torch
from allennlp.data import Batch
from allennlp.models.archival import load_archive
from allennlp.nn.util import move_to_device
from torch import Tensor

from slovene_coref.errors import InputError
from slovene_coref.text.tokens import Tokens


class Teacher:
    """A trained `detect_and_link` that a smaller one learns from. It reads each document once.

    This is no torch module on purpose: its weights stay out of the student's checkpoints.
    """

    def __init__(self, archive_file: str) -> None:
        archive = load_archive(archive_file)
        self.model = archive.model.eval()
        self._reader = archive.validation_dataset_reader
        self._lessons: dict[tuple[str, ...], tuple[Tensor, Tokens]] = {}

    def lesson(self, tokens: Tokens, device: torch.device) -> tuple[Tensor, Tokens]:
        """The teacher's token states, and the document with gold chains or else the teacher's."""
        if tokens.forms not in self._lessons:
            self._lessons[tokens.forms] = self._read(tokens, device)
        states, labelled = self._lessons[tokens.forms]
        return states.to(device).float(), tokens if tokens.document.annotated else labelled

    @torch.no_grad()
    def _read(self, tokens: Tokens, device: torch.device) -> tuple[Tensor, Tokens]:
        instance = self._reader.text_to_instance(tokens.document)
        if instance["tokens"].metadata.forms != tokens.forms:
            raise InputError("a teacher and its student need the same 'token_style'")
        self._reader.apply_token_indexers(instance)
        batch = Batch([instance])
        batch.index_instances(self.model.vocab)
        text = move_to_device(batch.as_tensor_dict()["text"], device)
        (states,) = self.model.to(device).embed(text, [tokens])
        if not tokens.document.annotated:
            chains = self.model.find_chains(states, tokens)
            tokens = tokens.of_document(tokens.document.with_chains(chains))
        return states.half().cpu(), tokens
