(import 'senticoref_higher_order.jsonnet') + {
  model+: { type: 'higher_order_scrb', scrb: { type: 'joint' } },
}
