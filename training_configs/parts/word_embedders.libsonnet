// Embedders of whole words. The files lie at their official addresses, unless the environment names others.
local env = import 'env.libsonnet';

local words(type, defaults) = function(embedder={}) {
  dataset_reader+: { token_indexers+: { words: { type: type } } },
  model+: { text_field_embedder+: { token_embedders+: { words: { type: type } + defaults + embedder } } },
};

{
  word2vec: words('word2vec', {
    vectors: env('WORD2VEC', 'http://vectors.nlpl.eu/repository/20/67.zip'),
    embedding_dim: 100,
    reduce: true,
  }),
  fasttext: words('fasttext', {
    vectors: env('FASTTEXT', 'https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.sl.300.bin.gz'),
    embedding_dim: 100,
    reduce: true,
  }),
  elmo: words('elmo_coref', {
    model: env('ELMO', 'https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1277/slovenian-elmo.tar.gz'),
  }),
}
