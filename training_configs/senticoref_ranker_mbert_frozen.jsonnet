local corpora = import 'parts/corpora.libsonnet';
local encoders = import 'parts/encoders.libsonnet';

corpora.senticoref
+ encoders.mbert(embedder={ train_parameters: false, cache_vectors: true })
+ (import 'parts/ranker.libsonnet')
