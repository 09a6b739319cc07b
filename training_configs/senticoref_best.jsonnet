// COREF_ENCODER=EMBEDDIA/sloberta swaps in SloBERTa.
local corpora = import 'parts/corpora.libsonnet';
local encoders = import 'parts/encoders.libsonnet';
local training = import 'parts/training.libsonnet';

corpora.senticoref
+ encoders.xlmr(indexer={ max_pieces: 384 })
+ (import 'parts/detect_and_link.libsonnet')
+ { model+: { link_weight: 3 } }
+ training.fine_tune(epochs=7, encoder_rate=7e-5, head_rate=6e-4)
// Leaving the lowest third of the encoder as it is saves a fifth of the time.
+ { trainer+: { no_grad: ['\\.encoder\\.embeddings\\.', '\\.layer\\.[0-3]\\.'] } }
// Short windows train faster, and long ones predict better.
+ { validation_dataset_reader: self.dataset_reader { token_indexers+: { transformer+: { max_pieces: 512 } } } }
