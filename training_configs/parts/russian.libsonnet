local env = import 'env.libsonnet';

local rucor = env('RUCOR', 'data/rucoref_29.10.2015.zip');
local ancor = env('ANCOR', 'data/ancor');

local corpus(reader, path, split_file) = {
  dataset_reader+: { type: reader, split_file: split_file },
  train_data_path: path + '#train',
  validation_data_path: path + '#dev',
};

{
  // One fold of ten. Ids that end in 0 are its test split, and those that end in 1 its dev split.
  rucor: corpus(
    'rucor',
    rucor,
    env('RUCOR_SPLIT', std.strReplace(std.thisFile, 'russian.libsonnet', 'rucor_split.txt'))
  ),
  // As CoNLL-2012 files. It has no published split: give one, or use `slovene-coref crossval`.
  ancor: corpus('conll2012', ancor, env('ANCOR_SPLIT')),

  // An AnCor config that trains on all of RuCor too.
  with_rucor(config): config {
    local reader = config.dataset_reader,
    dataset_reader: {
      type: 'combined',
      readers: { ancor: reader, rucor: (config + $.rucor).dataset_reader },
    },
    train_data_path: { ancor: config.train_data_path, rucor: rucor },
    validation_dataset_reader: reader,
  },
}
