{
  // One document a step. The rates warm up, then fall to zero at the end of the last epoch.
  fine_tune(epochs, encoder_rate, head_rate, metric='+conll'): {
    data_loader: { batch_size: 1, shuffle: true },
    trainer: {
      num_epochs: epochs,
      validation_metric: metric,
      optimizer: {
        type: 'fused_adamw',
        lr: head_rate,
        parameter_groups: [[['\\.encoder\\.'], { lr: encoder_rate }]],
      },
      learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 100 },
      grad_norm: 1.0,
      checkpointer: { keep_most_recent_by_count: 1 },
      run_confidence_checks: false,
    },
  },

  // A constant rate, until the dev score has not risen for `patience` epochs.
  until_no_gain(rate, epochs, patience=5, batch_size=1): {
    data_loader: { batch_size: batch_size, shuffle: true },
    trainer: {
      num_epochs: epochs,
      patience: patience,
      validation_metric: '+conll_per_document',
      optimizer: { type: 'fused_adamw', lr: rate, weight_decay: 0 },
      checkpointer: { keep_most_recent_by_count: 1 },
      run_confidence_checks: false,
    },
  },

  // For models with nothing to learn: one pass scores the dev split and writes an archive.
  no_learning: {
    data_loader: { batch_size: 32 },
    trainer: { num_epochs: 1, optimizer: { type: 'sgd', lr: 0 } },
  },
}
