// SCRB is the archive of senticoref_scrb.
local env = import 'parts/env.libsonnet';

(import 'senticoref_higher_order.jsonnet') + {
  model+: {
    type: 'higher_order_scrb',
    scrb: { type: 'feature', archive: env('SCRB', 'runs/scrb/model.tar.gz') },
  },
}
