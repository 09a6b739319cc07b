// Reads the answers, with 9% of the pairs of sentences flipped.
(import 'senticoref_higher_order_scrb_oracle.jsonnet') + {
  model+: { scrb+: { noise: 0.09 } },
}
