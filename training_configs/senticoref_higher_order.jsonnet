local budgets = import 'parts/budgets.libsonnet';
local corpora = import 'parts/corpora.libsonnet';
local higher_order = import 'parts/higher_order.libsonnet';

corpora.senticoref
+ { dataset_reader+: { token_style: 'senticoref' } }
+ budgets.minilm
+ higher_order.quick
