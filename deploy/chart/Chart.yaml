apiVersion: v2
name: sluice
description: A live console for Kueue and Volcano batch queues
type: application
version: 0.1.0
appVersion: 0.1.0
keywords: [kueue, volcano, batch, queues]
