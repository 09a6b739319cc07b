local corpora = import 'parts/corpora.libsonnet';
local embedders = import 'parts/word_embedders.libsonnet';

corpora.senticoref + embedders.word2vec() + (import 'parts/static_ranker.libsonnet')
