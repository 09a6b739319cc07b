local budgets = import 'parts/budgets.libsonnet';
local corpora = import 'parts/corpora.libsonnet';

corpora.senticoref + budgets.minilm + {
  dataset_reader+: { token_style: 'senticoref' },
  model+: { type: 'scrb', positive_weight: 2 },  // about one pair of sentences in three is linked
  trainer+: { validation_metric: '+f1', callbacks: [{ type: 'draw_sentence_links' }] },
}
