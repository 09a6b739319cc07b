// COREF_ENCODER=EMBEDDIA/sloberta swaps in SloBERTa.
local corpora = import 'parts/corpora.libsonnet';
local encoders = import 'parts/encoders.libsonnet';
local training = import 'parts/training.libsonnet';

corpora.senticoref
+ encoders.xlmr(indexer={ max_pieces: 384 })
+ (import 'parts/detect_and_link.libsonnet')
+ training.fine_tune(epochs=5, encoder_rate=7e-5, head_rate=6e-4)
// Leaving the lowest third of the encoder as it is saves a fifth of the time.
+ { trainer+: { no_grad: ['\\.encoder\\.embeddings\\.', '\\.layer\\.[0-3]\\.'] } }
