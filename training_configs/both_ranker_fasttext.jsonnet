(import 'parts/corpora.libsonnet').both(import 'senticoref_ranker_fasttext.jsonnet')
