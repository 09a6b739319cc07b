local le2019 = import 'parts/le2019.libsonnet';
local russian = import 'parts/russian.libsonnet';

russian.with_rucor(russian.ancor + le2019.rubert)
