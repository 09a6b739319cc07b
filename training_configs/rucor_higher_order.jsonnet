local budgets = import 'parts/budgets.libsonnet';
local higher_order = import 'parts/higher_order.libsonnet';
local russian = import 'parts/russian.libsonnet';

russian.rucor + budgets.mbert + higher_order.quick + {
  model+: { singletons: false, new_chain_weight: 0.25 },
}
