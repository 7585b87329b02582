# The player. docs/deployment.md says how to run it.
FROM node:24-slim AS build
WORKDIR /app
COPY . .
# The first install builds, and the second leaves only what the build needs to run.
RUN npm ci && npm ci --omit=dev

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/memory/sqlite memory/sqlite
COPY --from=build /app/examples examples
COPY --from=build /app/dist dist
RUN ln -s /app/dist/bin/opuscoli.js /usr/local/bin/opuscoli \
  && install -d -m 700 -o node -g node /data

# The image's own user, "node".
USER 1000:1000
ENV OPUSCOLI_DATA_DIR=/data
VOLUME /data
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s --retries=2 CMD ["opuscoli", "health"]
ENTRYPOINT ["opuscoli"]
CMD ["play"]
