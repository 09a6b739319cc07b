local corpora = import 'parts/corpora.libsonnet';
local encoders = import 'parts/encoders.libsonnet';

corpora.senticoref + encoders.xlmr() + (import 'parts/ranker.libsonnet')
