import torch

from slovene_coref.document import Document
from slovene_coref.modules.sentence_linker import SentenceLinker
from slovene_coref.modules.sentence_lstm import SentenceLstm
from slovene_coref.text.tokens import Tokens


def test_each_sentence_is_read_on_its_own():
    torch.manual_seed(0)
    module, embeddings = SentenceLstm(3, 2, layers=2), torch.randn(6, 3)
    alone = torch.cat([module.lstm(sentence)[0] for sentence in embeddings.split([2, 3, 1])])
    torch.testing.assert_close(module(embeddings, torch.tensor([0, 0, 2, 2, 2, 3])), alone)


def test_equations_2_to_5_step_by_step():
    torch.manual_seed(0)
    linker, embeddings = SentenceLinker(3, 8, feature_size=2, dropout=0), torch.randn(6, 3)
    tokens = Tokens.of(Document.from_sentences([["a", "b"], ["c", "d", "e"], ["f"]]))

    pooled = [linker.word_lstm.lstm(words)[0].amax(dim=0) for words in embeddings.split([2, 3, 1])]
    s = linker.sentence_lstm(torch.stack(pooled))[0]
    distance = linker.from_distance(linker.distance.weight[2])
    f = linker.output((linker.from_later(s[2]) + linker.from_earlier(s[0]) + distance).relu())

    matrix = linker(embeddings, tokens)
    torch.testing.assert_close(matrix[2, 0], f)
    torch.testing.assert_close(matrix[0, 2], f)
