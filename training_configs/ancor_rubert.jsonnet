local le2019 = import 'parts/le2019.libsonnet';
local russian = import 'parts/russian.libsonnet';

russian.ancor + le2019.rubert
