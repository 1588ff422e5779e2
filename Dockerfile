# The service:
#   docker build -t pgon .
#   docker run --read-only -p 127.0.0.1:8080:8080 -v pgon:/data pgon
# BASE may be any image of Debian 12 or 13.
ARG BASE=docker.io/library/debian:13-slim

FROM ${BASE} AS build
COPY . /src
RUN /src/run package

FROM ${BASE}
COPY --from=build /src/build/packages/*.deb /tmp/pgon.deb
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/pgon.deb \
    && rm -rf /tmp/pgon.deb /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data pgon \
    && install -d -m 700 -o pgon -g pgon /data
USER 10001:10001
ENV PGON_HOST=0.0.0.0 PGON_PORT=8080 PGON_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["bash", "-c", \
    "exec <>/dev/tcp/127.0.0.1/$PGON_PORT && printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' >&0 && grep -q '^HTTP/1.1 200'"]
ENTRYPOINT ["pgon"]
CMD ["serve"]
