// Learns to link given mentions, and never to find them.
(import 'rucor_higher_order.jsonnet') + {
  dataset_reader+: { given_mentions: true },
  model+: { max_antecedents: 80, new_chain_weight: 1 },
  trainer+: { num_epochs: 4 },
}
