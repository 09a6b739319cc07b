// The baseline of Le et al. (2019): the higher-order model on frozen embeddings, joined as in
// equation 1. The paper gives no sizes or schedule, so these follow Lee et al. (2018).
local env = import 'env.libsonnet';
local higher_order = import 'higher_order.libsonnet';
local training = import 'training.libsonnet';

local embedder(name, indexer, embedder) = {
  dataset_reader+: { token_indexers+: { [name]: indexer } },
  model+: { text_field_embedder+: { token_embedders+: { [name]: embedder } } },
};

local characters = embedder(
  'characters',
  { type: 'characters', min_padding_length: 5 },
  {
    type: 'character_encoding',
    embedding: { embedding_dim: 8, vocab_namespace: 'token_characters' },
    encoder: { type: 'cnn', embedding_dim: 8, num_filters: 50, ngram_filter_sizes: [3, 4, 5] },
  }
);

local baseline(language) =
  local address = 'https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.%s.300.bin.gz';
  local vectors = { type: 'fasttext', vectors: env('FASTTEXT', address % language), trainable: false };
  embedder('static', { type: 'fasttext' }, vectors)
  + characters
  + higher_order.published
  + training.until_no_gain(rate=1e-3, epochs=150, patience=10)
  + { trainer+: { validation_metric: '+conll', grad_norm: 5.0 } };

{
  elmo(language): baseline(language) + embedder(
    'elmo',
    { type: 'elmo_coref' },
    { type: 'elmo_coref', model: env('ELMO', 'data/elmo_' + language), trainable: false }
  ),

  rubert:
    local encoder = {
      type: 'segmented_transformer',
      model_name: env('COREF_ENCODER', 'DeepPavlov/rubert-base-cased'),
    };
    baseline('ru') + embedder(
      'transformer',
      encoder { max_pieces: 512 },
      encoder { layers: [1, 6, 12], train_parameters: false }
    ),
}
