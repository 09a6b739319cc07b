(import 'senticoref_ranker_elmo.jsonnet') + (import 'parts/corpora.libsonnet').coref149
