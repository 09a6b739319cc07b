(import 'senticoref_ranker_mbert.jsonnet') + (import 'parts/corpora.libsonnet').coref149
