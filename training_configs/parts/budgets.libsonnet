// Encoders and schedules for runs of minutes on two cores. The models that share one compare fairly.
local encoders = import 'encoders.libsonnet';
local training = import 'training.libsonnet';

// A layer that is left as it is costs a third of one that is tuned.
local freeze_lowest(layers) = {
  trainer+: { no_grad: ['\\.encoder\\.embeddings\\.', '\\.layer\\.[0-%d]\\.' % (layers - 1)] },
};

// The top layers are left out: they cost time, and serve the task that the encoder was trained for.
{
  minilm:
    encoders.minilm(embedder={ dropout: 0, layers: [6, 9] })
    + training.fine_tune(epochs=3, encoder_rate=3e-4, head_rate=1.5e-3)
    + freeze_lowest(2),

  // For a corpus of few documents, and so of few steps.
  mbert:
    encoders.mbert(indexer={ max_pieces: 384 }, embedder={ dropout: 0, layers: [7, 10] })
    + training.fine_tune(epochs=3, encoder_rate=1.5e-4, head_rate=1.5e-3)
    + freeze_lowest(4)
    + { trainer+: { learning_rate_scheduler+: { warmup_steps: 30 } } },
}
