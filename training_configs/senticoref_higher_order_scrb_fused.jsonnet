// The pair scorer reads SCRb's view of two sentences, where the paper adds one number to its score.
(import 'senticoref_higher_order_scrb.jsonnet') + {
  model+: { scrb+: { fused_size: 32, product: true } },
}
