// The corpora lie at their official addresses, unless the environment names a folder, zip or URL.
local env = import 'env.libsonnet';
local clarin = 'https://www.clarin.si/repository/xmlui/bitstream/handle/11356/';
local coref149 = env('COREF149', clarin + '1182/coref149_v1.0.zip');

local corpus(reader, path, split_file) = {
  // Side files of tags belong to one corpus, so a config that moves to another drops them.
  dataset_reader+: { type: reader, split_file: split_file, [if reader != 'senticoref' then 'tags']:: null },
  train_data_path: path + '#train',
  validation_data_path: path + '#dev',
};

{
  senticoref: corpus(
    'senticoref',
    env('SENTICOREF', clarin + '1285/SentiCoref_1.0.zip'),
    env('SENTICOREF_SPLIT')
  ),
  coref149: corpus('coref149', coref149, env('COREF149_SPLIT')),

  // A SentiCoref config, trained on coref149 too. TARGET is the corpus that is split and scored.
  both(config): config {
    local readers = {
      senticoref: config.dataset_reader,
      coref149: (config + $.coref149).dataset_reader,
    },
    local target = env('TARGET', 'senticoref'),
    dataset_reader: { type: 'combined', readers: readers },
    train_data_path: {
      senticoref: $.senticoref.train_data_path,
      coref149: coref149 + (if target == 'coref149' then '#train' else ''),
    },
    validation_dataset_reader: readers[target],
    validation_data_path: $[target].validation_data_path,
  },

  // The config with a JSON Lines file added to its training data.
  with_jsonl(config, path): config {
    local reader = config.dataset_reader,
    local shared = { [key]: reader[key] for key in ['token_indexers', 'token_style'] },
    dataset_reader: {
      type: 'combined',
      readers: { corpus: reader, more: shared { type: 'coref_jsonl' } },
    },
    train_data_path: { corpus: config.train_data_path, more: path },
    validation_dataset_reader: reader,
  },
}
