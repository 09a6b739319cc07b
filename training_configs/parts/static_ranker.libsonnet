// The mention ranker of Klemen and Žitnik (2022) on word2vec or fastText. Its scorer is a quarter
// as wide as theirs, and it takes larger steps, so that a run lasts minutes on a CPU.
(import 'training.libsonnet').until_no_gain(rate=3e-3, epochs=20, batch_size=4) + {
  model+: { type: 'mention_ranker', hidden_size: 256, dropout: 0.2 },
}
