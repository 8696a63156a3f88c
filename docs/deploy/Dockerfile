# From the repository's root: docker build -f docs/deploy/Dockerfile -t tabiya .
FROM node:24-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json tsconfig.json ./
COPY src src
COPY commands commands
COPY db db
COPY models models
# The image has Debian's Stockfish, so it does without the npm package's 196 MB.
RUN npm ci && npm prune --omit=dev --ignore-scripts && rm -r node_modules/stockfish

FROM node:24-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends stockfish && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -m 700 /data
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json ./
COPY db/migrations db/migrations
COPY models models
COPY docs/privacy.md docs/
ENV TABIYA_DATA_DIR=/data
VOLUME /data
USER node
ENTRYPOINT ["node", "/app/dist/src/cli/main.js"]
CMD ["start"]
