local corpora = import 'parts/corpora.libsonnet';
local embedders = import 'parts/word_embedders.libsonnet';

corpora.senticoref + embedders.fasttext() + (import 'parts/static_ranker.libsonnet')
