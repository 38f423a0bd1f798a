// `npm run manifests` rewrites the files under deploy/ that are made from others.

import { writeFileSync } from 'node:fs';
import { ADD_ONS_FILE, addOnsText, findHelm, MANIFESTS, manifestText, NO_HELM } from './generated-manifests';

const helm = await findHelm();
if (!helm) throw new Error(NO_HELM);
// First, because the chart reads it.
writeFileSync(ADD_ONS_FILE, await addOnsText());
for (const manifest of MANIFESTS) writeFileSync(manifest.file, await manifestText(helm, manifest));
