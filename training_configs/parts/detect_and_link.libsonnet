local env = import 'env.libsonnet';

{
  // SENTICOREF_TAGS is optional: with it the model learns to name chains in the nominative.
  dataset_reader+: { token_style: 'senticoref', tags: env('SENTICOREF_TAGS') },
  model+: { type: 'detect_and_link' },
}
