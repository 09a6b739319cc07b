(import 'senticoref_ranker_crosloengual.jsonnet') + (import 'parts/corpora.libsonnet').coref149
