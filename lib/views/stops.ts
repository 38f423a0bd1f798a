import { clusterQuerySchema } from '@/lib/model/common/input';
import { stopListSchema } from '@/lib/model/stops/stop';
import { listStops } from '@/lib/stops/describe';
import { defineView } from './view';

export const stopsView = defineView({
  path: '/api/v1/stops',
  summary: 'Coming, active and past stops, by start',
  query: clusterQuerySchema,
  answer: stopListSchema,
  read: listStops,
  dependsOn: ({ stops }) => stops,
});
