import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Batch, Instance, Token, Vocabulary
from allennlp.data.fields import TextField
from transformers import AutoConfig, AutoModel, AutoTokenizer, CamembertTokenizer

from slovene_coref import InputError
from slovene_coref.token_embedders.segmented_transformer import SegmentedTransformerEmbedder
from slovene_coref.token_embedders.segmented_transformer_indexer import SegmentedTransformerIndexer

BERT = "fixtures/encoders/bert"
WORDS = ["Eva", "Mlakar", "je", "zmagala", "v", "Planici"]


@pytest.fixture(scope="module")
def camembert(tmp_path_factory):
    """SloBERTa's architecture and kind of tokenizer."""
    folder = tmp_path_factory.mktemp("camembert")
    special = ["<s>NOTUSED", "<pad>", "</s>NOTUSED", "<unk>", "<s>", "</s>", "<mask>"]
    pieces = [*special, "▁", *sorted(set("".join(WORDS)))]
    CamembertTokenizer(vocab=[(piece, -1.0) for piece in pieces]).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    config = AutoConfig.for_model("camembert", vocab_size=50, num_hidden_layers=2, **sizes)
    AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(params=["bert", "xlmr", "camembert"])
def encoder(request, camembert):
    return camembert if request.param == "camembert" else f"fixtures/encoders/{request.param}"


def embed(embedder, indexer, *documents):
    fields = [TextField(list(map(Token, words)), {"pieces": indexer}) for words in documents]
    batch = Batch([Instance({"text": field}) for field in fields])
    batch.index_instances(Vocabulary())
    return embedder(**batch.as_tensor_dict()["text"]["pieces"])


def test_a_word_is_the_mean_of_its_pieces_in_the_plain_model(encoder):
    pieces = AutoTokenizer.from_pretrained(encoder)(" ".join(WORDS), return_tensors="pt")
    states = AutoModel.from_pretrained(encoder, dtype=torch.float32)(**pieces).last_hidden_state[0]
    expected = [states[slice(*pieces.word_to_tokens(i))].mean(dim=0) for i in range(len(WORDS))]

    embedder = SegmentedTransformerEmbedder(encoder, precision="float32").eval()
    (actual,) = embed(embedder, SegmentedTransformerIndexer(encoder), WORDS)
    torch.testing.assert_close(actual, torch.stack(expected), atol=1e-5, rtol=0)


@pytest.mark.parametrize("overlap", [0, 4])
def test_a_long_document_is_the_same_in_any_batch(encoder, overlap):
    embedder = SegmentedTransformerEmbedder(encoder).eval()
    indexer = SegmentedTransformerIndexer(encoder, max_pieces=32, overlap=overlap)
    (alone,) = embed(embedder, indexer, WORDS * 100)
    _, together, _ = embed(embedder, indexer, [], WORDS * 100, WORDS * 120)
    assert len(alone) == 600
    assert torch.equal(alone, together[:600])


def test_gradients_reach_every_window_of_a_long_document():
    embedder = SegmentedTransformerEmbedder(BERT, dropout=0, precision="float32")
    indexer = SegmentedTransformerIndexer(BERT, max_pieces=4)

    def gradient(words):
        embedder.zero_grad()
        embed(embedder, indexer, words)[..., 0].sum().backward()
        return embedder.encoder.embeddings.position_embeddings.weight.grad

    torch.testing.assert_close(gradient(["Pl"] * 20), 20 * gradient(["Pl"]), atol=1e-3, rtol=1e-4)


def test_a_frozen_encoder_learns_only_its_mix_of_layers():
    embedder = SegmentedTransformerEmbedder(BERT, layers=[0, 2], train_parameters=False).train()
    indexer = SegmentedTransformerIndexer(BERT)
    vectors = embed(embedder, indexer, WORDS)
    assert torch.equal(vectors, embed(embedder, indexer, WORDS))
    vectors.square().sum().backward()
    learning = {name for name, weights in embedder.named_parameters() if weights.grad is not None}
    assert learning == {"mix.gamma", "mix.scalar_parameters.0", "mix.scalar_parameters.1"}


def test_layers_above_the_mix_are_left_out_and_change_nothing():
    indexer = SegmentedTransformerIndexer(BERT)
    whole, cut = (
        SegmentedTransformerEmbedder(BERT, layers=layers, precision="float32").eval()
        for layers in ([2], [1])
    )
    whole.layers = [1]
    assert len(cut.encoder.encoder.layer) == 1
    assert torch.equal(embed(cut, indexer, WORDS), embed(whole, indexer, WORDS))


def test_bf16_returns_float32_close_to_the_exact_result():
    indexer = SegmentedTransformerIndexer(BERT)
    exact, rounded = (
        embed(SegmentedTransformerEmbedder(BERT, precision=precision).eval(), indexer, WORDS)
        for precision in ("float32", "bf16")
    )
    assert not torch.equal(exact, rounded)
    torch.testing.assert_close(exact, rounded, atol=0.05, rtol=0)


def test_inference_in_bf16_gives_what_autocast_gives_and_follows_the_weights(encoder):
    indexer = SegmentedTransformerIndexer(encoder)
    embedder = SegmentedTransformerEmbedder(encoder, precision="bf16").eval()
    for _ in range(2):
        expected = embed(embedder, indexer, WORDS)
        with torch.no_grad():
            assert torch.equal(embed(embedder, indexer, WORDS), expected)
        embedder.load_state_dict({name: 2 * w for name, w in embedder.state_dict().items()})


def test_wrong_settings_are_named():
    with pytest.raises(ConfigurationError, match="'layers' must lie between 0 and 2"):
        SegmentedTransformerEmbedder(BERT, layers=[12])
    with pytest.raises(InputError, match="cannot load the encoder 'no/such/folder'"):
        SegmentedTransformerIndexer("no/such/folder")
    with pytest.raises(ConfigurationError, match="'max_pieces' is over the encoder's 512"):
        indexer = SegmentedTransformerIndexer(BERT, max_pieces=600)
        embed(SegmentedTransformerEmbedder(BERT), indexer, ["je"] * 550)


def test_a_frozen_encoder_can_read_each_training_document_once():
    indexer = SegmentedTransformerIndexer(BERT)
    embedder = SegmentedTransformerEmbedder(BERT, train_parameters=False, cache_vectors=True)
    expected = embed(embedder.eval(), indexer, WORDS[:2], WORDS)
    passes = []
    embedder.encoder.register_forward_hook(lambda *_: passes.append(1))
    embed(embedder.train(), indexer, WORDS[:2])
    for _ in range(2):
        assert torch.equal(embed(embedder, indexer, WORDS[:2], WORDS), expected)
    assert len(passes) == 2
