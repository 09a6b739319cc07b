// The mention ranker of Klemen and Žitnik (2022) on word2vec or fastText.
(import 'training.libsonnet').until_no_gain(rate=1e-3, epochs=30) + {
  model+: { type: 'mention_ranker', hidden_size: 1024, dropout: 0.4 },
}
