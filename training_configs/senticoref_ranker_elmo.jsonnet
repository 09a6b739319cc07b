local corpora = import 'parts/corpora.libsonnet';
local training = import 'parts/training.libsonnet';
local embedders = import 'parts/word_embedders.libsonnet';

corpora.senticoref
+ embedders.elmo({ lstm_size: 512 })
+ training.until_no_gain(rate=1e-3, epochs=30)
+ {
  model+: { type: 'mention_ranker', hidden_size: 512, dropout: 0.6 },
  trainer+: { optimizer+: { parameter_groups: [[['\\._elmo_lstm\\.'], { lr: 1e-4 }]] } },
}
