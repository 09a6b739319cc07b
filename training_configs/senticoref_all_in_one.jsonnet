local corpora = import 'parts/corpora.libsonnet';
local training = import 'parts/training.libsonnet';

corpora.senticoref + training.no_learning + { model: { type: 'all_in_one' } }
