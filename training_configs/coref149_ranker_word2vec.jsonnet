(import 'senticoref_ranker_word2vec.jsonnet') + (import 'parts/corpora.libsonnet').coref149
