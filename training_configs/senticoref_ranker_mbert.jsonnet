local corpora = import 'parts/corpora.libsonnet';
local encoders = import 'parts/encoders.libsonnet';

corpora.senticoref + encoders.mbert() + (import 'parts/ranker.libsonnet')
