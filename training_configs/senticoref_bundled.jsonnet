// Distils senticoref_best, on the train split and on text that scripts/unlabelled_text.py gathers.
local corpora = import 'parts/corpora.libsonnet';
local encoders = import 'parts/encoders.libsonnet';
local env = import 'parts/env.libsonnet';
local training = import 'parts/training.libsonnet';

local alone =
  corpora.senticoref
  + encoders.minilm(embedder={ dropout: 0 })
  + (import 'parts/detect_and_link.libsonnet')
  + training.fine_tune(epochs=5, encoder_rate=2e-4, head_rate=4e-4);

corpora.with_jsonl(alone, env('UNLABELLED', 'runs/unlabelled.jsonl')) + {
  model+: { teacher: env('TEACHER', 'runs/best/model.tar.gz') },
}
