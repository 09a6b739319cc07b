// Reads the answers: a bound on what sentence links can give, and no resolver.
(import 'senticoref_higher_order.jsonnet') + {
  model+: { type: 'higher_order_scrb', scrb: { type: 'oracle', noise: 0 } },
}
