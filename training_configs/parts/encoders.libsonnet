local env = import 'env.libsonnet';

// COREF_ENCODER, a Hugging Face name or folder, replaces the encoder of any config.
local transformer(default_name) = function(indexer={}, embedder={})
  local encoder = {
    type: 'segmented_transformer',
    model_name: env('COREF_ENCODER', default_name),
  };
  {
    dataset_reader+: { token_indexers+: { transformer: encoder + indexer } },
    model+: { text_field_embedder+: { token_embedders+: { transformer: encoder + embedder } } },
  };

{
  mbert: transformer('google-bert/bert-base-multilingual-cased'),
  xlmr: transformer('FacebookAI/xlm-roberta-base'),
  crosloengual: transformer('EMBEDDIA/crosloengual-bert'),
  sloberta: transformer('EMBEDDIA/sloberta'),
  minilm: transformer('sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2'),
}
