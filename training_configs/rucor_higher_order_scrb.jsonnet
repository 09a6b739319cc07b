// About one pair of sentences in six is linked.
(import 'rucor_higher_order.jsonnet') + {
  model+: { type: 'higher_order_scrb', scrb: { type: 'joint', positive_weight: 5 } },
}
