// The mention ranker of Klemen and Žitnik (2022) on a tuned transformer.
(import 'training.libsonnet').fine_tune(
  epochs=4, encoder_rate=5e-5, head_rate=5e-4, metric='+conll_per_document'
) + {
  model+: { type: 'mention_ranker', hidden_size: 1024, dropout: 0.2, loss: 'marginal' },
  trainer+: { callbacks: [{ type: 'trim_memory' }] },
}
