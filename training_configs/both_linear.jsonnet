(import 'parts/corpora.libsonnet').both(import 'senticoref_linear.jsonnet')
