// Table 2 of Le et al. (2019). It reads the answers; "model.scrb.noise" chooses the row.
(import 'ontonotes_elmo.jsonnet') + {
  model+: { type: 'higher_order_scrb', scrb: { type: 'oracle', noise: 0 } },
}
