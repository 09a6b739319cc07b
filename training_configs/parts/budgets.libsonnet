// Encoders and schedules for runs of minutes on two cores. The models that share one compare fairly.
local encoders = import 'encoders.libsonnet';
local training = import 'training.libsonnet';

// A layer that is left as it is costs a third of one that is tuned.
local freeze_lowest(layers) = {
  trainer+: { no_grad: ['\\.encoder\\.embeddings\\.', '\\.layer\\.[0-%d]\\.' % (layers - 1)] },
};

{
  minilm:
    encoders.minilm(embedder={ dropout: 0 })
    + training.fine_tune(epochs=3, encoder_rate=4e-4, head_rate=1.5e-3)
    + freeze_lowest(6),

  // For a corpus of few documents, and so of few steps.
  mbert:
    encoders.mbert(indexer={ max_pieces: 384 }, embedder={ dropout: 0 })
    + training.fine_tune(epochs=3, encoder_rate=1.5e-4, head_rate=1.5e-3)
    + freeze_lowest(7)
    + { trainer+: { learning_rate_scheduler+: { warmup_steps: 30 } } },
}
