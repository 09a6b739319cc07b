(import 'senticoref_ranker_fasttext.jsonnet') + (import 'parts/corpora.libsonnet').coref149
