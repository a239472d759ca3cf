# kith with its embedding model, for a Neo4j that runs elsewhere: see docker-compose.yml.

FROM golang:1.26-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends maven
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN make build VERSION="$VERSION"
# With these in the image, a container needs neither Java nor the network to start.
RUN KITH_CACHE_DIR=/opt/kith/cache bin/kith fetch --model-only && chmod -R a+rX /opt/kith

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --system --uid 7411 --create-home --home-dir /var/lib/kith kith \
 && chmod 700 /var/lib/kith
COPY --from=build /opt/kith /opt/kith
COPY --from=build /src/bin/kith /usr/local/bin/kith
COPY LICENSE /usr/share/doc/kith/LICENSE

ENV KITH_CACHE_DIR=/opt/kith/cache \
    KITH_DATA_DIR=/var/lib/kith \
    KITH_HTTP_LISTEN=0.0.0.0:7411 \
    KITH_LOG_FORMAT=json
USER 7411
WORKDIR /var/lib/kith
EXPOSE 7411
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s \
  CMD ["curl", "--fail", "--silent", "--output", "/dev/null", "http://127.0.0.1:7411/readyz"]
ENTRYPOINT ["kith"]
CMD ["serve"]
