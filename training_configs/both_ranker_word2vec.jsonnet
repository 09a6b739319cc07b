(import 'parts/corpora.libsonnet').both(import 'senticoref_ranker_word2vec.jsonnet')
