ARG NODE_IMAGE=node:24-slim

# What the build makes is plain JavaScript, the same for every platform.
FROM --platform=$BUILDPLATFORM ${NODE_IMAGE} AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts
COPY . .
RUN SLUICE_SKIP_INSTALL=1 node scripts/build.js

# SQLite comes ready-made for each platform, so the image's own is fetched and nothing is emulated.
FROM --platform=$BUILDPLATFORM ${NODE_IMAGE} AS dependencies
ARG TARGETARCH
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev --ignore-scripts --cpu="$(echo "$TARGETARCH" | sed s/amd64/x64/)"

FROM ${NODE_IMAGE}
WORKDIR /app
COPY --from=dependencies /source/node_modules node_modules
COPY --from=build /source/package.json package.json
COPY --from=build /source/LICENSE LICENSE
COPY --from=build /source/dist dist
# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 3000
ENTRYPOINT ["node", "/app/dist/cli.js"]
CMD ["serve", "--host=0.0.0.0", "--auth=token"]
