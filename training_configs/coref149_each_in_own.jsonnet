(import 'senticoref_each_in_own.jsonnet') + (import 'parts/corpora.libsonnet').coref149
