import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { QueuePage } from '@/components/queue/queue-page';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { decodeSegment } from '@/lib/paths';

interface Props {
  params: Promise<{ id: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: queueLabel(decodeSegment((await params).id)) };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  return <QueuePage id={decodeSegment((await params).id)} />;
}
