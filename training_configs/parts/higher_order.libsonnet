{
  // Narrow, and taught by three losses at once, so that it learns in a few epochs on a CPU.
  quick: {
    model+: {
      type: 'higher_order',
      max_span_width: 10,  // 99.7% of the mentions in SentiCoref and in RuCor
      cross_sentences: true,
      spans_per_word: 0.2,
      max_antecedents: 40,
      hidden_size: 160,
      span_dim: 128,
      spelling_features: true,
      mention_loss_weight: 2,
      new_chain_weight: 0.5,
      lexical_dropout: 0.1,
      dropout: 0,
    },
  },

  // The sizes and the loss of Lee et al. (2018), which Le et al. (2019) take as their baseline.
  published: {
    model+: {
      type: 'higher_order',
      context_size: 200,
      context_layers: 3,
      mention_loss_weight: 0,
      given_loss_weight: 0,
      singletons: false,
      lexical_dropout: 0.5,
    },
  },
}
