(import 'senticoref_all_in_one.jsonnet') + (import 'parts/corpora.libsonnet').coref149
