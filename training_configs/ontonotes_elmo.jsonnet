// ONTONOTES holds the CoNLL-2012 shared task's English gold files, in train/ and development/.
local env = import 'parts/env.libsonnet';
local le2019 = import 'parts/le2019.libsonnet';

local folder = env('ONTONOTES', 'data/conll-2012');

le2019.elmo('en') + {
  dataset_reader+: { type: 'conll2012' },
  train_data_path: folder + '/train',
  validation_data_path: folder + '/development',
}
