local budgets = import 'parts/budgets.libsonnet';
local russian = import 'parts/russian.libsonnet';

russian.rucor + budgets.mbert + {
  model+: { type: 'detect_and_link', link_weight: 3, singletons: false, mention_threshold: 0.35 },
}
