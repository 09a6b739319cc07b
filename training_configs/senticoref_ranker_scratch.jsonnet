// The ranker on word vectors that start at random: a minute's run, for comparing options.
local corpora = import 'parts/corpora.libsonnet';

corpora.senticoref + {
  model: {
    type: 'mention_ranker',
    hidden_size: 128,
    text_field_embedder: { token_embedders: { tokens: { type: 'embedding', embedding_dim: 50 } } },
  },
  data_loader: { batch_size: 1, shuffle: true },
  trainer: {
    num_epochs: 4,
    validation_metric: '+conll_per_document',
    optimizer: { type: 'fused_adamw', lr: 3e-3 },
  },
}
