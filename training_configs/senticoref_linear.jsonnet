local corpora = import 'parts/corpora.libsonnet';
local env = import 'parts/env.libsonnet';
local training = import 'parts/training.libsonnet';

corpora.senticoref + training.until_no_gain(rate=0.005, epochs=20) + {
  // Stanza tags whatever SENTICOREF_TAGS does not cover.
  dataset_reader+: { tags: env('SENTICOREF_TAGS'), stanza: true, stanza_models: env('STANZA_MODELS') },
  model: { type: 'linear_pair_scorer' },
}
