(import 'senticoref_linear.jsonnet') + (import 'parts/corpora.libsonnet').coref149
