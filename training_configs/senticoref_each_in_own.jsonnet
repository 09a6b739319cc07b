local corpora = import 'parts/corpora.libsonnet';
local training = import 'parts/training.libsonnet';

corpora.senticoref + training.no_learning + { model: { type: 'each_in_own' } }
